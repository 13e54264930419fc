#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <csignal>
#include <new>

#include "io/system/system.hpp"
#include "terminal/system.hpp"

// The C library has it, and MinGW's headers leave it out.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expand,
                              int* new_mode);

namespace wayfield::cli {
namespace {

HANDLE handle_of(std::FILE* stream) {
  return GetStdHandle(stream == stdin    ? STD_INPUT_HANDLE
                      : stream == stdout ? STD_OUTPUT_HANDLE
                                         : STD_ERROR_HANDLE);
}

std::string to_utf8(std::wstring_view wide) {
  std::string text(3 * wide.size(), 0);
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), 0);
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

// Asked once, since a batch writes for every route.
bool output_is_console = false;
bool errors_are_console = false;

void (*interrupt_handler)(int) = nullptr;
SRWLOCK interrupt_lock = SRWLOCK_INIT;

/// Windows calls it on a new thread.
BOOL WINAPI on_console_event(DWORD event) {
  hold_interrupts(true);
  interrupt_handler(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
  hold_interrupts(false);
  return TRUE;
}

}  // namespace

std::vector<std::string> arguments(int /*argc*/, const char* const* /*argv*/) {
  // The words of `main` have lost whatever the system's code page lacks.
  int count = 0;
  int new_mode = 0;
  wchar_t** wide = nullptr;
  wchar_t** environment = nullptr;
  if (__wgetmainargs(&count, &wide, &environment, 0, &new_mode) != 0) throw std::bad_alloc();
  std::vector<std::string> words;
  for (int i = 0; i < count; ++i) words.push_back(to_utf8(wide[i]));
  return words;
}

void prepare_streams() {
  for (std::FILE* const stream : {stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    DWORD mode = 0;
    if (!GetConsoleMode(handle_of(stream), &mode)) continue;
    (stream == stdout ? output_is_console : errors_are_console) = true;
    SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

void hold_closed_streams() {}  // The C library keeps the first three numbers for them.

Device device_of(std::FILE* stream) {
  // `isatty` would take NUL for a terminal.
  DWORD mode = 0;
  if (!GetConsoleMode(handle_of(stream), &mode)) return {};
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  const bool has_size = GetConsoleScreenBufferInfo(handle_of(stream), &screen);
  return {.terminal = true,
          .escapes = (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0,
          .unicode = true,
          .columns = has_size ? screen.srWindow.Right - screen.srWindow.Left + 1 : 0};
}

std::filesystem::path file_behind(std::FILE* stream) {
  if (GetFileType(handle_of(stream)) != FILE_TYPE_DISK) return {};
  constexpr DWORD kLongestName = 32'768;
  std::wstring name(kLongestName, 0);
  name.resize(GetFinalPathNameByHandleW(handle_of(stream), name.data(), kLongestName, 0));
  return io::target_of(name);
}

bool write_text(std::FILE* stream, std::string_view text) {
  if (!(stream == stdout ? output_is_console : errors_are_console)) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  }
  // A console would read bytes in its code page, which other programs share, so it gets UTF-16.
  const std::wstring wide = to_utf16(text);
  DWORD written = 0;
  if (WriteConsoleW(handle_of(stream), wide.data(), wide.size(), &written, nullptr)) return true;
  errno = EIO;
  return false;
}

void catch_interrupts(void (*handler)(int signal)) {
  interrupt_handler = handler;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

void hold_interrupts(bool held) {
  held ? AcquireSRWLockExclusive(&interrupt_lock) : ReleaseSRWLockExclusive(&interrupt_lock);
}

void remove_at_once(const std::filesystem::path& file) { DeleteFileW(file.c_str()); }

void write_aside_at_once(std::string_view text) { write_text(stderr, text); }

void end_by(int /*signal*/) { TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT); }

}  // namespace wayfield::cli
