#pragma once

// A vehicle's route, as it is measured, written and drawn.

#include <span>
#include <vector>

#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield::io {

/// The poses from one change of direction to the next, both included.
struct Drive {
  std::span<const CellPose> poses;
  bool reverse = false;
};

/// There are none unless it is a vehicle's route.
[[nodiscard]] std::vector<Drive> drives_of(const Route& route);

/// The line through some poses. A turn on the spot is one point of it.
[[nodiscard]] std::vector<Point> curve_of(std::span<const CellPose> poses);

/// In radians, from 0 to pi.
[[nodiscard]] double turn_between(const CellPose& from, const CellPose& to);

/// How many times longer than its chord the arc from one pose to the next is.
[[nodiscard]] double arc_over_chord(const CellPose& from, const CellPose& to);

/// As the files and Python mark it: 1 forward, and -1 in reverse.
[[nodiscard]] constexpr int direction_of(bool reverse) { return reverse ? -1 : 1; }

}  // namespace wayfield::io
