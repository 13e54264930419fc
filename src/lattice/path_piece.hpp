#pragma once

// The geometry of a vehicle's path. Places are in cells, and angles are in radians, anticlockwise
// as the map is drawn.

#include <cmath>
#include <numbers>
#include <vector>

#include "lattice/vec.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail {

inline constexpr double kDegree = std::numbers::pi / 180;

[[nodiscard]] inline Vec facing(double angle) { return {std::cos(angle), -std::sin(angle)}; }
[[nodiscard]] inline Vec left_of(Vec way) { return {way.y, -way.x}; }
/// `way` is a `facing`, by whose angle the offset is turned.
[[nodiscard]] inline Vec turned(Vec offset, Vec way) {
  return way * offset.x - left_of(way) * offset.y;
}

/// The length of a path inside one cell.
struct Passing {
  Cell cell;
  double length;
};

/// A straight line, an arc of at most a quarter of a circle, or such a turn on the spot.
struct PathPiece {
  Vec from{};
  double angle = 0;   ///< The way that the vehicle faces there.
  double length = 0;  ///< Below 0 in reverse.
  double turn = 0;

  /// The piece from a pose of a route to the next.
  [[nodiscard]] static PathPiece between(const CellPose& one, const CellPose& next);

  /// Only if it turns.
  [[nodiscard]] Vec centre() const { return from + left_of(facing(angle)) * (length / turn); }
  /// Where the vehicle is after a share of it, from 0 to 1.
  [[nodiscard]] Vec at(double share) const;
  [[nodiscard]] PathPiece part(double begin, double end) const {
    return {at(begin), angle + turn * begin, length * (end - begin), turn * (end - begin)};
  }
  /// Holds every cell that comes within `margin` of it.
  [[nodiscard]] Rect bounds(double margin) const;

  /// Adds the cells that it passes.
  void add_passings(std::vector<Passing>& passings) const;
  /// Adds its poses, but for the one at its end.
  void add_poses(std::vector<CellPose>& poses) const;
};

/// From 0 up to 360.
[[nodiscard]] double degrees_of(double angle);

}  // namespace wayfield::detail
