// wayfield_fuzz --reader=NAME --scratch=FOLDER [--index-seeds=FOLDER] [libFuzzer's arguments]

#include "harness.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <new>

#include "wayfield/error.hpp"

namespace wayfield::fuzz {
namespace {

namespace fs = std::filesystem;

const Reader* chosen = nullptr;
fs::path scratch;
thread_local bool reading = false;  // libFuzzer's own files and memory are left alone.

Input cut(std::string_view bytes) {
  constexpr std::string_view kBetween = "\n=====\n";
  Input input{.choice = static_cast<unsigned char>(bytes[0])};
  bytes.remove_prefix(1);
  for (std::size_t end = 0; (end = bytes.find(kBetween)) != std::string_view::npos;) {
    input.parts.push_back(bytes.substr(0, end));
    bytes.remove_prefix(end + kBetween.size());
  }
  input.parts.push_back(bytes);
  return input;
}

void take_argument(std::string_view argument) {
  const std::string_view value = argument.substr(argument.find('=') + 1);
  if (argument.starts_with("--scratch=")) scratch = fs::canonical(value);
  if (argument.starts_with("--index-seeds=")) write_index_seeds(value);
  if (!argument.starts_with("--reader=")) return;
  const auto found = std::ranges::find(readers(), value, &Reader::name);
  if (found != readers().end()) chosen = &*found;
}

}  // namespace

fs::path scratch_file(std::string_view name, std::string_view content) {
  fs::path file = scratch / name;
  fs::remove(file);  // Some file systems flush a file that is overwritten.
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {

std::FILE* __real_fopen(const char* file, const char* mode);
void* __real__Znwm(std::size_t size);

std::FILE* __wrap_fopen(const char* file, const char* mode) {
  if (!reading || fs::path(file).parent_path() == scratch) return __real_fopen(file, mode);
  errno = EACCES;
  return nullptr;
}

/// operator new, which under the address sanitizer would end the program and never throw.
void* __wrap__Znwm(std::size_t size) {
  constexpr std::size_t kMost = std::size_t{1} << 20;
  if (reading && chosen->swells && size > kMost) throw std::bad_alloc();
  return __real__Znwm(size);
}

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  std::for_each_n(*arguments, *count, take_argument);
  if (chosen != nullptr && !scratch.empty()) return 0;
  std::fputs("Give --reader=NAME and --scratch=FOLDER, as scripts/fuzz does.\n", stderr);
  std::exit(2);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const Input input = cut({reinterpret_cast<const char*>(data), size});
  reading = true;
  try {
    chosen->read(input);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
  }
  reading = false;
  return 0;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace wayfield::fuzz
