#pragma once

// Which cells a body meets as it follows a piece of path. Every point of it then moves on a line or
// an arc, so this is worked out exactly, and not from samples.

#include <span>
#include <vector>

#include "lattice/path_piece.hpp"

namespace wayfield::detail {

/// A vehicle's shape, in cells.
struct Outline {
  /// From a footprint and a radius that pads it, in units of which a cell has so many.
  Outline(std::span<const Point> footprint, double radius, double cell_size);

  /// Whether the corners are those of a polygon that neither crosses nor touches itself.
  [[nodiscard]] bool is_simple() const;

  /// As they lie when it faces east. None repeats the one before. A point or a disc has just one.
  std::vector<Vec> corners;
  double padding;
  double reach = 0;  ///< From the point that follows the path.
};

class Swath {
 public:
  Swath(const Outline& outline, const PathPiece& piece);

  /// Holds every cell that it `meets`.
  [[nodiscard]] Rect bounds() const { return bounds_; }
  /// Whether at any moment the body overlaps the cell, or the point that follows the path even
  /// touches it.
  [[nodiscard]] bool meets(Cell cell) const;

 private:
  struct Track;
  /// The way that a point of the body goes; or `relative`, a point of the map as the body sees it.
  [[nodiscard]] Track track_of(Vec point, bool relative) const;
  [[nodiscard]] bool overlaps(std::span<const Vec> corners, double padding, Vec middle,
                              double half_side) const;

  PathPiece piece_;
  Vec centre_;                ///< Of a turn.
  Vec change_;                ///< The `facing` of a turn's angle, or the offset of a straight line.
  std::vector<Vec> corners_;  ///< At the start.
  double padding_;
  double reach_;
  Rect bounds_;
};

}  // namespace wayfield::detail
