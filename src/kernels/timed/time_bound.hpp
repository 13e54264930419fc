#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kernels/timed/interval_labels.hpp"
#include "kernels/timed/leg_cells.hpp"
#include "kernels/timed/timed_task.hpp"
#include "search/cell_labels.hpp"
#include "search/frontier.hpp"
#include "search/heuristic.hpp"

namespace wayfield::detail {

/// No step or link costs less than this.
[[nodiscard]] double least_step_cost(Model& model, const OwnRule* own_rule);

/// A lower bound on the cost that is still to come, from a cell at a tick. It starts as the way
/// across open ground, and can be sharpened twice: by the cost of each leg with no cell busy, and
/// then by the ticks that must pass.
///
/// That last part is a Lagrangian relaxation. No tick costs less than some *rate*, and no route is
/// in a cell before its soonest arrival there. So the rest of a route, plus the rate for each tick
/// so far, costs at least
///
///     bound(cell) = max(timeless(cell) + rate x soonest(cell), min(step - rate + bound(next)))
///
/// which one backward search finds. The highest rate suits a long wait. A short one may be filled
/// with more steps that are cheaper, and then suits a lower rate, which cutting planes find.
class TimeBound {
 public:
  explicit TimeBound(Model& model) : model_(model) {}

  /// No route ends before `least_end`.
  void begin(const TimedTask& task, Tick least_end);
  /// Takes the labels of a search back from the end of a leg, which went as far as `radius`.
  void take_field(std::size_t leg, CellLabels& labels, double radius);
  /// Takes the labels of a search by time, which reached a goal at the tick `end`.
  void take_soonest(const IntervalLabels& labels, Tick end);
  /// After that: begins the search at another rate, unless none promises more.
  [[nodiscard]] bool begin_rate();
  [[nodiscard]] Progress advance_rate(Budget& budget);

  /// Its length is what the steps cost at least, on any route that costs no more than the bound.
  [[nodiscard]] Outlay at(std::uint32_t leg, Cell cell, Tick tick) const;

 private:
  struct LegBound {
    [[nodiscard]] double to_end(Cell cell) const;

    Heuristic open_ground{};
    Rect bounds{};
    Buffer<double> costs{};  ///< Of those cells.
    double radius = 0;       ///< What any other cell costs at least.
    double after = 0;        ///< For the later legs.
  };
  struct Node {
    double cost;
    double slope;  ///< By how much that grows with the rate.
    Cell cell;
    std::uint32_t leg;
  };
  struct Rated {
    double rate = 0;
    LegCells<double> costs{};
    double elsewhere = kInfinity;  ///< The search stopped here, so no higher cost is known.
    std::optional<Node> at_start{};
  };

  /// Were no cell busy.
  [[nodiscard]] double timeless(std::uint32_t leg, Cell cell) const {
    return legs_[leg].to_end(cell) + legs_[leg].after;
  }
  void sum_legs();
  [[nodiscard]] std::optional<double> next_rate() const;
  /// Of the search under way. No route is there before `least`.
  void reach(Node node, Tick least);
  void expand(const Node& node);

  Model& model_;
  TimedTask task_;
  std::vector<LegBound> legs_;
  double top_rate_ = 0;
  Tick least_end_ = 0;
  LegCells<Tick> soonest_;  ///< Or `least_end_`, if that is sooner.
  std::vector<Rated> rates_;
  StepGraph back_;
  Frontier<Node, RealBuckets> frontier_;
};

}  // namespace wayfield::detail
