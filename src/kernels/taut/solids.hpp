#pragma once

#include "kernels/taut/frame.hpp"
#include "model/obstacles.hpp"

namespace wayfield::detail {

/// What a disc must keep off: walls, blocked cells and fences, but not the map's edge. Coordinates
/// are a frame's, and may be those of images. It holds until the grid is edited.
class Solids {
 public:
  Solids() = default;
  /// Every fence bars both ways. `obstacles` may be null.
  Solids(Model& model, const Obstacles* obstacles)
      : grid_(&model.grid()), passable_(&model.passable()), obstacles_(obstacles) {}

  [[nodiscard]] bool is_wall(Frame frame, Cell cell) const {
    cell = on_map(frame, cell);
    return grid_->shape.contains(cell) && !is_open(cell);
  }
  /// Whether one stands on a side of a cell.
  [[nodiscard]] bool is_fenced(Frame frame, Cell cell, Cell toward) const {
    if (grid_->fenced_cells == 0) return false;
    cell = on_map(frame, cell);
    return grid_->shape.contains(cell) &&
           holds(grid_->sides_at(cell), move_by(frame.to_map(toward)));
  }

  /// Whether anything touches a point where four cells meet.
  [[nodiscard]] bool touch(Frame frame, Cell corner) const {
    const Cell before = corner - Cell{1, 1};
    return is_wall(frame, corner) || is_wall(frame, before) ||
           is_wall(frame, corner - Cell{1, 0}) || is_wall(frame, corner - Cell{0, 1}) ||
           is_fenced(frame, corner, {-1, 0}) || is_fenced(frame, corner, {0, -1}) ||
           is_fenced(frame, before, {1, 0}) || is_fenced(frame, before, {0, 1});
  }

  /// Whether a disc may have to go round a corner, from its left to below it.
  [[nodiscard]] bool jut_at(Frame frame, Cell corner) const {
    const Cell inner = corner - Cell{1, 0};
    const Cell outer = corner - Cell{0, 1};
    if (!is_wall(frame, outer) && !is_fenced(frame, outer, {-1, 0}) &&
        !is_fenced(frame, outer, {0, 1})) {
      return false;
    }
    for (const Cell image : {inner, corner, corner - Cell{1, 1}}) {
      const Cell cell = on_map(frame, image);
      if (!grid_->shape.contains(cell) || !is_open(cell)) return false;
    }
    return !is_fenced(frame, inner, {0, -1}) && !is_fenced(frame, inner, {1, 0});
  }

 private:
  [[nodiscard]] Cell on_map(Frame frame, Cell cell) const {
    return grid_->wrapped(frame.cell_to_map(cell));
  }
  [[nodiscard]] bool is_open(Cell cell) const {
    return passable_->test(cell) && (obstacles_ == nullptr || !obstacles_->walls().contains(cell));
  }

  const GridData* grid_ = nullptr;
  const BitPlane* passable_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
};

}  // namespace wayfield::detail
