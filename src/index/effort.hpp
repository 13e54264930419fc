#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>

#include "base/fail.hpp"
#include "base/parallel.hpp"

namespace wayfield::detail {

/// The threads and the progress of one build, which goes in stages. Once it is cancelled, every
/// call returns false.
class Effort {
 public:
  using Job = std::function<void(unsigned thread, std::size_t index)>;

  explicit Effort(const Work& work) : work_(work) {}

  /// The next stage takes this share of what is left.
  void begin_stage(double share) {
    first_ = reported_;
    span_ = (1 - reported_) * share;
  }

  /// So much of the stage is done.
  [[nodiscard]] bool report(double share) {
    reported_ = std::clamp(first_ + span_ * share, reported_, 1.0);
    if (!cancelled_ && work_.progress && !work_.progress(reported_)) cancelled_ = true;
    return !cancelled_;
  }

  /// For each turn of a loop that gives no measure of progress. Now and then it reports the same
  /// share again, so that the build can be cancelled there too.
  [[nodiscard]] bool goes_on() {
    constexpr unsigned kTurns = 4096;
    return ++turns_ % kTurns == 0 ? report(0) : !cancelled_;
  }

  /// Runs jobs that take the stage from one share to another.
  [[nodiscard]] bool share_out(std::size_t count, double from, double to, const Job& job) {
    const auto progress = [&](double done) { return report(from + (to - from) * done); };
    if (in_parallel(count, {threads(count), progress}, job) == Status::out_of_memory) {
      fail_for_memory();
    }
    return !cancelled_;
  }

  [[nodiscard]] unsigned threads(std::size_t jobs) const { return thread_count(work_, jobs); }
  [[nodiscard]] bool cancelled() const { return cancelled_; }

 private:
  const Work& work_;
  double first_ = 0;
  double span_ = 0;
  double reported_ = 0;
  unsigned turns_ = 0;
  std::atomic<bool> cancelled_ = false;  ///< Any thread may read it.
};

}  // namespace wayfield::detail
