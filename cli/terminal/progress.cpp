#include "terminal/progress.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "terminal/console.hpp"
#include "terminal/interrupt.hpp"
#include "terminal/system.hpp"

namespace wayfield::cli {

using namespace std::chrono_literals;

Progress::Progress(std::string activity)
    : activity_(std::move(activity)),
      by_lines_(variable("WAYFIELD_PROGRESS") == "lines"),
      on_terminal_(device_of(stderr).escapes),
      due_(started_ + (by_lines_ ? 100ms : 400ms)) {
  if (by_lines_) write_line(0);
}

void Progress::write_line(double share) const {
  write_text(stderr, fmt::format("wayfield: progress: {:.0f}% {}\n", share * 100, activity_));
}

void Progress::update(double share) {
  if (!on_terminal_ && !by_lines_) return;
  const Clock::time_point now = Clock::now();
  if (now < due_) return;
  due_ = now + 100ms;
  if (by_lines_) return write_line(share);
  set_progress_shown(shown_ = true);
  const std::string done = share > 0 ? fmt::format("{:.0f}%, ", share * 100) : "";
  const std::string line =
      fmt::format("\r{}: {}{} s\x1b[K", activity_, done, (now - started_) / 1s);
  write_text(stderr, line);
}

void Progress::erase() {
  if (shown_) write_text(stderr, "\r\x1b[K");
  set_progress_shown(shown_ = false);
}

Work Progress::work(unsigned threads, double first, double last) {
  Work work{.threads = threads};
  if (!on_terminal_ && !by_lines_) return work;
  work.progress = [this, first, last](double share) {
    update(first + share * (last - first));
    return true;
  };
  return work;
}

}  // namespace wayfield::cli
