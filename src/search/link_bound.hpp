#pragma once

#include <array>
#include <span>

#include "base/cpu.hpp"
#include "search/metric.hpp"

namespace wayfield::detail {

/// A link that is cheaper than open ground between its ends, as a search takes it. The ends are in
/// doubled coordinates.
struct Shortcut {
  Cell entry;
  Cell exit;
  double cost;
  double from_entry;  ///< To a goal, across open ground.
  double from_exit;
  int entry_floor = 0;  ///< These are 0 unless the agent keeps to a floor.
  int exit_floor = 0;
};

/// A lower bound on the cost of any way to a goal that takes a shortcut. Dijkstra's algorithm runs
/// back from the goals over the shortcuts alone, with open ground between them, and so finds the
/// least cost onward from each entry. A way from a cell must first cross to some entry. This is the
/// exact cost of a relaxed problem, as in Pearl's "Heuristics" (1984).
///
///     cell ···· entry ══ exit ···· entry ══ exit ···· goal
///
/// In a building, open ground joins only the points of one floor.
///
/// It is worked out for every node, so it uses vectors of floats, and is a hair too low to make up
/// for their rounding.
class LinkBound {
 public:
  /// `period` is how far it is round the map each way. Entries that are dearer than `horizon` are
  /// not told apart. The metric is not 0. `across_floor` is the most that crossing one may cost in
  /// a building, and otherwise 0.
  LinkBound(std::span<const Shortcut> shortcuts, Metric metric, Cell period, double horizon,
            double across_floor, Isa isa);

  [[nodiscard]] double operator()(Cell point, int floor) const;

 private:
  static constexpr std::size_t kMostEntries = 128;

  [[nodiscard]] float between(float x, float y, float other_x, float other_y) const;
  [[nodiscard]] float by_entries(Cell point, int floor) const;
  void settle(std::span<const Shortcut> shortcuts, float horizon);

  Isa isa_;
  double unit_;
  MetricOf<float> metric_;
  float width_;
  float height_;
  bool in_building_;
  std::size_t count_ = 0;  ///< Entries are read in whole vectors, so the rest are infinitely dear.
  std::array<float, kMostEntries> xs_{};
  std::array<float, kMostEntries> ys_{};
  std::array<float, kMostEntries> onward_{};
  std::array<int, kMostEntries> floors_{};
  float others_ = 0;  ///< No entry that was left out is cheaper.
};

}  // namespace wayfield::detail
