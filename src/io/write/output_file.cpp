#include "io/write/output_file.hpp"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <utility>

#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& target) : name_(target.string()), target_(target) {
  std::error_code error;
  const fs::file_status status = fs::status(target, error);
  if (fs::is_directory(status)) fail("it is a folder");
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    file_ = std::fopen(name_.c_str(), "wb");
    if (file_ == nullptr) fail_with_errno();
    return;
  }
  if (fs::exists(status)) {
    // Renaming would replace a file that is read-only, and a link in place of what it leads to.
    std::FILE* const existing = std::fopen(name_.c_str(), "ab");
    if (existing == nullptr) fail_with_errno();
    std::fclose(existing);
    target_ = fs::canonical(target, error);
    if (error) fail(error.message());
  }
  for (auto number = std::chrono::steady_clock::now().time_since_epoch().count(); file_ == nullptr;
       ++number) {
    temporary_ = target_.parent_path() / concat(".wayfield-", number, ".tmp");
    file_ = std::fopen(temporary_.string().c_str(), "wbx");
    if (file_ == nullptr && errno != EEXIST) fail_with_errno();
  }
  if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!committed_ && !temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail_with_errno();
}

void OutputFile::close() {
  if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) fail_with_errno();
}

void OutputFile::commit() {
  close();
  std::error_code error;
  if (!temporary_.empty()) fs::rename(temporary_, target_, error);
  if (error) fail(error.message());
  committed_ = true;
  if (temporary_.empty()) return;
  for (const std::string& suffix : outdated_) {
    // Through a link, the file has two names.
    for (const std::string& side : {name_ + suffix, target_.string() + suffix}) {
      if (!fs::is_regular_file(side, error) || fs::remove(side, error)) continue;
      throw Error(concat(side, ": is outdated, but cannot be removed: ", error.message()));
    }
  }
}

void OutputFile::fail(std::string_view reason) const {
  throw Error(concat(name_, ": cannot be written: ", reason));
}

void OutputFile::fail_with_errno() const { fail(std::generic_category().message(errno)); }

}  // namespace wayfield::io
