#pragma once

// What the system offers a file that is to take another's place, beyond the standard library.

#include <filesystem>
#include <system_error>

namespace wayfield::io {

/// A file that is in no folder yet, so that it vanishes with the process, however that ends.
class UnnamedFile {
 public:
  /// On the disk of `folder`.
  explicit UnnamedFile(const std::filesystem::path& folder);
  ~UnnamedFile();

  UnnamedFile(const UnnamedFile&) = delete;
  UnnamedFile& operator=(const UnnamedFile&) = delete;

  /// By which this process can open it. Empty where the system or the disk has no such files.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Puts it in its folder, under a name that is free.
  [[nodiscard]] std::error_code name(const std::filesystem::path& name) const;

 private:
  [[maybe_unused]] int descriptor_ = -1;
  std::filesystem::path path_;
};

/// Waits until a file's content is on its disk, so that a power cut after a rename cannot leave the
/// name with less.
[[nodiscard]] std::error_code flush_to_disk(const std::filesystem::path& file);

/// Gives `file` the owner, group and permissions of `model`, as far as this user may.
void copy_access(const std::filesystem::path& model, const std::filesystem::path& file);

}  // namespace wayfield::io
