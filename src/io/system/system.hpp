#pragma once

// What the readers and writers need of the operating system, beyond the standard library.
// posix.cpp and windows.cpp each define all of it. Every file name in a `std::string` is UTF-8.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>

namespace wayfield::io {

/// Whether the name of a file may open with a drive, as in C:\maps, and hold backslashes.
inline constexpr bool kWindowsNames = std::filesystem::path::preferred_separator == '\\';

/// The characters that end the name of a folder.
inline constexpr std::string_view kFolderEnds = kWindowsNames ? "/\\" : "/";

/// Where a word such as FILE:LAYER has its last colon, or `npos`. A drive's colon does not count.
[[nodiscard]] inline std::size_t last_colon(std::string_view word) {
  const std::size_t colon = word.rfind(':');
  return kWindowsNames && colon == 1 ? word.npos : colon;
}

enum class Opening : std::uint8_t {
  read,
  write,   ///< Empties the file.
  append,  ///< Keeps what the file holds.
  create   ///< Fails with `file_exists` if the name is taken.
};

/// In place of `fopen`, for bytes and with a name in any script. Null if it sets `error`.
[[nodiscard]] std::FILE* open_file(const std::filesystem::path& file, Opening opening,
                                   std::error_code& error);

/// `stdin`, set to hand over its bytes unchanged.
[[nodiscard]] std::FILE* standard_input();

/// In place of `fseek`, whose `long` may have only 32 bits. Sets `errno` if it fails.
[[nodiscard]] bool seek(std::FILE* file, std::uint64_t offset);

/// As `std::filesystem::status`, but it also knows the devices of Windows, such as NUL.
[[nodiscard]] std::filesystem::file_status status_of(const std::filesystem::path& file,
                                                     std::error_code& error);

/// The file that writing to `path` reaches through any symbolic links. It need not exist yet.
[[nodiscard]] std::filesystem::path target_of(const std::filesystem::path& path);

/// Whether two results of `target_of` name one file. Windows ignores the case of letters.
[[nodiscard]] bool is_same_name(const std::filesystem::path& one,
                                const std::filesystem::path& other);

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

/// Gives `file` the permissions of `model`, and on Linux its owner and group, as far as this user
/// may.
void copy_access(const std::filesystem::path& model, const std::filesystem::path& file);

/// Renames `draft` to `target`, and replaces in the same step any file of that name.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& draft,
                                           const std::filesystem::path& target);

/// Reads all of `text` as `strtod` does in the "C" locale, whichever locale the program has set.
[[nodiscard]] std::optional<double> read_c_number(std::string_view text);

}  // namespace wayfield::io
