#pragma once

#include <span>

#include "grid/grid_data.hpp"
#include "lattice/move_table.hpp"
#include "model/walk_table.hpp"

namespace wayfield::detail {

/// The charge of a step, from those of its ends. Every search prices steps by this.
struct Shares {
  double here = 0;
  double there = 1;

  template <class Charges>
  [[nodiscard]] WAYFIELD_INLINE Charges operator()(Charges at_here, Charges at_there) const {
    return at_here * here + at_there * there;
  }
};

/// What a legal step costs: walk x charge + length x friction. It holds until the grid is next
/// edited.
struct StepCosts {
  Shape shape;
  const MoveTable* moves = nullptr;
  LayerView charges;           ///< Absent where every cell is charged alike.
  LayerView heights;           ///< Absent where they change no cost.
  Walk walk = Walk::distance;  ///< `distance` where there are no `heights`.
  double z_scale = 1;
  double scale = 1;  ///< The common charge, and what a unit of the walk costs, where those apply.
  double share_left = 0;  ///< Of a step's charge, that which the cell that it leaves makes up.
  LayerView friction;     ///< Absent where there is none.
  const WalkTable* table = nullptr;  ///< In place of `walk`, where there are `heights`.

  [[nodiscard]] WalkBound bound() const {
    return table != nullptr ? table->bound() : WalkBound(walk);
  }

  /// In a backward search, steps lead from there to here.
  [[nodiscard]] Shares friction_shares(bool backward) const {
    const double here = backward ? 1 - share_left : share_left;
    return {here, 1 - here};
  }
  [[nodiscard]] Shares shares(bool backward) const {
    const auto [here, there] = friction_shares(backward);
    return {here * scale, there * scale};
  }

  /// For one of the first 32 moves.
  [[nodiscard]] double operator()(Cell from, Cell to, Move move) const {
    if (move < 8) return of_length(from, to, moves->lengths_from(from.y)[move]);
    return is_knight(move) ? in_parts<2>(from, to, move) : in_parts<3>(from, to, move);
  }
  /// For a step that touches only its ends.
  [[nodiscard]] double of_length(Cell from, Cell to, double length) const {
    const double rise = (heights.at(shape.id(to), 0) - heights.at(shape.id(from), 0)) * z_scale;
    return of_slope(from, to, length, rise);
  }
  [[nodiscard]] double of_slope(Cell from, Cell to, double length, double rise) const {
    const CellId left = shape.id(from);
    const CellId entered = shape.id(to);
    const double cost =
        charged(walked(length, rise), shares(false)(charges.at(left, 1), charges.at(entered, 1)));
    if (!friction) return cost;
    return cost + length * friction_shares(false)(friction.at(left, 0), friction.at(entered, 0));
  }

  /// On level ground, turns aside. These multiply counts of steps, so no rounding builds up.
  [[nodiscard]] double straight() const { return moves->lengths_from(0)[kEast] * scale; }
  [[nodiscard]] double of(std::span<const Stretch> stretches) const;

 private:
  /// A cliff can overflow Tobler's cost; where cells are free, that is still free.
  static double charged(double walked, double charge) { return charge == 0 ? 0 : walked * charge; }
  [[nodiscard]] double walked(double length, double rise) const {
    return table != nullptr ? length * table->pace(rise / length)
                            : walking_cost(walk, length, rise);
  }
  /// For a move whose `Crossing` has so many.
  template <int kParts>
  [[nodiscard]] double in_parts(Cell from, Cell to, Move move) const;
};

}  // namespace wayfield::detail
