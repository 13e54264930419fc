#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/timetable.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// Sums that differ by less than this share are equal, but for rounding.
inline constexpr double kSameSum = 0x1p-40;
[[nodiscard]] inline bool clearly_less(double one, double other) {
  return one * (1 + kSameSum) < other;
}

/// What a route has cost, and how far it has gone, which decides between equal costs.
struct Outlay {
  double cost = 0;
  double length = 0;

  [[nodiscard]] Outlay plus(Outlay more, Tick times = 1) const {
    return {cost + more.cost * double(times), length + more.length * double(times)};
  }
  /// Below 0 if it is better than the other, and 0 if they are equal.
  [[nodiscard]] int against(Outlay other) const {
    const int by_cost = int{clearly_less(other.cost, cost)} - int{clearly_less(cost, other.cost)};
    if (by_cost != 0) return by_cost;
    return int{clearly_less(other.length, length)} - int{clearly_less(length, other.length)};
  }
};

/// One way to arrive in a safe interval of a cell. It stands for every later tick of that interval
/// too, since the agent can wait.
///
/// Where two steps cost less than two waits, the agent rather *paces* to a neighbour and back. It
/// may do that anywhere along its route, so a label hands its pace on to its successors, and one
/// label stands for all the arrivals that differ only in the number of paces.
struct IntervalLabel {
  using Number = std::uint32_t;
  static constexpr Number kNone = ~Number{0};

  /// How many paces fit before a tick.
  [[nodiscard]] Tick paces_by(Tick then) const { return (std::min(then, paces_until) - tick) / 2; }
  /// What it takes to be here at a tick of the interval, from its own on.
  [[nodiscard]] Outlay at(Tick then, double wait_cost) const {
    const Tick paces = paces_by(then);
    return outlay.plus(pace, paces).plus({wait_cost, 0}, then - tick - 2 * paces);
  }

  Outlay outlay{};
  Tick tick = 0;
  Tick safe_until = kForever;
  Outlay pace{};            ///< Of the two steps.
  Tick paces_until = tick;  ///< No pace brings it here later than this.
  Cell cell{};
  std::uint32_t leg = 0;  ///< How many of `via` have been passed.
  TurnState turn{};
  Number parent = kNone;
  /// The step from its parent. If it `paces_here`, the parent is the same arrival with another
  /// pace, and this is the step out.
  Edge edge{{}, kNoMove};
  bool paces_here = false;
  bool beaten = false;
  Number next = kNone;  ///< Of the same state.
};

/// For each cell, safe interval, leg and state of turning, the arrivals that no other beats in both
/// time and cost. Past the table's horizon, ticks that differ by whole periods count as one, and
/// with no period all of them do. So there are only so many labels, and every search ends.
class IntervalLabels {
 public:
  using Number = IntervalLabel::Number;

  /// Forgets them all. The `margin` is as in `TurnStates`; if it is finite, the labels of all the
  /// states of turning are compared with each other.
  void begin(const Timetable& table, double wait_cost, const TurnStates& turns, double margin);
  /// Keeps the label unless another is as good, and marks those that it beats. Returns its number,
  /// or `kNone`.
  Number add(const IntervalLabel& label);

  [[nodiscard]] const IntervalLabel& operator[](Number number) const { return labels_[number]; }
  [[nodiscard]] const std::vector<IntervalLabel>& all() const { return labels_; }
  /// How many states have a label.
  [[nodiscard]] std::size_t states() const { return states_; }

  /// Fills an empty way with the cell at each tick, up to a label's own.
  void trace(Number last, Tick start_time, Way& way) const;

 private:
  /// Whether `one` can do all that `other` can, which is of the same state, and for no more.
  [[nodiscard]] bool covers(const IntervalLabel& one, const IntervalLabel& other) const;
  /// The first tick that counts as the same.
  [[nodiscard]] Tick folded(Tick tick) const {
    return tick == kForever || tick < horizon_ ? tick : horizon_ + (tick - horizon_) % period_;
  }
  /// Where the first label of its state is noted.
  [[nodiscard]] Number& slot_for(const IntervalLabel& label);
  void grow();

  std::vector<IntervalLabel> labels_;
  std::vector<Number> slots_;  ///< A hash table whose size is a power of 2.
  std::size_t states_ = 0;
  Tick horizon_ = 0;
  Tick period_ = 1;
  double wait_cost_ = 1;
  TurnStates turns_;
  double margin_ = 0;
};

}  // namespace wayfield::detail
