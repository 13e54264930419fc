#include "io/inspect/agent_headings.hpp"

#include <algorithm>
#include <cmath>

#include "base/access.hpp"
#include "grid/grid_data.hpp"
#include "lattice/motions.hpp"
#include "lattice/move_table.hpp"
#include "lattice/voxel_moves.hpp"

namespace wayfield::io {

std::vector<double> agent_headings(MapView map) {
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

}  // namespace wayfield::io
