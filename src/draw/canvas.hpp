#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "draw/colour.hpp"
#include "draw/geometry.hpp"

namespace wayfield::draw {

/// How a line is drawn: with smooth edges and round ends. Lengths are in pixels.
struct Nib {
  double width = 1;
  Colour colour = kInk;
  double halo = 0;  ///< The width of the white edge on each side.
  double dash = 0;
  double gap = 0;  ///< Between dashes; 0 for a solid line.
  double opacity = 1;
};

/// Pixels to draw on. The top-left one's centre is 0.5,0.5. Whatever falls outside is left out.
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

  /// A line of one point is a dot.
  void stroke(std::span<const Polyline> lines, const Nib& nib);
  void stroke(const Polyline& line, const Nib& nib) { stroke({&line, 1}, nib); }

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const {
    return 3 * (static_cast<std::size_t>(y) * width_ + x);
  }

  int width_;
  int height_;
  std::vector<std::uint8_t> bytes_;
};

/// Gathers the lines of one nib, so that they are no darker where they overlap, and no halo covers
/// another line.
class Stencil {
 public:
  /// What falls outside the area is left out.
  Stencil(Rect area, const Nib& nib) : area_(area), nib_(nib) {}

  [[nodiscard]] const Nib& nib() const { return nib_; }
  [[nodiscard]] bool empty() const { return depths_.empty(); }

  /// This one is solid, whatever the nib.
  void add(Point from, Point to);
  void add(const Polyline& line);
  void paint(Canvas& canvas) const;

 private:
  /// The pixels that a line between these points may touch.
  [[nodiscard]] Rect around(Point from, Point to) const;

  Rect area_;
  Nib nib_;
  std::vector<float> depths_;  ///< How far each pixel lies inside the halo's outer edge.
};

}  // namespace wayfield::draw
