#pragma once

#include <algorithm>

#include "draw/geometry.hpp"
#include "wayfield/grid.hpp"

namespace wayfield::draw {

struct Manner {
  bool rows_rise = false;  ///< Row 0 is at the bottom. The cells are squares.
  bool landscape = false;  ///< The cells are samples of real ground, so they blend while they can.
};

/// Which cells a picture shows, and at which pixels. A cell is a whole number of pixels wide, or a
/// pixel a whole number of cells, so that walls stay sharp and even.
class View {
 public:
  /// About as large as the room, in pixels. Where the grid would have to shrink and `subject` is a
  /// small part of it, the view closes in on that.
  View(const Grid& grid, Rect subject, Point room, Manner manner = {});
  /// The whole grid, with so many pixels to each of its units of length.
  View(const Grid& grid, double pixels_to_a_unit);
  /// The whole grid for a terminal, where a pixel stands for a block of cells.
  View(const Grid& grid, Cell block);

  [[nodiscard]] Rect area() const { return area_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Pixels to a column, and to a row.
  [[nodiscard]] Point scale() const { return scale_; }
  [[nodiscard]] double cell_pixels() const { return std::min(scale_.x, scale_.y); }
  /// Whether cells are large enough to be seen one by one.
  [[nodiscard]] bool shows_cells() const { return cell_pixels() >= (manner_.landscape ? 36 : 9); }
  /// Whether they are drawn as hexagons. The smallest hexagons are drawn as rectangles.
  [[nodiscard]] bool shows_hexagons() const { return hex_ != Hex::none && cell_pixels() >= 2; }
  /// Whether cells of a few pixels may run into each other.
  [[nodiscard]] bool blends_cells() const { return blends_; }
  /// Of a pixel's cells, only every so many columns and rows need be read.
  [[nodiscard]] Cell stride() const { return stride_; }

  /// Between points as `centre_of` counts them, and pixels.
  [[nodiscard]] Point pixel_at(Point point) const;
  [[nodiscard]] Point point_at(Point pixel) const;
  [[nodiscard]] Point centre(Cell cell) const { return pixel_at(centre_of(hex_, cell)); }
  /// A direction among the cells as it points in the picture, or the reverse.
  [[nodiscard]] Point way(Point way) const { return {way.x, manner_.rows_rise ? -way.y : way.y}; }

  /// For a hexagon, this is the box around it.
  [[nodiscard]] Rect pixels_of(Cell cell) const;
  /// Empty only in the notches along an edge of hexagons.
  [[nodiscard]] Rect cells_of(int x, int y) const;

 private:
  void stretch(const Grid& grid);
  void measure();

  Hex hex_;
  Manner manner_{};
  Rect area_;
  Point scale_;
  Cell stride_{1, 1};
  bool blends_ = false;
  Point origin_{};  ///< The point at the top left corner.
  Point unit_{};    ///< Pixels to a cell size.
  int width_ = 0;
  int height_ = 0;
};

/// The nearest scale at which a cell is a whole number of pixels, or a pixel of cells, and that is
/// not absurdly large.
[[nodiscard]] double even_scale(double pixels_to_a_cell);

/// How tall the grid's rows are for the width of its columns, within what a picture can show.
[[nodiscard]] double cell_aspect(const Grid& grid);

}  // namespace wayfield::draw
