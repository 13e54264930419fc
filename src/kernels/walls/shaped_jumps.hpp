#pragma once

#include <vector>

#include "kernels/walls/canonical.hpp"
#include "kernels/walls/ray_stops.hpp"
#include "kernels/walls/shaped_walls.hpp"
#include "kernels/walls/step_ticks.hpp"
#include "search/heuristic.hpp"

namespace wayfield::detail {

/// One jump point search's view of a model that is more than walls on squares: what its steps cost,
/// and which to take from a special cell. Jumps across areas of one charge are those of Carlson,
/// Moghadam, Harabor, Stuckey and Ebrahimi, "Optimal Pathfinding on Weighted Grid Maps" (2023).
class ShapedJumps {
 public:
  /// A single step from a special cell.
  struct Exit {
    Edge edge;
    Ticks ticks;
    Move came;  ///< As the place that it reaches numbers it.
    bool far;
  };

  explicit ShapedJumps(Model& model);

  /// False if cheap cells leave so weak an estimate that another kernel would be quicker.
  [[nodiscard]] bool begin(const Task& task);

  [[nodiscard]] const ShapedWalls& tables() const { return *tables_; }
  [[nodiscard]] const StepTicks& ticks() const { return ticks_; }
  /// Null if the query blocks no cell.
  [[nodiscard]] const RayStops* stops() const { return obstacles_ == nullptr ? nullptr : &stops_; }
  [[nodiscard]] bool beside_obstacle(Cell cell) const {
    return obstacles_ != nullptr && obstacles_->nearby().contains(cell);
  }

  [[nodiscard]] Ticks estimate(Cell cell) const {
    const std::int64_t common =
        plain_metric_ ? whole_metric_.by_steps(std::int64_t{std::abs(cell.x - goal_.x)},
                                               std::int64_t{std::abs(cell.y - goal_.y)})
                      : std::int64_t(heuristic_.on_the_level(cell));
    if (savings_ == 0) return Ticks(common);
    return Ticks(std::max(std::int64_t(double(common) * least_share_), common - savings_));
  }

  /// The prices of steps among cells that are charged as this one is, until the next call.
  [[nodiscard]] const StepTicks::ByMove& prices_at(Cell cell) {
    const double charge = charges_.at(shape_.id(cell), ticks_.common_charge);
    if (charge == ticks_.common_charge) return ticks_.common();
    for (Move move = 0; move < 8; ++move) prices_[move] = ticks_.at_charge(move, charge);
    return prices_;
  }

  /// For a special cell, fills `exits`, and returns the moves along which to jump.
  [[nodiscard]] MoveSet leave(Cell cell, Move came, std::vector<Exit>& exits);

  /// Whether the ticks that stand for length are too few to have hidden a way cheaper than this.
  [[nodiscard]] bool vouches_for(Ticks cost) const {
    return !ticks_.nearly_free || tables_->cheap.cells * kStraightTicks <= double(cost);
  }

 private:
  void catch_up();
  [[nodiscard]] MoveSet legal_at(Cell cell) const;
  [[nodiscard]] Ticks price(Cell from, Cell to, Move move) const;
  /// Those of some moves for which the cell before has no better way round this one.
  [[nodiscard]] MoveSet not_bypassed(Cell cell, Move came, MoveSet moves) const;
  /// The same for all moves, where no wall is near. Along the edge of a patch the same few
  /// neighbourhoods recur, so the answers are kept.
  [[nodiscard]] MoveSet not_bypassed_in_the_open(Cell cell, Move came);

  struct Known {
    double own = -1;
    double other = 0;
    std::uint16_t case_number = 0;  ///< Which neighbours have the other charge, and how it came.
    std::uint8_t moves = 0;
  };

  Model& model_;
  Shape shape_;
  const Successors& successors_;
  MoveSet allowed_;
  MoveSet sweeping_;
  Derived<ShapedWalls>& shared_tables_;
  const ShapedWalls* tables_ = nullptr;
  const std::uint8_t* masks_ = nullptr;
  const Barriers* barriers_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
  bool backward_ = false;
  FarSteps far_;
  RayStops stops_;
  LayerView charges_;
  Shares shares_;
  StepTicks ticks_;
  std::vector<Known> known_;
  StepTicks::ByMove prices_{};
  Heuristic heuristic_;  ///< In ticks, were no cell cheaper than the common charge.
  /// The same in whole numbers, which are quicker, on squares with no links and no wrapping.
  MetricOf<std::int64_t> whole_metric_;
  bool plain_metric_ = false;
  Cell goal_;
  double least_share_ = 1;    ///< Of that charge, that any cell has.
  std::int64_t savings_ = 0;  ///< In ticks, were a way to cross every cheap cell.
};

}  // namespace wayfield::detail
