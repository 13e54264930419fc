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
/// Where the rate is that of a wait, a whole plain of cells may share a bound. The search then also
/// keeps the least length among the ways that meet it, so that the route crosses the plain at once.
class TimeBound {
 public:
  explicit TimeBound(Model& model) : model_(model) {}

  /// No route ends before `least_end`.
  void begin(const TimedTask& task, Tick least_end);
  /// Takes the labels of a search back from the end of a leg, which went as far as `radius`.
  void take_field(std::size_t leg, CellLabels& labels, double radius);
  /// Finds the soonest tick at each cell for an agent that may wait even where it is busy. That
  /// needs one number for a cell, and is exact for doors.
  void begin_soonest();
  [[nodiscard]] Progress advance_soonest(Budget& budget);
  /// Takes the true ticks instead, from a search by time that reached a goal at the tick `end`.
  void take_soonest(const IntervalLabels& labels, Tick end);
  /// No route ends sooner. If it is `kForever`, there is none.
  [[nodiscard]] Tick least_end() const { return least_end_; }
  /// Once the ticks are known: begins the search at another rate, unless none promises more.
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
  struct Visit {
    Tick cost;
    Cell cell;
    std::uint32_t leg;
  };
  struct Node {
    double cost;
    double length;
    double slope;  ///< By how much that grows with the rate.
    Cell cell;
    std::uint32_t leg;
  };
  struct TickBuckets {
    std::uint64_t operator()(Tick tick) const { return std::uint64_t(tick); }
  };
  struct Rated {
    double rate = 0;
    LegCells<Outlay> costs{};
    double elsewhere = kInfinity;  ///< The search stopped here, so no higher cost is known.
    std::optional<Node> at_start{};
  };

  /// Were no cell busy.
  [[nodiscard]] double timeless(std::uint32_t leg, Cell cell) const {
    return legs_[leg].to_end(cell) + legs_[leg].after;
  }
  void sum_legs();
  void visit(Cell cell, std::uint32_t leg, Tick tick);
  [[nodiscard]] std::optional<double> next_rate() const;
  /// Of the search under way. No route is there before `least`.
  void reach(Node node, Tick least);
  void expand(const Node& node);

  Model& model_;
  TimedTask task_;
  std::vector<LegBound> legs_;
  double top_rate_ = 0;
  Tick least_end_ = 0;
  Tick first_wait_ = 0;     ///< The first tick at which a cell is reached only by waiting for it.
  LegCells<Tick> soonest_;  ///< It holds up to `least_end_`.
  std::vector<Rated> rates_;
  StepGraph graph_;  ///< Of the search under way.
  Frontier<Visit, TickBuckets> visits_;
  Frontier<Node, RealBuckets> frontier_;
};

}  // namespace wayfield::detail
