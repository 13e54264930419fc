#pragma once

#include "grid/cube.hpp"
#include "grid/grid_data.hpp"

namespace wayfield::detail {

/// A grid's fences and one-way cells, as an agent's body meets them.
class Barriers {
 public:
  /// Brings it up to date for the places of `area`. The grid outlives it. The last row of a floor
  /// lies beside the first of the next only in memory. Steps know that from `MoveMasks`, but
  /// straight legs need a fence along those `seams`.
  void mend(const GridData& grid, int agent_size, bool seams, Rect area);

  /// What any cell under the body bars, at a place or an image of one. Off the map it is nothing.
  [[nodiscard]] Sides at(Cell place) const {
    place = grid_->wrapped(place);
    if (!grid_->shape.contains(place)) return 0;
    if (seams_) return grid_->sides_at(place) | seams_at(place.y);
    return of_body_.empty() ? grid_->sides_at(place) : of_body_[grid_->shape.id(place)];
  }
  /// The places where that is something.
  [[nodiscard]] const BitPlane& marked() const { return marked_; }

  /// Whether it is something within a step of a place, across a wrapped edge too.
  [[nodiscard]] bool near(Cell place) const {
    Sides any = 0;
    for_each_cell({place.x - 1, place.y - 1, 3, 3}, [&](Cell other) { any |= at(other); });
    return any != 0;
  }

  /// Whether one-way cells at its ends let a step go by an offset.
  [[nodiscard]] bool face(Cell from, Cell by) const {
    return ((at(from) | at(from + by)) & heading_bits(grid_->way(from, by))) == 0;
  }

  /// Whether they allow one of the first 32 moves, which walls alone would. `stands(offset)` is as
  /// for `walls_allow`.
  [[nodiscard]] bool allow(Cell from, Move move, CutCorners corners, const auto& stands) const {
    const Cell by = kMoves[move];
    if (!face(from, by)) return false;
    const auto fenced = [&](Cell one, Cell other) {
      return holds(at(from + one), move_by(other - one));
    };
    if (crosses_cells(move)) return let_cross(from, move);
    if (!is_diagonal(move) || grid_->hexagons()) return !fenced({}, by);
    // A diagonal has a way round by each side cell, and never passes between two fences.
    int fences = 0;
    int shut = 0;
    for (const Cell side : cells_beside(move)) {
      const bool fence = fenced({}, side) || fenced(side, by);
      fences += int(fence);
      shut += int(fence || stands(side) == 0);
    }
    return fences < 2 && shut <= int(corners);
  }
  /// Those of some moves from a voxel that they allow, where walls alone would. `open` has the
  /// cells around it. Backward, each step is from the move's end.
  [[nodiscard]] Cube allow_flights(Voxel from, Cube moves, Cube open, CutCorners corners,
                                   bool backward) const;

 private:
  [[nodiscard]] Sides seams_at(int row) const;
  [[nodiscard]] bool let_cross(Cell from, Move move) const;

  const GridData* grid_ = nullptr;
  Buffer<Sides> of_body_;  ///< Empty for a body of one cell.
  BitPlane marked_;
  bool seams_ = false;
};

/// Whether walls, fences and one-way cells allow one of the first 32 moves. `stands(cell)` is asked
/// about cells and images, and `barriers` may be null. Backward, the step is from the move's end.
[[nodiscard]] bool ground_allows(const Barriers* barriers, Cell from, Move move, bool backward,
                                 CutCorners corners, const auto& stands) {
  const Cell start = backward ? moved(from, move) : from;
  const Move step = backward ? opposite(move) : move;
  const auto stands_by = [&](Cell by) { return Word{stands(start + by)}; };
  return walls_allow(step, corners, stands_by) != 0 &&
         (barriers == nullptr || barriers->allow(start, step, corners, stands_by));
}

}  // namespace wayfield::detail
