#include <cmath>

#include "io/answers/legs.hpp"
#include "wayfield/measures.hpp"

namespace wayfield {
namespace {

std::vector<Pose> poses_along(std::span<const Cell> corners, std::span<const io::Leg> legs,
                              const Frame& frame) {
  std::vector<Pose> along;
  along.reserve(corners.size());
  double yaw = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (i < legs.size() && legs[i].kind != io::Leg::Kind::link && legs[i].beyond != legs[i].from) {
      // From the step, not from two centres in the frame, whose rounding would bend a straight
      // line.
      const Point from = frame.centre_in_cells(legs[i].from);
      const Point to = frame.centre_in_cells(legs[i].beyond);
      const Point step =
          Frame{.column = frame.column, .row = frame.row}.at({to.x - from.x, to.y - from.y});
      yaw = std::atan2(step.y, step.x);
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
  return poses_along(io::corners_of(route), io::legs_of(route, map), io::frame_of(map));
}

}  // namespace wayfield
