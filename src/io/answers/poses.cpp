#include <cmath>

#include "io/answers/legs.hpp"
#include "io/answers/stretches.hpp"
#include "wayfield/measures.hpp"

namespace wayfield {
namespace {

/// From the step, not from two points in the frame, whose rounding would bend a straight line.
double yaw_between(Point from, Point to, const Frame& frame) {
  const Point step =
      Frame{.column = frame.column, .row = frame.row}.at({to.x - from.x, to.y - from.y});
  return std::atan2(step.y, step.x);
}

std::vector<Pose> poses_at_any_angle(const Route& route, MapView map) {
  const Frame frame = io::frame_of(map);
  std::vector<Pose> along;
  along.reserve(route.points.size());
  double yaw = 0;
  for (const auto& [points, after_link] : io::stretches_of(route, map.grid)) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (i + 1 < points.size()) yaw = yaw_between(points[i], points[i + 1], frame);
      const Point at = frame.at({points[i].x + 0.5, points[i].y + 0.5});
      along.push_back({at.x, at.y, yaw});
    }
  }
  return along;
}

std::vector<Pose> poses_along(std::span<const Cell> corners, std::span<const io::Leg> legs,
                              const Frame& frame) {
  std::vector<Pose> along;
  along.reserve(corners.size());
  double yaw = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (i < legs.size() && legs[i].kind != io::Leg::Kind::link && legs[i].beyond != legs[i].from) {
      yaw = yaw_between(frame.centre_in_cells(legs[i].from), frame.centre_in_cells(legs[i].beyond),
                        frame);
    }
    const Point centre = frame.centre(corners[i]);
    along.push_back({centre.x, centre.y, yaw});
  }
  return along;
}

}  // namespace

std::vector<Pose> poses(std::span<const Cell> path, const Frame& frame) {
  std::vector<io::Leg> legs;
  legs.reserve(path.size());
  for (std::size_t i = 1; i < path.size(); ++i) legs.push_back({path[i - 1], path[i], path[i]});
  return poses_along(path, legs, frame);
}

std::vector<Pose> poses(const Route& route, MapView map) {
  if (!route.points.empty()) return poses_at_any_angle(route, map);
  return poses_along(io::corners_of(route), io::legs_of(route, map), io::frame_of(map));
}

}  // namespace wayfield
