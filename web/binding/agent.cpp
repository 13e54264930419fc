#include "agent.hpp"

#include <cmath>

#include "base/access.hpp"
#include "grid/grid_data.hpp"
#include "lattice/motions.hpp"
#include "lattice/move_table.hpp"
#include "lattice/voxel_moves.hpp"
#include "wayfield/fleet_files.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::web {
namespace {

/// In degrees, as short as the engine still takes them for its own.
std::vector<double> headings_on(MapView map) {
  const bool flies = detail::VoxelMoves(*detail::Access::inside(map.grid), map.rules).axes != 0;
  std::vector<double> all;
  if (map.rules.turn_radius) {
    for (detail::Heading heading = 0; heading < detail::kPoseHeadings; ++heading) {
      all.push_back(detail::degrees_of(detail::angle_of_heading(heading)));
    }
  } else if (map.rules.moves != kAnyAngle && !flies) {
    const detail::MoveTable moves(*detail::Access::inside(map.grid), map.rules);
    for (detail::Heading heading = 0; heading < moves.headings; ++heading) {
      all.push_back(moves.degrees(heading));
    }
  }
  for (double& degrees : all) degrees = std::round(degrees * 100) / 100;
  std::ranges::sort(all);
  return all;
}

}  // namespace

val describe_agent(MapView map) {
  const Route parked{.poses = {CellPose{}}};
  val agent = val::object();
  agent.set("headings", val::array(headings_on(map)));
  const auto outlines = footprints_of(map, map.rules.turn_radius ? parked : Route{});
  agent.set("outline", from_points(outlines.empty() ? std::span<const Point>() : outlines[0]));
  agent.set("fleetMoves", std::to_string(fleet_moves(map)));
  return agent;
}

}  // namespace wayfield::web
