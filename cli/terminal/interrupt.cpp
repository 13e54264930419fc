#include "terminal/interrupt.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <tuple>

namespace wayfield::cli {
namespace {

constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// A handler may run at any time and on any thread, so this list only grows.
struct Unfinished {
  std::string path;
  const Unfinished* next;
};
std::atomic<const Unfinished*> unfinished_files{nullptr};
std::atomic<bool> progress_shown{false};
std::atomic<bool> gentle{false};
using InterruptClock = std::chrono::steady_clock;
std::atomic<InterruptClock::time_point> asked_to_stop{};

void tidy_and_end(int signal) {
  for (const Unfinished* file = unfinished_files; file != nullptr; file = file->next) {
    unlink(file->path.c_str());
  }
  if (progress_shown) std::ignore = write(STDERR_FILENO, "\r\x1b[K", 4);
  // Ending by the signal itself tells a shell to stop its loop too.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

extern "C" void stop_or_end(int signal) {
  if (signal == SIGINT && gentle) {
    const InterruptClock::time_point now = InterruptClock::now();
    InterruptClock::time_point first{};
    // A program such as timeout sends its signal twice at once.
    if (asked_to_stop.compare_exchange_strong(first, now) || now - first < std::chrono::seconds(1))
      return;
  }
  tidy_and_end(signal);
}

void mask_signals(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kSignals) sigaddset(&signals, signal);
  pthread_sigmask(how, &signals, nullptr);
}

}  // namespace

void handle_interrupts() {
  for (const int signal : kSignals) {
    if (std::signal(signal, stop_or_end) == SIG_IGN) std::signal(signal, SIG_IGN);  // As by nohup.
  }
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error like a full disk.
}

void set_progress_shown(bool shown) { progress_shown = shown; }

Uninterrupted::Uninterrupted() { mask_signals(SIG_BLOCK); }

Uninterrupted::~Uninterrupted() { mask_signals(SIG_UNBLOCK); }

GentleInterrupt::GentleInterrupt() { gentle = true; }

// Once the work was asked to stop, an echo of that must not cut short the writing of its answer.
GentleInterrupt::~GentleInterrupt() { gentle = came(); }

bool GentleInterrupt::came() { return asked_to_stop.load() != InterruptClock::time_point{}; }

void end_by_interrupt() { tidy_and_end(SIGINT); }

void remove_on_interrupt(const std::string& path) {
  unfinished_files = new Unfinished{path, unfinished_files};
}

}  // namespace wayfield::cli
