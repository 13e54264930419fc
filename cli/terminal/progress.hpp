#pragma once

#include <chrono>
#include <string>
#include <utility>

#include "wayfield/query.hpp"

namespace wayfield::cli {

/// A line on the terminal that says how far long work has come. Short work shows nothing.
/// With WAYFIELD_PROGRESS=lines it writes whole lines instead, for a program to read.
class Progress {
 public:
  explicit Progress(std::string activity);
  ~Progress() { erase(); }

  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// `share` is from 0 to 1.
  void update(double share);

  /// For the lines from now on.
  void rename(std::string activity) { activity_ = std::move(activity); }

  /// For a call of the library that does the part of the work from `first` to `last`.
  [[nodiscard]] Work work(unsigned threads = 1, double first = 0, double last = 1);

 private:
  using Clock = std::chrono::steady_clock;

  void erase();
  void write_line(double share) const;

  std::string activity_;
  bool by_lines_;
  bool on_terminal_;
  bool shown_ = false;
  Clock::time_point started_ = Clock::now();
  Clock::time_point due_;
};

}  // namespace wayfield::cli
