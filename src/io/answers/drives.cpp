#include "io/answers/drives.hpp"

#include <cmath>
#include <numbers>

namespace wayfield::io {

std::vector<Drive> drives_of(const Route& route) {
  const std::span<const CellPose> poses = route.poses;
  std::vector<Drive> drives;
  std::size_t first = 0;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (i + 1 < poses.size() && poses[i].reverse == poses[first].reverse) continue;
    drives.push_back({poses.subspan(first, i + 1 - first), poses[first].reverse});
    first = i;
  }
  return drives;
}

std::vector<Point> curve_of(std::span<const CellPose> poses) {
  std::vector<Point> points;
  for (const CellPose& pose : poses) {
    const Point at{pose.x, pose.y};
    if (points.empty() || points.back() != at) points.push_back(at);
  }
  return points;
}

double turn_between(const CellPose& from, const CellPose& to) {
  return std::abs(std::remainder(to.heading - from.heading, 360)) * std::numbers::pi / 180;
}

double arc_over_chord(const CellPose& from, const CellPose& to) {
  const double half = turn_between(from, to) / 2;
  return half > 0 ? half / std::sin(half) : 1;
}

}  // namespace wayfield::io
