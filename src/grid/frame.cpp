#include <algorithm>
#include <cmath>

#include "grid/border.hpp"
#include "wayfield/map.hpp"

namespace wayfield {
namespace {

bool is_between_edges(double position, std::int32_t count) {
  return count > 0 && position >= -detail::kOnBorder && position <= count + detail::kOnBorder;
}

/// The column or the row at a position.
std::int32_t index_at(double position, std::int32_t count) {
  constexpr double kFar = 1 << 30;
  if (std::isnan(position)) return -1;
  const double index = std::floor(position + detail::kOnBorder);
  return std::int32_t(is_between_edges(position, count) ? std::clamp(index, 0.0, count - 1.0)
                                                        : std::clamp(index, -kFar, kFar));
}

/// `square` would hold the point if nothing were shoved, so the answer is within one of it.
Cell nearest_hexagon(const Frame& frame, Point at, Cell square) {
  const Point pitch{centre_of(frame.hex, {2, 0}).x - centre_of(frame.hex, {0, 0}).x,
                    centre_of(frame.hex, {0, 2}).y - centre_of(frame.hex, {0, 0}).y};
  // The notches between the outermost hexagons count as part of the map.
  const Rect cells(0, 0, frame.width, frame.height);
  const bool inside = cells.contains(square);
  Cell nearest = square;
  double least = kInfinity;
  for (std::int32_t y = square.y - 1; y <= square.y + 1; ++y) {
    for (std::int32_t x = square.x - 1; x <= square.x + 1; ++x) {
      const Point centre = frame.centre_in_cells({x, y});
      const double gap = std::hypot((at.x - centre.x) * pitch.x, (at.y - centre.y) * pitch.y);
      if (!(gap < least + detail::kOnBorder) || (inside && !cells.contains({x, y}))) continue;
      least = std::min(least, gap);
      nearest = {x, y};
    }
  }
  return nearest;
}

}  // namespace

Cell Frame::cell_at(Point point) const {
  const Point position = in_cells(point);
  const Cell square{index_at(position.x, width), index_at(position.y, height)};
  const bool is_finite = std::isfinite(position.x + position.y);
  return hex != Hex::none && is_finite ? nearest_hexagon(*this, position, square) : square;
}

}  // namespace wayfield
