#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "search/landmark_bound.hpp"
#include "search/moves.hpp"
#include "search/places.hpp"
#include "search/terrain/obstacles.hpp"
#include "wayfield/search.hpp"

namespace wayfield::detail {

/// One way of reaching a goal.
struct Arrival {
  double cost = 0;
  Move heading = kNoMove;    ///< At the goal; only with a turn cost.
  Move departure = kNoMove;  ///< The heading that it started with; likewise.
  double length = 0;         ///< The true length so far; only where ties are broken.
};

/// The least cost that is dearer than this one by more than rounding.
[[nodiscard]] inline double past_ties(double cost) {
  return cost * (1 + 0x1p-42) + std::numeric_limits<double>::min();
}

/// Where a cell's state with one of 1, 4, 8 or 16 headings lies, in an array of all states.
[[nodiscard]] inline std::size_t heading_state(CellId id, Move heading, std::size_t headings) {
  return headings == 1 ? id : id * headings + (headings == 4 ? heading / 2 : heading);
}

/// One search. What it points to stays as it is until the search has ended and been traced.
struct Task {
  std::span<const Cell> starts{};  ///< At least one, each with footing.
  const Places* goals = nullptr;   ///< Null: reach everything.
  double max_cost = kInfinity;
  bool backward = false;   ///< Take every step against its direction.
  bool estimating = true;  ///< False turns A* into Dijkstra's algorithm.
  const Obstacles* obstacles = nullptr;
  const Regions* regions = nullptr;  ///< If given, their pockets may be skipped.
  LandmarkCosts landmarks{};         ///< If given, they sharpen the estimate.

  /// With a turn cost: the headings in which the one start was reached, and at what extra cost.
  std::span<const Arrival> entries{};
  /// With a turn cost: also find the dearer arrivals that might save a turn later.
  bool every_heading = false;
  /// Label each cell on any cheapest route, for a `TieSearch` to choose among them.
  bool every_tie = false;

  const Watcher* watcher = nullptr;
  unsigned threads = 1;  ///< As in `Work`. Only a field may have more, and none changes a result.

  /// Once a route of this cost is known, only those cheaper than the result are of use.
  [[nodiscard]] double bound_after(double cost) const { return every_tie ? past_ties(cost) : cost; }
};

/// An algorithm and its memory, which it keeps from one search to the next.
class Kernel {
 public:
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  virtual void begin(const Task& task) = 0;
  /// Takes one from `budget` for each expansion, and stops at 0. True when the search has ended.
  /// How the work is sliced changes nothing.
  [[nodiscard]] virtual bool advance(std::uint64_t& budget) = 0;

  /// After the end: 0 if no goal was reached, and more than 1 only with `every_heading`.
  [[nodiscard]] virtual int arrivals() const = 0;
  /// Replaces `path` with the cells from a start to a goal. Arrival 0 is the cheapest.
  virtual Arrival trace(int arrival, std::vector<Cell>& path) = 0;
  /// With a turn cost: the cost of each `heading_state` of the cells that have a label.
  [[nodiscard]] virtual const double* heading_costs() const { return nullptr; }
};

/// Writes the cells from a start to `goal`, given `step_back(state)`, which moves a state to the
/// one before and returns false at the start. It walks twice, so that the path is allocated once.
template <class State, class StepBack>
State trace_back(const State& goal, std::vector<Cell>& path, const StepBack& step_back) {
  std::size_t cells = 1;
  for (State state = goal; step_back(state);) ++cells;
  path.resize(cells);
  State state = goal;
  do {
    path[--cells] = state.cell;
  } while (step_back(state));
  return state;
}

}  // namespace wayfield::detail
