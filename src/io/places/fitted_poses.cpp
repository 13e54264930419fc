// From a measured pose to one that a search can begin or end in.

#include <cmath>

#include "base/access.hpp"
#include "grid/grid_data.hpp"
#include "io/places/yaws.hpp"
#include "lattice/motions.hpp"
#include "lattice/move_table.hpp"
#include "wayfield/places.hpp"

namespace wayfield {
namespace {

double degrees_of_lattice(int heading) {
  const int count = detail::kPoseHeadings;
  return detail::degrees_of(detail::angle_of_heading(detail::Heading((heading + count) % count)));
}

}  // namespace

bool io::is_clear(const CellPose& pose, Pathfinder& finder, std::span<const Cell> blocked) {
  const Route standing{.path = {detail::cell_under({pose.x, pose.y})}, .poses = {pose}};
  return !finder.first_blocked(standing, blocked);
}

double heading_for_end(double yaw, MapView map) {
  const double heading = heading_of(yaw, map);
  if (map.rules.turn_radius || map.rules.moves == kAnyAngle ||
      Pathfinder::refusal(map.grid, map.rules)) {
    return heading;
  }
  const detail::MoveTable moves(*detail::Access::inside(map.grid), map.rules);
  const auto gap = [&](detail::Heading move) {
    return std::abs(std::remainder(moves.degrees(move) - heading, 360));
  };
  detail::Heading nearest = 0;
  for (detail::Heading move = 1; move < moves.headings; ++move) {
    if (gap(move) < gap(nearest)) nearest = move;
  }
  return gap(nearest) < 1e-9 ? heading : moves.degrees(nearest);
}

std::optional<CellAndHeading> fitted_pose(CellAndHeading rounded, Point offset, Pathfinder& finder,
                                          bool may_turn, std::span<const Cell> blocked) {
  if (!finder.rules().turn_radius || !std::isfinite(rounded.heading)) return std::nullopt;
  const auto fits = [&](Cell cell, double degrees) {
    return finder.can_stand(cell, degrees) &&
           (blocked.empty() ||
            io::is_clear({1.0 * cell.x, 1.0 * cell.y, degrees}, finder, blocked));
  };
  const Cell own = rounded.cell;
  const int nearest = detail::nearest_heading(rounded.heading);
  if (fits(own, degrees_of_lattice(nearest)) ||
      !io::is_clear({own.x + offset.x, own.y + offset.y, rounded.heading}, finder, blocked)) {
    return std::nullopt;
  }
  const auto side = [](double off) { return off > 1e-6 ? 1 : off < -1e-6 ? -1 : 0; };
  const auto turn_from = [&](int heading) {
    return std::remainder(rounded.heading - degrees_of_lattice(heading), 360);
  };
  std::optional<CellAndHeading> best;
  double least = kInfinity;
  for (const int heading : {nearest, nearest + (may_turn ? side(turn_from(nearest)) : 0)}) {
    for (const int y : {0, side(offset.y)}) {
      for (const int x : {0, side(offset.x)}) {
        // One step of the lattice counts alike in each of the three.
        const double gap = std::hypot(x - offset.x, y - offset.y,
                                      turn_from(heading) * detail::kPoseHeadings / 360);
        const Cell cell{own.x + x, own.y + y};
        if (gap >= least || !fits(cell, degrees_of_lattice(heading))) continue;
        least = gap;
        best = CellAndHeading{cell, may_turn ? degrees_of_lattice(heading) : rounded.heading};
      }
    }
  }
  return best;
}

}  // namespace wayfield
