#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/answers/stretches.hpp"
#include "io/places/yaws.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/places.hpp"

namespace wayfield {
namespace {

/// From the step, not from two points in the frame, whose rounding would bend a straight line.
double yaw_between(Point from, Point to, const Frame& frame) {
  const Point step =
      Frame{.column = frame.column, .row = frame.row}.at({to.x - from.x, to.y - from.y});
  return std::atan2(step.y, step.x);
}

constexpr double kRadiansInDegree = std::numbers::pi / 180;

/// A step of one cell size as the map is drawn. It is exact along a row or a column, where the sine
/// and the cosine of radians are not.
Point step_toward(double heading) {
  const auto part = [](double amount) { return std::abs(amount) < 1e-15 ? 0 : amount; };
  const double angle = std::remainder(heading, 360) * kRadiansInDegree;
  return {part(std::cos(angle)), part(-std::sin(angle))};
}

double yaw_in(const Frame& frame, Hex hex, double heading) {
  const Frame drawn = io::drawn_frame(hex);
  const Point step = step_toward(heading);
  return yaw_between({}, {step.x / drawn.column.x, step.y / drawn.row.y}, frame);
}

std::vector<Pose> poses_of_vehicle(const Route& route, MapView map) {
  const Frame frame = io::frame_of(map);
  std::vector<Pose> along;
  along.reserve(route.poses.size());
  for (const CellPose& pose : route.poses) {
    const Point at = frame.at({pose.x + 0.5, pose.y + 0.5});
    along.push_back({at.x, at.y, yaw_in(frame, map.grid.hex(), pose.heading), pose.reverse});
  }
  return along;
}

std::vector<Pose> poses_at_any_angle(const Route& route, MapView map) {
  const Frame frame = io::frame_of(map);
  std::vector<Pose> along;
  along.reserve(route.points.size());
  double yaw = 0;
  for (const auto& [points, after_link] : io::stretches_of(route, map.grid)) {
    const int floor = io::floor_of(points, map.grid);
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (i + 1 < points.size()) yaw = yaw_between(points[i], points[i + 1], frame);
      const Point at =
          frame.at(io::in_plan(map.grid, {points[i].x + 0.5, points[i].y + 0.5}, floor));
      along.push_back({at.x, at.y, yaw, false, floor});
    }
  }
  return along;
}

std::vector<Pose> poses_along(std::span<const Voxel> corners, std::span<const io::Leg> legs,
                              const Frame& frame) {
  std::vector<Pose> along;
  along.reserve(corners.size());
  double yaw = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (i < legs.size() && legs[i].kind != io::Leg::Kind::link && legs[i].beyond != legs[i].from) {
      yaw = yaw_between(frame.centre_in_cells(legs[i].from), frame.centre_in_cells(legs[i].beyond),
                        frame);
    }
    const Point centre = frame.centre({corners[i].x, corners[i].y});
    along.push_back({centre.x, centre.y, yaw, false, corners[i].z});
  }
  return along;
}

}  // namespace

std::vector<Pose> poses(std::span<const Cell> path, const Frame& frame) {
  std::vector<io::Leg> legs;
  legs.reserve(path.size());
  for (std::size_t i = 1; i < path.size(); ++i) legs.push_back({path[i - 1], path[i], path[i]});
  std::vector<Voxel> corners(path.size());
  std::ranges::transform(path, corners.begin(), [](Cell cell) { return Voxel(cell.x, cell.y, 0); });
  return poses_along(corners, legs, frame);
}

std::vector<Pose> poses(const Route& route, MapView map) {
  if (!route.poses.empty()) return poses_of_vehicle(route, map);
  if (!route.points.empty()) return poses_at_any_angle(route, map);
  const Frame frame = io::frame_of(map);
  std::vector<Pose> along =
      poses_along(map.grid.voxels(io::corners_of(route)), io::legs_of(route, map), frame);
  if (along.empty()) return along;
  if (route.start_heading) along.front().yaw = yaw_of(*route.start_heading, map);
  // An agent that waits at its start already faces the way that it will go.
  if (const auto waits = waits_of(route); !waits.empty() && waits[0].time == route.start_time) {
    const auto last = std::min(std::size_t(waits[0].until - waits[0].time), along.size() - 1);
    const double yaw = along[route.start_heading ? 0 : last].yaw;
    for (Pose& pose : std::span(along).first(last)) pose.yaw = yaw;
  }
  if (route.goal_heading) along.back().yaw = yaw_of(*route.goal_heading, map);
  return along;
}

double heading_of(double yaw, MapView map) {
  constexpr double kRoundAngle = 15;    // Squares and hexagons have multiples of it.
  constexpr double kTwoDecimals = 0.3;  // The degrees that a yaw loses by such rounding.
  if (!std::isfinite(yaw)) throw Error(io::concat("the yaw ", yaw, " is no angle"));
  if (std::abs(yaw) > io::kFullTurn) {
    throw Error(io::concat("the yaw ", yaw, " is more than a full turn, so it looks like degrees. ",
                           "Write it in radians, as ", io::rounded_text(yaw * kRadiansInDegree, 5),
                           ", or give degrees with `start_heading` or `goal_heading`"));
  }
  const Frame frame = io::frame_of(map);
  const Frame drawn = io::drawn_frame(map.grid.hex());
  const Point step =
      Frame{.column = frame.column, .row = frame.row}.in_cells({std::cos(yaw), std::sin(yaw)});
  double heading = std::atan2(-step.y * drawn.row.y, step.x * drawn.column.x) / kRadiansInDegree;
  if (const double off = std::remainder(heading, kRoundAngle); std::abs(off) < kTwoDecimals) {
    heading -= off;
  }
  return heading < 0 ? heading + 360 : heading + 0.0;
}

double yaw_of(double heading, MapView map) {
  return yaw_in(io::frame_of(map), map.grid.hex(), heading);
}

Point place_of(const Pose& pose, MapView map) {
  const Point point{pose.x, pose.y};
  if (map.frame != nullptr || (io::is_whole(point.x) && io::is_whole(point.y))) return point;
  const Cell cell = io::drawn_frame(map.grid.hex()).cell_at(point);
  return {1.0 * cell.x, 1.0 * cell.y};
}

CellAndHeading cell_and_heading(const Pose& pose, MapView map) {
  const Frame frame = io::frame_of(map);
  const Locator locator({map.grid, map.rules, &frame, map.systems}, Coords::map);
  const Point point{pose.x, pose.y};
  const auto z = map.grid.is_volume() ? std::optional<double>(pose.floor) : std::nullopt;
  const CellAndHeading rounded{locator.cell(point, z), heading_for_end(pose.yaw, map)};
  if (!map.rules.turn_radius) return rounded;
  Pathfinder finder = Pathfinder::unprepared(map.grid, map.rules);
  return fitted_pose(rounded, locator.offsets({&point, 1})[0], finder).value_or(rounded);
}

}  // namespace wayfield
