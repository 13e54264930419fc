#include "output/outputs.hpp"

#include <algorithm>

#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "terminal/interrupt.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

namespace fs = std::filesystem;

io::OutputFile& Outputs::open(const std::string& flag, const std::string& path) {
  std::error_code ignored;
  const auto is_target = [&](const std::string& file) {
    return fs::equivalent(path, file, ignored);
  };
  if (fs::is_regular_file(path, ignored) &&
      (std::ranges::any_of(inputs_, is_target) || is_target("/dev/stdin"))) {
    throw Error(io::concat(path, ": is an input, so ", flag, " will not overwrite it"));
  }
  const fs::path target = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  if (std::ranges::count(targets_, target) > 0) {
    throw Error(io::concat(path, ": is named for two outputs; give ", flag, " another file"));
  }
  targets_.push_back(target);
  if (fs::is_fifo(path, ignored)) return files_.emplace_back(path);  // It waits for its reader.
  const Uninterrupted until_noted;
  io::OutputFile& file = files_.emplace_back(path);
  remove_on_interrupt(file.temporary().string());
  return file;
}

void Outputs::commit() {
  for (io::OutputFile& file : files_) file.close();
  const Uninterrupted until_all_renamed;
  for (io::OutputFile& file : files_) file.commit();
}

std::size_t find_extension(const std::string& flag, const std::string& path,
                           const std::vector<std::string>& extensions) {
  const auto found =
      std::ranges::find(extensions, io::lower_case(fs::path(path).extension().string()));
  if (found != extensions.end()) return found - extensions.begin();
  throw Error(io::concat(path, ": the extension gives the format, and ", flag, " writes ",
                         io::list(extensions, "or")));
}

}  // namespace wayfield::cli
