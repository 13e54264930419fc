#pragma once

#include <array>
#include <span>
#include <vector>

#include "grid/grid_data.hpp"
#include "search/moves.hpp"
#include "search/terrain/walk.hpp"

namespace wayfield::detail {

/// The length of each move, in the map's units.
class StepLengths {
 public:
  using Row = std::array<double, 16>;

  StepLengths(const GridData& grid, const Rules& rules);

  /// For steps that leave a row inside the grid. A step is as long as the step back.
  [[nodiscard]] const Row& from_row(int y) const { return rows_[std::size_t(y) & row_mask_]; }

 private:
  std::vector<Row> rows_;
  std::size_t row_mask_;  ///< 0 where one row serves for all.
};

/// What a legal step costs: `walking_cost` x charge. It holds until the grid is next edited.
struct StepCosts {
  Shape shape;
  const StepLengths* lengths = nullptr;
  LayerView charges;           ///< Absent where every cell is charged alike.
  LayerView heights;           ///< Absent where they change no cost.
  Walk walk = Walk::distance;  ///< `distance` where there are no `heights`.
  double z_scale = 1;
  double scale = 1;  ///< The common charge, and the pace on the level, where those apply.
  bool mean_charge = false;
  double turn_cost = 0;

  /// The step stays inside the grid.
  [[nodiscard]] double operator()(Cell from, Move move) const {
    if (is_knight(move)) return knight(from, move);
    const CellId left = shape.id(from);
    const CellId entered = shape.id(moved(from, move));
    const double rise = (heights.at(entered, 0) - heights.at(left, 0)) * z_scale;
    const double charge =
        mean_charge ? (charges.at(left, 1) + charges.at(entered, 1)) / 2 : charges.at(entered, 1);
    return charged(walking_cost(walk, lengths->from_row(from.y)[move], rise), charge);
  }

  /// The step between `cell` and its neighbour by `move`; a backward search takes it toward `cell`.
  [[nodiscard]] double searched(Cell cell, Move move, bool backward) const {
    return backward ? (*this)(moved(cell, move), opposite(move)) : (*this)(cell, move);
  }

  /// On level ground, turns aside. These multiply counts of steps, so no rounding builds up.
  [[nodiscard]] double straight() const { return lengths->from_row(0)[kEast] * scale; }
  [[nodiscard]] double of(std::span<const Stretch> stretches) const;
  [[nodiscard]] double of(std::span<const Cell> path) const;

 private:
  /// A cliff can overflow Tobler's cost; where cells are free, that is still free.
  [[nodiscard]] double charged(double walked, double charge) const {
    return charge * scale == 0 ? 0 : walked * (charge * scale);
  }
  [[nodiscard]] double knight(Cell from, Move move) const;
};

}  // namespace wayfield::detail
