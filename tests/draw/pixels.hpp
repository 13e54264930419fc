#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "draw/colour.hpp"
#include "wayfield/cell.hpp"

namespace wayfield::testing {

[[nodiscard]] bool alike(draw::Colour a, draw::Colour b);

/// The pixel at a point, as `centre_of` counts.
[[nodiscard]] draw::Colour colour_at(const Picture& picture, Point point);
/// How many pixels of a box have the colour.
[[nodiscard]] int count_in(const Picture& picture, draw::Colour colour, Point low, Point high);

/// A PNG file read back, with its panels found by their frames.
class Pixels {
 public:
  /// The panels show so many columns and rows of cells.
  Pixels(const std::string& file, Cell cells);

  [[nodiscard]] const std::vector<Rect>& panels() const { return panels_; }
  [[nodiscard]] draw::Colour pixel(int x, int y) const;
  /// At a position in cells: 0.5,0.5 is the first cell's centre.
  [[nodiscard]] draw::Colour at(double x, double y, int panel = 0) const;
  /// A cell's own colour: clear of its label, its edges, a mark and a straight route.
  [[nodiscard]] draw::Colour of(Cell cell, int panel = 0) const;
  [[nodiscard]] int count(draw::Colour colour, Rect area) const;
  [[nodiscard]] Rect whole() const { return {0, 0, width_, height_}; }

 private:
  Cell cells_;
  int width_ = 0;
  int height_ = 0;
  std::vector<std::uint8_t> bytes_;
  std::vector<Rect> panels_;
};

}  // namespace wayfield::testing
