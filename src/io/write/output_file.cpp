#include "io/write/output_file.hpp"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <utility>

#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

void remove_outdated(const std::string& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return;
  fs::remove(path, error);
  if (!error) return;
  // The message of the error itself is not UTF-8 on Windows.
  throw Error(concat(
      path, ": is outdated, but cannot be removed: ", error.default_error_condition().message()));
}

OutputFile::OutputFile(const fs::path& path) : name_(path.string()) {
  std::error_code error;
  const fs::file_status status = status_of(path, error);
  if (!fs::status_known(status)) fail(error.message());
  if (fs::is_directory(status)) fail("it is a folder");
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    open(path);
    return;
  }
  if (fs::exists(status)) {  // Renaming would replace even a file that is read-only.
    std::FILE* const existing = open_file(path, Opening::append, error);
    if (error) fail(error.message());
    std::fclose(existing);
  }
  target_ = target_of(path);
  if (!unnamed_.emplace(target_.parent_path()).path().empty()) {
    open(unnamed_->path());
    return;
  }
  name_draft([&](const fs::path& name) {
    file_ = open_file(name, Opening::create, error);
    return error;
  });
  if (!fs::exists(status)) return;
  fs::permissions(temporary_, fs::perms::owner_read | fs::perms::owner_write, error);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

const fs::path& OutputFile::draft() const {
  return unnamed_ && temporary_.empty() ? unnamed_->path() : temporary_;
}

void OutputFile::open(const fs::path& path) {
  std::error_code error;
  file_ = open_file(path, Opening::write, error);
  if (error) fail(error.message());
}

void OutputFile::name_draft(const std::function<std::error_code(const fs::path&)>& create) {
  for (auto number = std::chrono::steady_clock::now().time_since_epoch().count();; ++number) {
    fs::path name = target_.parent_path() / concat(".wayfield-", number, ".tmp");
    const std::error_code error = create(name);
    if (error == std::errc::file_exists) continue;
    if (error == std::errc::permission_denied) fail("its folder allows no new files");
    if (error) fail(error.message());
    temporary_ = std::move(name);
    return;
  }
}

void OutputFile::write(std::string_view bytes) {
  if (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size()) return;
  fail(last_error().message());
}

void OutputFile::close() {
  if (file_ == nullptr) return;
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail(last_error().message());
  if (is_stream()) return;
  if (const std::error_code error = flush_to_disk(draft())) fail(error.message());
}

void OutputFile::stage() {
  close();
  if (is_stream() || staged_) return;
  if (temporary_.empty()) name_draft([&](const fs::path& name) { return unnamed_->name(name); });
  copy_access(target_, temporary_);
  staged_ = true;
}

void OutputFile::commit() {
  stage();
  if (is_stream()) return;
  if (const std::error_code error = replace_file(temporary_, target_)) fail(error.message());
  temporary_.clear();
}

void OutputFile::fail(std::string_view reason) const {
  throw Error(concat(name_, ": cannot be written: ", reason));
}

void save_whole(const fs::path& file, std::string_view content) {
  OutputFile output(file);
  output.write(content);
  output.commit();
}

}  // namespace wayfield::io
