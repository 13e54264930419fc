#include "draw/vehicle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/answers/drives.hpp"

namespace wayfield {
namespace draw {
namespace {

/// The footprint; or without one, a polygon that looks like the disc of any `radius`.
Polyline body_of(const Rules& rules) {
  constexpr int kSides = 32;
  Polyline corners = rules.footprint;
  for (int i = 0; i < kSides && rules.footprint.empty() && rules.radius > 0; ++i) {
    corners.push_back(facing_of({.heading = 360.0 * i / kSides}) * rules.radius);
  }
  return corners;
}

/// How far the footprint reaches from the point that follows the path, in cells.
double reach_of_footprint(MapView map) {
  double reach = 0;
  for (const Point corner : body_of(map.rules)) reach = std::max(reach, length_of(corner));
  return reach / map.grid.cell_size().y;
}

}  // namespace

Point facing_of(const CellPose& pose) {
  const double angle = pose.heading * std::numbers::pi / 180;
  return {std::cos(angle), -std::sin(angle)};
}

Polyline footprint_at(MapView map, const CellPose& pose) {
  const Point ahead = facing_of(pose);
  const CellSize size = map.grid.cell_size(int(std::lround(pose.y)));
  Polyline outline;
  for (const Point corner : body_of(map.rules)) {
    const Point by = ahead * corner.x - turned(ahead) * corner.y;
    outline.push_back({pose.x + by.x / size.x, pose.y + by.y / size.y});
  }
  if (!outline.empty()) outline.push_back(Point(outline.front()));
  return outline;
}

std::vector<CellPose> poses_to_show(MapView map, const Route& route) {
  constexpr double kMostShown = 80;
  const double reach = reach_of_footprint(map);
  // This is about how far the furthest corner moves, so a turn gets more than a straight does.
  const auto sweep = [&](const CellPose& from, const CellPose& to) {
    return std::hypot(to.x - from.x, to.y - from.y) + reach * io::turn_between(from, to);
  };
  const double apart = std::max(1.2 * reach, double(route.path.size()) / kMostShown);
  std::vector<CellPose> shown;
  if (!route.poses.empty()) shown.push_back(route.poses.front());
  for (const auto& [poses, reverse] : io::drives_of(route)) {
    std::vector<double> swept{0};
    for (std::size_t i = 1; i < poses.size(); ++i) {
      swept.push_back(swept.back() + sweep(poses[i - 1], poses[i]));
    }
    const int parts = int(std::lround(swept.back() / apart));
    for (int part = 1; part < parts; ++part) {
      const auto at = std::ranges::lower_bound(swept, swept.back() * part / parts);
      shown.push_back(poses[at - swept.begin()]);
    }
    shown.push_back(poses.back());
  }
  shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
  return shown;
}

}  // namespace draw

std::vector<std::vector<Point>> footprints_of(MapView map, const Route& route) {
  std::vector<Polyline> outlines;
  if (draw::body_of(map.rules).empty()) return outlines;
  for (const CellPose& pose : draw::poses_to_show(map, route)) {
    outlines.push_back(draw::footprint_at(map, pose));
  }
  return outlines;
}

}  // namespace wayfield
