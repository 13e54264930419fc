#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <tuple>

#include "terminal/system.hpp"

namespace wayfield::cli {
namespace {

constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

}  // namespace

std::vector<std::string> arguments(int argc, const char* const* argv) {
  return {argv, argv + argc};
}

void prepare_streams() {}

void hold_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // It gets the lowest free number, and writing to it still fails.
    if (fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

Device device_of(std::FILE* stream) {
  if (isatty(fileno(stream)) == 0) return {};
  winsize size{};
  const bool has_size = ioctl(fileno(stream), TIOCGWINSZ, &size) == 0;
  return {.terminal = true, .escapes = true, .columns = has_size ? size.ws_col : 0};
}

std::filesystem::path file_behind(std::FILE* stream) {
  return stream == stdin ? "/dev/stdin" : "/dev/stdout";
}

bool write_text(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

void catch_interrupts(void (*handler)(int signal)) {
  for (const int signal : kSignals) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);  // As by nohup.
  }
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error like a full disk.
}

void hold_interrupts(bool held) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kSignals) sigaddset(&signals, signal);
  pthread_sigmask(held ? SIG_BLOCK : SIG_UNBLOCK, &signals, nullptr);
}

void remove_at_once(const std::filesystem::path& file) { unlink(file.c_str()); }

void write_aside_at_once(std::string_view text) {
  std::ignore = write(STDERR_FILENO, text.data(), text.size());
}

void end_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace wayfield::cli
