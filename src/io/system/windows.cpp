#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <vector>

#include "io/system/system.hpp"
#include "wayfield/utf8_paths.hpp"

namespace wayfield::io {
namespace {

namespace fs = std::filesystem;

/// The system's own messages are in the code page of the program, which need not be UTF-8.
class WindowsErrors final : public std::error_category {
 public:
  const char* name() const noexcept override { return "windows"; }

  std::error_condition default_error_condition(int code) const noexcept override {
    return std::system_category().default_error_condition(code);
  }

  std::string message(int code) const override {
    if (code == ERROR_SHARING_VIOLATION) return "another program has it open; close it there";
    if (code == ERROR_INVALID_NAME) return "Windows allows none of < > : \" | ? * in a name";
    const std::error_condition condition = default_error_condition(code);
    if (condition.category() == std::generic_category()) return condition.message();
    return "Windows error " + std::to_string(code);
  }
};

std::error_code windows_error(DWORD code = GetLastError()) {
  static const WindowsErrors errors;
  return {static_cast<int>(code), errors};
}

/// As on other systems, an open file may still be removed, as Ctrl-C does with a draft.
HANDLE open_handle(const fs::path& file, DWORD access, DWORD creation, DWORD flags = 0) {
  return CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     nullptr, creation, flags, nullptr);
}

constexpr DWORD kLongestName = 32'768;

/// Unlike `fs::absolute` in GCC, it keeps the two slashes of \\server\share.
fs::path full_name(const fs::path& file) {
  std::wstring name(kLongestName, 0);
  name.resize(GetFullPathNameW(file.c_str(), kLongestName, name.data(), nullptr));
  return name.empty() ? file : fs::path(name);
}

/// Through all links, which GCC's `std::filesystem` cannot see. Empty if there is no such file.
fs::path final_name(const fs::path& file) {
  const HANDLE handle = open_handle(file, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (handle == INVALID_HANDLE_VALUE) return {};
  std::wstring name(kLongestName, 0);
  name.resize(GetFinalPathNameByHandleW(handle, name.data(), kLongestName, 0));
  CloseHandle(handle);
  // The C library does not know the prefixes of such names.
  if (name.starts_with(LR"(\\?\UNC\)")) return name.erase(2, 6);
  return name.erase(0, 4);
}

}  // namespace

std::FILE* open_file(const fs::path& file, Opening opening, std::error_code& error) {
  constexpr std::array<DWORD, 4> kCreation = {OPEN_EXISTING, CREATE_ALWAYS, OPEN_ALWAYS,
                                              CREATE_NEW};
  const bool reads = opening == Opening::read;
  const HANDLE handle =
      open_handle(file, reads ? GENERIC_READ : GENERIC_WRITE, kCreation[static_cast<int>(opening)]);
  error = handle == INVALID_HANDLE_VALUE ? windows_error() : std::error_code();
  if (error) return nullptr;
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle),
                                         opening == Opening::append ? _O_APPEND : 0);
  if (std::FILE* const stream = descriptor < 0 ? nullptr : _fdopen(descriptor, reads ? "rb" : "wb"))
    return stream;
  descriptor < 0 ? CloseHandle(handle) : _close(descriptor);
  error = std::make_error_code(std::errc::too_many_files_open);
  return nullptr;
}

std::FILE* standard_input() {
  _setmode(_fileno(stdin), _O_BINARY);
  return stdin;
}

bool seek(std::FILE* file, std::uint64_t offset) {
  return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

fs::file_status status_of(const fs::path& file, std::error_code& error) {
  // The full name of NUL is \\.\NUL, and that of a pipe opens in the same way.
  if (full_name(file).native().starts_with(LR"(\\.\)")) {
    error.clear();
    return fs::file_status(fs::file_type::character);
  }
  if (GetFileAttributesW(file.c_str()) == INVALID_FILE_ATTRIBUTES &&
      GetLastError() == ERROR_INVALID_NAME) {
    error = windows_error();
    return {};
  }
  return fs::status(file, error);
}

fs::path target_of(const fs::path& path) {
  if (fs::path target = final_name(path); !target.empty()) return target;
  const fs::path full = full_name(path);
  const fs::path folder = final_name(full.parent_path());
  return folder.empty() ? full : folder / full.filename();
}

bool is_same_name(const fs::path& one, const fs::path& other) {
  return CompareStringOrdinal(one.c_str(), -1, other.c_str(), -1, TRUE) == CSTR_EQUAL;
}

UnnamedFile::UnnamedFile(const fs::path& /*folder*/) {}

UnnamedFile::~UnnamedFile() = default;

std::error_code UnnamedFile::name(const fs::path& /*name*/) const {
  return std::make_error_code(std::errc::not_supported);
}

std::error_code flush_to_disk(const fs::path& file) {
  const HANDLE handle = open_handle(file, GENERIC_WRITE, OPEN_EXISTING);
  if (handle == INVALID_HANDLE_VALUE) return windows_error();
  const DWORD code = FlushFileBuffers(handle) ? ERROR_SUCCESS : GetLastError();
  CloseHandle(handle);
  // Some file systems have nothing to flush, and say so.
  return windows_error(code == ERROR_INVALID_FUNCTION ? ERROR_SUCCESS : code);
}

void copy_access(const fs::path& model, const fs::path& file) {
  DWORD size = 0;
  GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> list(size);
  if (GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size)) {
    SetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, list.data());
  }
}

std::error_code replace_file(const fs::path& draft, const fs::path& target) {
  // A virus scanner may hold a new file for a moment, and meanwhile it cannot be renamed.
  for (int tries = 20;; --tries) {
    if (MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING)) return {};
    const DWORD code = GetLastError();
    if (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION) return windows_error(code);
    if (tries == 0) return windows_error(ERROR_SHARING_VIOLATION);
    Sleep(50);
  }
}

std::optional<double> read_c_number(std::string_view text) {
  // Microsoft's `strtod` may round wrongly. MinGW's does not, but takes the locale's point.
  const char point = *std::localeconv()->decimal_point;
  if (point != '.' && text.find(point) != text.npos) return std::nullopt;
  std::string copy(text);
  std::ranges::replace(copy, '.', point);
  char* end = nullptr;
  const double number = __mingw_strtod(copy.c_str(), &end);
  return end == copy.c_str() + copy.size() ? std::optional(number) : std::nullopt;
}

}  // namespace wayfield::io
