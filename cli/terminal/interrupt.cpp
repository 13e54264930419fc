#include "terminal/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

#include "terminal/system.hpp"

namespace wayfield::cli {
namespace {

// A handler may run at any time and on any thread, so this list only grows.
struct Unfinished {
  std::filesystem::path path;
  const Unfinished* next;
};
std::atomic<const Unfinished*> unfinished_files{nullptr};
std::atomic<bool> progress_shown{false};
std::atomic<bool> gentle{false};
using InterruptClock = std::chrono::steady_clock;
std::atomic<InterruptClock::time_point> asked_to_stop{};

void tidy_and_end(int signal) {
  for (const Unfinished* file = unfinished_files; file != nullptr; file = file->next) {
    remove_at_once(file->path);
  }
  if (progress_shown) write_aside_at_once("\r\x1b[K");
  end_by(signal);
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

}  // namespace

void handle_interrupts() { catch_interrupts(stop_or_end); }

void set_progress_shown(bool shown) { progress_shown = shown; }

Uninterrupted::Uninterrupted() { hold_interrupts(true); }

Uninterrupted::~Uninterrupted() { hold_interrupts(false); }

GentleInterrupt::GentleInterrupt() { gentle = true; }

// Once the work was asked to stop, an echo of that must not cut short the writing of its answer.
GentleInterrupt::~GentleInterrupt() { gentle = came(); }

bool GentleInterrupt::came() { return asked_to_stop.load() != InterruptClock::time_point{}; }

void end_by_interrupt() { tidy_and_end(SIGINT); }

void remove_on_interrupt(const std::filesystem::path& path) {
  unfinished_files = new Unfinished{path, unfinished_files};
}

}  // namespace wayfield::cli
