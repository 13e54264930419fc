#include <unistd.h>
#ifdef __linux__
#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#endif

#include <array>
#include <cerrno>
#include <clocale>
#include <cstdlib>

#include "io/system/system.hpp"

namespace wayfield::io {

namespace fs = std::filesystem;

std::FILE* open_file(const fs::path& file, Opening opening, std::error_code& error) {
  constexpr std::array kModes = {"rb", "wb", "ab", "wbx"};
  std::FILE* const stream = std::fopen(file.c_str(), kModes[static_cast<int>(opening)]);
  error = {stream == nullptr ? errno : 0, std::generic_category()};
  return stream;
}

std::FILE* standard_input() { return stdin; }

bool seek(std::FILE* file, std::uint64_t offset) {
  return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

fs::file_status status_of(const fs::path& file, std::error_code& error) {
  return fs::status(file, error);
}

fs::path target_of(const fs::path& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  // `weakly_canonical` stops at a link whose file is yet to be made.
  for (int links = 0; links < kMostLinks && fs::is_symlink(target, error); ++links) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  const fs::path folder = fs::canonical(target.parent_path(), error);
  return error ? target : folder / target.filename();
}

bool is_same_name(const fs::path& one, const fs::path& other) { return one == other; }

std::error_code replace_file(const fs::path& draft, const fs::path& target) {
  std::error_code error;
  fs::rename(draft, target, error);
  return error;
}

std::optional<double> read_c_number(std::string_view text) {
  static const locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string copy(text);
  char* end = nullptr;
  const double number = strtod_l(copy.c_str(), &end, c_locale);
  return end == copy.c_str() + copy.size() ? std::optional(number) : std::nullopt;
}

std::error_code flush_to_disk(const fs::path& file) {
  std::FILE* const stream = std::fopen(file.c_str(), "ab");
  if (stream == nullptr) return {errno, std::generic_category()};
  const int error = fsync(fileno(stream)) == 0 ? 0 : errno;
  std::fclose(stream);
  // Some file systems have nothing to flush, and say so.
  return {error == EINVAL ? 0 : error, std::generic_category()};
}

#ifdef __linux__

UnnamedFile::UnnamedFile(const fs::path& folder)
    : descriptor_(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)) {
  const std::string path = "/proc/self/fd/" + std::to_string(descriptor_);
  if (descriptor_ >= 0 && access(path.c_str(), W_OK) == 0) path_ = path;
}

UnnamedFile::~UnnamedFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::error_code UnnamedFile::name(const fs::path& name) const {
  if (linkat(AT_FDCWD, path_.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) return {};
  return {errno, std::generic_category()};
}

void copy_access(const fs::path& model, const fs::path& file) {
  constexpr const char* kList = "system.posix_acl_access";
  struct stat old{};
  if (stat(model.c_str(), &old) != 0) return;
  const bool same_group = chown(file.c_str(), old.st_uid, old.st_gid) == 0 ||
                          chown(file.c_str(), static_cast<uid_t>(-1), old.st_gid) == 0;
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(model.c_str(), kList, list.data(), list.size());
  size > 0 ? setxattr(file.c_str(), kList, list.data(), size, 0) : removexattr(file.c_str(), kList);
  // Another group gets no more than everyone had.
  const mode_t group = same_group ? S_IRWXG : (old.st_mode & S_IRWXO) << 3;
  chmod(file.c_str(), old.st_mode & (S_IRWXU | group | S_IRWXO));
}

#else

UnnamedFile::UnnamedFile(const fs::path& /*folder*/) {}

UnnamedFile::~UnnamedFile() = default;

std::error_code UnnamedFile::name(const fs::path& /*name*/) const {
  return std::make_error_code(std::errc::not_supported);
}

void copy_access(const fs::path& model, const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::status(model, error);
  if (!error) fs::permissions(file, status.permissions() & fs::perms::all, error);
}

#endif

}  // namespace wayfield::io
