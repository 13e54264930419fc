#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "draw/colour.hpp"
#include "wayfield/cell.hpp"

namespace wayfield::draw {

/// Points in pixels, joined in order. The top-left pixel's centre is 0.5,0.5. One point is a dot.
using Line = std::vector<Point>;

/// Pixels to draw on. Whatever falls outside is left out.
class Canvas {
 public:
  Canvas(int width, int height, Colour colour);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Red, green and blue for each pixel, row by row.
  [[nodiscard]] std::vector<std::uint8_t> bytes() && { return std::move(bytes_); }
  /// The pixel must be inside.
  [[nodiscard]] Colour at(int x, int y) const;

  void blend(int x, int y, Colour colour, double opacity = 1);
  void fill(Rect area, Colour colour, double opacity = 1);
  void paste(const Canvas& other, int left, int top);

  /// With smooth edges and round ends. Where the lines overlap, they are no darker.
  void stroke(std::span<const Line> lines, double width, Colour colour);
  void stroke(const Line& line, double width, Colour colour) { stroke({&line, 1}, width, colour); }

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const {
    return 3 * (static_cast<std::size_t>(y) * width_ + x);
  }

  int width_;
  int height_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace wayfield::draw
