#include "io/write/replacement.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif
#ifdef __linux__
#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <cstdio>
#include <string>

namespace wayfield::io {

namespace fs = std::filesystem;

std::error_code flush_to_disk(const fs::path& file) {
  std::FILE* const stream = std::fopen(file.string().c_str(), "ab");
  if (stream == nullptr) return {errno, std::generic_category()};
#ifdef _WIN32
  const int error = _commit(_fileno(stream)) == 0 ? 0 : errno;
#else
  const int error = fsync(fileno(stream)) == 0 ? 0 : errno;
#endif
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
