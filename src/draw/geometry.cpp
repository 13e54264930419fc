#include "draw/geometry.hpp"

#include <algorithm>
#include <array>

namespace wayfield::draw {

Box box_of(Hex hex, Rect cells) {
  const Point first{static_cast<double>(cells.x), static_cast<double>(cells.y)};
  const Point last = first + Point{cells.width - 1.0, cells.height - 1.0};
  if (shoves_rows(hex)) {
    return {{first.x - 0.5, first.y * kHexRows - kHexRadius},
            {last.x + 1, last.y * kHexRows + kHexRadius}};
  }
  if (shoves_columns(hex)) {
    return {{first.x * kHexRows - kHexRadius, first.y - 0.5},
            {last.x * kHexRows + kHexRadius, last.y + 1}};
  }
  return {first - Point{0.5, 0.5}, last + Point{0.5, 0.5}};
}

Cell hexagon_at(Hex hex, Point point) {
  const bool rows = shoves_rows(hex);
  const auto nearest_in = [&](int line) {
    const double shove = is_shoved(hex, {line, line}) ? 0.5 : 0;
    const auto along = static_cast<int>(std::floor((rows ? point.x : point.y) - shove + 0.5));
    return rows ? Cell{along, line} : Cell{line, along};
  };
  const auto line = static_cast<int>(std::floor((rows ? point.y : point.x) / kHexRows));
  const Cell one = nearest_in(line);
  const Cell other = nearest_in(line + 1);
  return length_of(centre_of(hex, one) - point) <= length_of(centre_of(hex, other) - point) ? one
                                                                                            : other;
}

Point span_of(Hex hex, Cell cell, Cell offset) {
  // Only the parity matters, and near the origin a straight step has no rounding error.
  const Cell from{cell.x & 1, cell.y & 1};
  return centre_of(hex, {from.x + offset.x, from.y + offset.y}) - centre_of(hex, from);
}

std::span<const Cell> sides_of(Hex hex, Cell cell) {
  // A hexagon has a square's four, and two of its diagonals: those toward which it is shoved.
  using Six = std::array<Cell, 6>;
  static constexpr Six kEast{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}, {1, 1}}};
  static constexpr Six kWest{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {-1, -1}, {-1, 1}}};
  static constexpr Six kSouth{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {-1, 1}, {1, 1}}};
  static constexpr Six kNorth{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}};
  if (hex == Hex::none) return std::span(kEast).first(4);
  if (shoves_rows(hex)) return is_shoved(hex, cell) ? kEast : kWest;
  return is_shoved(hex, cell) ? kSouth : kNorth;
}

Cell offset_of(OneWay direction) {
  constexpr std::array<Cell, 5> kOffsets{{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  return kOffsets.at(static_cast<std::size_t>(direction));
}

Polyline arc_between(Point from, Point to, Box box) {
  constexpr int kPieces = 24;
  const double length = length_of(to - from);
  if (length == 0) return {from, to};
  Point outward = turned(to - from) * (1 / length);
  // One that passes through the middle bends up, or else left.
  const Point toward = (box.low + box.high - from - to) * 0.5 - Point{1e-6, 1e-4};
  if (dot(outward, toward) < 0) outward = outward * -1;
  const Point size = box.high - box.low;
  const double bulge = std::min(0.16 * length, 0.35 * std::min(size.x, size.y));
  Polyline line(kPieces + 1, to);
  for (int i = 0; i < kPieces; ++i) {
    const double t = static_cast<double>(i) / kPieces;
    line[i] = from + (to - from) * t + outward * (4 * t * (1 - t) * bulge);
  }
  return line;
}

}  // namespace wayfield::draw
