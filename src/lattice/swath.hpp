#pragma once

// Which cells a body meets as it follows a piece of path. Every point of it then moves on a line or
// an arc, so this is worked out exactly, and not from samples.

#include <optional>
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
  /// For the side of a cell that faces east, south, west or north, as `way` does: whether the body
  /// ever lies across it, or that point touches it while it travels partly that way.
  [[nodiscard]] bool crosses(Cell cell, Cell way) const;
  /// Whether that point travels partly that way while it is inside the cell.
  [[nodiscard]] bool travels(Cell cell, Cell way) const;

 private:
  struct Track;
  /// The way that a point of the body goes; or `relative`, a point of the map as the body sees it.
  [[nodiscard]] Track track_of(Vec point, bool relative) const;
  /// The part of the path that leads partly in a direction.
  [[nodiscard]] std::optional<Track> track_toward(Cell way) const;
  /// These take the corners of a body at the start. One is for a square.
  [[nodiscard]] bool overlaps(std::span<const Vec> corners, double padding, Vec middle,
                              double half_side) const;
  /// The other is for a polygon or a line, and tells whether their outlines ever touch.
  [[nodiscard]] bool reaches(std::span<const Vec> corners, double padding,
                             std::span<const Vec> other) const;

  PathPiece piece_;
  Vec centre_;                ///< Of a turn.
  Vec change_;                ///< The `facing` of a turn's angle, or the offset of a straight line.
  std::vector<Vec> corners_;  ///< At the start.
  double padding_;
  double reach_;
  Rect bounds_;
};

}  // namespace wayfield::detail
