#include "terminal/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "terminal/interrupt.hpp"

namespace wayfield::cli {

using namespace std::chrono_literals;

Progress::Progress(std::string activity)
    : activity_(std::move(activity)),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      due_(started_ + 400ms) {}

void Progress::update(double share) {
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now < due_) return;
  due_ = now + 100ms;
  set_progress_shown(shown_ = true);
  const std::string done = share > 0 ? fmt::format("{:.0f}%, ", share * 100) : "";
  const std::string line =
      fmt::format("\r{}: {}{} s\x1b[K", activity_, done, (now - started_) / 1s);
  std::fputs(line.c_str(), stderr);
}

void Progress::erase() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
  set_progress_shown(shown_ = false);
}

Work Progress::work(unsigned threads, double first, double last) {
  Work work{.threads = threads};
  if (!on_terminal_) return work;
  work.progress = [this, first, last](double share) {
    update(first + share * (last - first));
    return true;
  };
  return work;
}

}  // namespace wayfield::cli
