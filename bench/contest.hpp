#pragma once

#include <functional>
#include <string>
#include <vector>

namespace wayfield::bench {

/// Two ways of doing the same work. Each returns a total of the costs that it found.
struct Rivals {
  std::function<double()> baseline;
  std::function<double()> ours;
  std::size_t queries = 1;   ///< Times are divided by this.
  bool same_answers = true;  ///< The totals must agree, or the contest fails.
};

/// One row of the report: the geometric mean over its maps.
struct Event {
  std::string work;
  std::string baseline;  ///< What wayfield is timed against.
};

struct Result {
  Event event;
  std::string map;
  double baseline_seconds;
  double our_seconds;
};

/// Enters one map in an event, as the benchmark "work/map". `prepare` runs only if it is chosen,
/// and is not timed. The two sides then take turns, and each keeps its best time, since a busy
/// machine only ever adds to it.
void enter(const Event& event, const std::string& map, std::function<Rivals()> prepare);

/// Made at namespace scope by each file of contests. `enter_all` runs once the options are known.
struct Programme {
  explicit Programme(void (*enter_all)()) noexcept;
};

void enter_programmes();
[[nodiscard]] const std::vector<Result>& results();
[[nodiscard]] bool any_answers_differed();

}  // namespace wayfield::bench
