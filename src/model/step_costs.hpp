#pragma once

#include <span>

#include "grid/grid_data.hpp"
#include "lattice/move_table.hpp"
#include "model/walk.hpp"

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

/// What a legal step costs: `walking_cost` x charge. It holds until the grid is next edited.
struct StepCosts {
  Shape shape;
  const MoveTable* moves = nullptr;
  LayerView charges;           ///< Absent where every cell is charged alike.
  LayerView heights;           ///< Absent where they change no cost.
  Walk walk = Walk::distance;  ///< `distance` where there are no `heights`.
  double z_scale = 1;
  double scale = 1;       ///< The common charge, and the pace on the level, where those apply.
  double share_left = 0;  ///< Of a step's charge, that which the cell that it leaves makes up.

  /// In a backward search, steps lead from there to here.
  [[nodiscard]] Shares shares(bool backward) const {
    const double here = backward ? 1 - share_left : share_left;
    return {here * scale, (1 - here) * scale};
  }

  /// For one of the first 16 moves.
  [[nodiscard]] double operator()(Cell from, Cell to, Move move) const {
    return move < 8 ? of_length(from, to, moves->lengths_from(from.y)[move])
                    : knight(from, to, move);
  }
  /// For a step that touches only its ends.
  [[nodiscard]] double of_length(Cell from, Cell to, double length) const {
    const CellId left = shape.id(from);
    const CellId entered = shape.id(to);
    const double rise = (heights.at(entered, 0) - heights.at(left, 0)) * z_scale;
    return charged(walking_cost(walk, length, rise),
                   shares(false)(charges.at(left, 1), charges.at(entered, 1)));
  }

  /// On level ground, turns aside. These multiply counts of steps, so no rounding builds up.
  [[nodiscard]] double straight() const { return moves->lengths_from(0)[kEast] * scale; }
  [[nodiscard]] double of(std::span<const Stretch> stretches) const;

 private:
  /// A cliff can overflow Tobler's cost; where cells are free, that is still free.
  static double charged(double walked, double charge) { return charge == 0 ? 0 : walked * charge; }
  [[nodiscard]] double knight(Cell from, Cell to, Move move) const;
};

}  // namespace wayfield::detail
