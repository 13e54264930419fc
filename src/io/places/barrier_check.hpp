#pragma once

// Whether a barrier lies between a place and a cell that snapping might move it to.

#include <cstdint>
#include <span>
#include <vector>

#include "wayfield/map.hpp"

namespace wayfield::io {

/// Each way is straight, from an anchor in one cell to the centre of another.
class BarrierCheck {
 public:
  explicit BarrierCheck(MapView map);

  /// A way may leave a polygon, but not pass through one. From on a line it may go to either side.
  [[nodiscard]] bool crosses_burnt_wall(Cell from, Point anchor, Cell to);
  /// Whether it crosses a fence, or blocked cells apart from those of the barrier that it starts
  /// in.
  [[nodiscard]] bool crosses_other_cells(Cell from, Point anchor, Cell to) const;
  /// Whether it crosses a blocked cell that no burnt line or outline runs through.
  [[nodiscard]] bool crosses_blocked_ground(Cell from, Point anchor, Cell to) const;
  /// Whether a burnt line or outline runs through a cell.
  [[nodiscard]] bool holds_burnt_wall(Cell cell) const;
  /// Whether an anchor is on a burnt line or outline.
  [[nodiscard]] bool is_on_burnt_wall(Cell cell, Point anchor) const;

  [[nodiscard]] bool is_closed(Cell image) const;

 private:
  using Side = BurntWalls::Side;

  [[nodiscard]] Point position(Cell image, Point anchor = {}) const;
  [[nodiscard]] std::size_t band_of(double row) const;
  [[nodiscard]] bool crosses_side(Point from, Point to);
  [[nodiscard]] bool is_only_burnt(Cell image) const;
  [[nodiscard]] bool is_fenced(Cell from, Cell to) const;

  MapView map_;
  Frame cells_;                                  ///< Its coordinates are columns and rows.
  std::vector<std::vector<const Side*>> bands_;  ///< The sides in each band of rows.
  std::vector<Rect> burnt_;                      ///< Row by row, and none overlaps another.
  const Side* last_line_ = nullptr;  ///< It barred a way, and is likely to bar the next.
};

}  // namespace wayfield::io
