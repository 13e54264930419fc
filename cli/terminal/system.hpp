#pragma once

// What the command needs of the operating system, beyond the standard library.
// posix.cpp and windows.cpp each define all of it.

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace wayfield::cli {

/// The words of the command line as UTF-8, given those of `main`.
[[nodiscard]] std::vector<std::string> arguments(int argc, const char* const* argv);

/// Makes the standard streams pass bytes unchanged, and a terminal obey escape codes if it can.
void prepare_streams();

/// After `2>&-`, an output would get the number of standard error, and the warnings with it.
void hold_closed_streams();

/// Where `stdout` or `stderr` leads.
struct Device {
  bool terminal = false;
  bool escapes = false;  ///< It is a terminal that obeys escape codes.
  bool unicode = false;  ///< It shows any character, whatever the locale says.
  int columns = 0;       ///< 0 if that is not known.
};
[[nodiscard]] Device device_of(std::FILE* stream);

/// A name of the file that `stdin` or `stdout` was redirected to, if it was.
[[nodiscard]] std::filesystem::path file_behind(std::FILE* stream);

/// Writes whole UTF-8 characters to `stdout` or `stderr`. Sets `errno` if it fails.
bool write_text(std::FILE* stream, std::string_view text);

/// Calls `handler` with SIGINT at Ctrl-C, and with another signal at whatever else ends a command.
/// It may run at any time and on any thread.
void catch_interrupts(void (*handler)(int signal));

/// While interrupts are held, the handler waits. Holding does not nest.
void hold_interrupts(bool held);

// These are safe to call from the handler.

void remove_at_once(const std::filesystem::path& file);
void write_aside_at_once(std::string_view text);
/// Ends the command as the signal would have, which tells a shell to stop its loop too.
void end_by(int signal);

}  // namespace wayfield::cli
