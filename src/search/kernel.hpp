#pragma once

#include <cstdint>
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
};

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

  const Watcher* watcher = nullptr;
  unsigned threads = 1;  ///< As in `Work`. Only a field may have more, and none changes a result.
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
