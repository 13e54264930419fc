#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "model/spot.hpp"
#include "model/step_graph.hpp"
#include "model/turn_states.hpp"
#include "search/field_data.hpp"
#include "search/landmark_bound.hpp"
#include "wayfield/corridor.hpp"
#include "wayfield/search.hpp"

namespace wayfield::detail {

/// One way of reaching a goal.
struct Arrival {
  double cost = 0;
  TurnState state{};      ///< At the goal.
  TurnState departure{};  ///< The state that it started in.
  double length = 0;      ///< The true length so far; only where ties are broken.
};

struct Way {
  Arrival arrival{};
  std::vector<Cell> path{};
  std::vector<LinkTaken> links{};
  // At any angle, as in a `Route`.
  std::vector<Point> points{};
  std::vector<std::size_t> breaks{};
  bool exact = true;
  std::vector<CellPose> poses{};  ///< A vehicle's. Such a way is never reversed.

  /// Keeps the memory.
  void clear() {
    arrival = {};
    path.clear();
    links.clear();
    points.clear();
    breaks.clear();
    exact = true;
    poses.clear();
  }
  void reverse() {
    std::ranges::reverse(path);
    std::ranges::reverse(links);
    for (LinkTaken& taken : links) taken.step = path.size() - 2 - taken.step;
    std::ranges::reverse(points);
    std::ranges::reverse(breaks);
    for (std::size_t& after : breaks) after = points.size() - 2 - after;
  }
};

/// A field's route at any angle, from a way in the direction of that field's search.
[[nodiscard]] inline Route route_in(const FieldData& field, Way way) {
  if (field.backward) way.reverse();
  return {.status = Status::found,
          .cost = way.arrival.cost,
          .path = std::move(way.path),
          .algorithm = Algorithm::dijkstra,
          .links = std::move(way.links),
          .exact = way.exact,
          .points = std::move(way.points),
          .breaks = std::move(way.breaks)};
}

/// The least cost that is dearer than this one by more than rounding.
[[nodiscard]] inline double past_ties(double cost) {
  return cost * (1 + 0x1p-42) + std::numeric_limits<double>::min();
}

/// The same where two searches have summed the steps of long routes in different orders.
[[nodiscard]] inline double past_rounding(double cost) {
  return cost * (1 + 1e-9) + std::numeric_limits<double>::min();
}

class CellLabels;

/// One search. What it points to stays as it is until the search has ended and been traced.
struct Task {
  std::span<const Cell> starts{};  ///< At least one, each with footing.
  /// Only for a field: none, or one for each start, from 0 to `max_cost`. A start may then repeat.
  std::span<const double> start_costs{};
  const Places* goals = nullptr;  ///< Null: reach everything.
  /// At any angle: none if the starts are centres. Else all of them, and a cell may then repeat.
  /// With `start_costs` there is one for each start.
  std::span<const Spot> start_spots{};
  std::span<const Spot> goal_spots{};  ///< Likewise.
  double max_cost = kInfinity;
  bool backward = false;   ///< Take every step against its direction.
  bool estimating = true;  ///< False turns A* into Dijkstra's algorithm.
  const Obstacles* obstacles = nullptr;
  OwnRule* own_rule = nullptr;
  const Regions* regions = nullptr;  ///< If given, their pockets may be skipped.
  LandmarkCosts landmarks{};         ///< If given, they sharpen the estimate.

  /// As in the query, whichever way the search runs.
  std::optional<double> start_heading{};
  std::optional<double> goal_heading{};
  /// Where turns matter: the states in which the one start was reached, and at what extra cost.
  std::span<const Arrival> entries{};
  /// Where turns matter: the route goes on from the goal, so any state arrives there. Also find the
  /// dearer ones that might save something later, or end there with the `goal_heading`.
  bool every_heading = false;
  /// Label each cell on any cheapest route, for a `TieSearch` to choose among them.
  bool every_tie = false;
  /// Go on until each goal has its cost in the labels, and note no arrival.
  bool every_goal = false;
  /// With that, and not at any angle on walls: go on only so far past the nearest goal instead.
  const Slack* slack = nullptr;
  /// Without goals: the labels of a search from the routes' other end. Only those cells are wanted
  /// whose two costs add up to no more than `max_cost`. A kernel may label others too, and too
  /// high.
  const CellLabels* rest = nullptr;
  /// Without goals: routes go on from each cell, so it is labelled even where none may end.
  bool passing = false;
  /// Without goals: the directions will be read, so they must do more than mark what was reached.
  bool directed = false;

  const Watcher* watcher = nullptr;
  unsigned threads = 1;  ///< As in `Work`. Only a field may have more, and none changes a result.
  bool sliced = false;   ///< It must fit in frames, so it prepares nothing for the whole grid.

  [[nodiscard]] double start_cost(std::size_t start) const {
    return start_costs.empty() ? 0 : start_costs[start];
  }
  /// Once a route of this cost is known, only those cheaper than the result are of use.
  template <class Cost>
  [[nodiscard]] Cost bound_after(Cost cost) const {
    return every_tie ? Cost(past_ties(double(cost))) : cost;
  }
};

/// Expansions that a kernel may yet make. One that works in large pieces may overdraw it.
using Budget = std::int64_t;
/// A kernel gives up where it finds that another would be quicker.
enum class Progress : std::uint8_t { running, ended, gave_up };

class StateLabels;
struct IndexData;

/// An algorithm and its memory, which it keeps from one search to the next.
class Kernel {
 public:
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  virtual void begin(const Task& task) = 0;
  /// Works until the budget is spent. How the work is sliced changes nothing.
  [[nodiscard]] virtual Progress advance(Budget& budget) = 0;

  /// With `kEdits`: goes on after a `Repair` of its labels, even if it had ended. The task and its
  /// estimate still hold. False if it must begin again.
  [[nodiscard]] virtual bool resume(std::span<const Cell> /*woken*/) { return false; }

  /// After the end: 0 if no goal was reached, and more than 1 only with `every_heading`.
  [[nodiscard]] virtual int arrivals() const = 0;
  /// Fills an empty way, from a start to a goal. Arrival 0 is the cheapest.
  virtual void trace(int arrival, Way& way) = 0;
  /// Where turns matter: the labels of each state, for the cells that have a label.
  [[nodiscard]] virtual const StateLabels* states() const { return nullptr; }
  /// Whether the costs in its labels are proven to be the least.
  [[nodiscard]] virtual bool exact() const { return true; }
  /// At any angle and off walls, after a search for `every_goal`: the cost to a spot that is no
  /// centre. Its cell and those around it were among the goals.
  [[nodiscard]] virtual double cost_off_centre(Spot /*spot*/) const { return kInfinity; }
  /// At any angle, once a field with directions has taken its labels.
  [[nodiscard]] virtual std::shared_ptr<const FieldLegs> legs(const FieldData& /*field*/) {
    return nullptr;
  }
};

/// What a kernel says of itself. It keeps references to what it is made with; the index may be
/// null.
struct KernelType {
  Features handles;
  std::unique_ptr<Kernel> (*make)(Model& model, CellLabels& labels, const IndexData* index);
  bool breaks_ties = false;  ///< Of the cheapest routes, its own is a shortest.
};

template <class Search>
std::unique_ptr<Kernel> make_kernel(Model& model, CellLabels& labels, const IndexData* /*index*/) {
  return std::make_unique<Search>(model, labels);
}

/// The general searches: over cells where turns are free, and over cells and `TurnStates` always.
extern const KernelType kCellSearch;
extern const KernelType kHeadingSearch;

}  // namespace wayfield::detail
