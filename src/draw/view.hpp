#pragma once

#include <algorithm>

#include "wayfield/grid.hpp"

namespace wayfield::draw {

/// The smallest rectangle that holds both. An empty one holds nothing.
[[nodiscard]] Rect joined(Rect area, Cell cell);

/// Which cells a picture shows, and at which pixels. A cell is a whole number of pixels wide, or a
/// pixel a whole number of cells, so that walls stay sharp and even.
class View {
 public:
  /// About as large as the room, in pixels. Where the grid would have to shrink and `subject` is a
  /// small part of it, the view closes in on that.
  View(const Grid& grid, Rect subject, Point room);

  [[nodiscard]] Rect area() const { return area_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Pixels to a cell, across and down.
  [[nodiscard]] Point scale() const { return scale_; }
  [[nodiscard]] double cell_pixels() const { return std::min(scale_.x, scale_.y); }
  /// Whether cells are large enough to be seen one by one.
  [[nodiscard]] bool shows_cells() const { return cell_pixels() >= 9; }

  /// Between points as `centre_of` counts them, and pixels.
  [[nodiscard]] Point pixel_at(Point point) const;
  [[nodiscard]] Point point_at(Point pixel) const;
  [[nodiscard]] Point centre(Cell cell) const { return pixel_at(centre_of(Hex::none, cell)); }
  /// Neither is ever empty, for a cell or a pixel of the view.
  [[nodiscard]] Rect pixels_of(Cell cell) const;
  [[nodiscard]] Rect cells_of(int x, int y) const;

 private:
  Rect area_;
  Point scale_;
  int width_;
  int height_;
};

/// How tall the grid's cells are for their width, within what a picture can show.
[[nodiscard]] double cell_aspect(const Grid& grid);

}  // namespace wayfield::draw
