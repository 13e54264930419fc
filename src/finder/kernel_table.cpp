#include "finder/kernel_table.hpp"

#include "kernels/kernels.hpp"

namespace wayfield::detail {
namespace {

using R = const Request&;
using enum Algorithm;

bool is_field(R r) { return r.goals == 0; }
bool is_auto(R r) { return r.asked == automatic && !is_field(r); }
bool estimates(R r) { return r.asked != bfs && r.asked != dijkstra && !is_field(r); }
bool always(R /*r*/) { return true; }

bool forward(R /*r*/) { return false; }
bool from_many(R r) { return r.goals > 1; }
bool from_fewer(R r) { return r.goals < r.starts; }
/// An estimate is sharpest toward a single cell, so it pays to search from the other side; but not
/// from so many cells that queueing them takes longer than the search. In a volume it never does,
/// since a blunt estimate has a search try every one of the equally cheap ways through open space.
bool toward_one(R r) {
  const bool quick_to_queue = std::min(r.starts, r.goals) == 1 &&
                              (r.starts * r.goals <= 4096 || (r.features & kVoxels) != 0);
  return estimates(r) && (quick_to_queue ? from_many(r) : from_fewer(r));
}

/// It looks around from every place, whereas a search only ever leaves the nearest.
bool suits_hierarchy(R r) {
  return r.index != nullptr && r.index->hierarchy && r.starts * r.goals <= 16;
}
bool suits_taut_hierarchy(R r) {
  return r.index != nullptr && r.index->taut && !is_field(r) && r.starts * r.goals <= 16;
}
bool suits_highways(R r) {
  return r.index != nullptr && r.index->highways && r.index->current() && !is_field(r) &&
         r.starts * r.goals <= 16;
}
bool has_legs(R r) { return (r.features & kLegs) != 0; }
bool suits_taut(R r) { return has_legs(r) && !is_field(r); }
bool asks_jumps(R r) { return r.asked == jps; }
bool suits_jumps(R r) { return is_auto(r) && (toward_one(r) ? r.starts : r.goals) == 1; }
bool suits_jumps_on_costs(R r) {
  return (r.features & kCosts) != 0 && r.shaped_jumps && suits_jumps(r);
}
/// A few steps are taken sooner than jumps are set up for them.
Budget trial_before_jumps(const Task& task) {
  const Cell gap = gap_to(task.goals->box(), task.starts.front());
  return std::max(gap.x, gap.y) <= 10 ? 128 : 0;
}
bool suits_knight_jumps(R r) { return (r.features & kKnights) != 0 && suits_jumps(r); }
/// Headings are handed from leg to leg only by searches that run forward.
bool suits_jumps_with_turns(R r) {
  return (r.features & kTurns) != 0 && suits_jumps(r) && !(r.via && toward_one(r));
}
/// Pruning costs it a look at each cell, and tiles only one at each cell of their rims.
bool suits_breadth_first(R r) { return r.asked == bfs || (is_field(r) && !r.pruned); }
/// A step of breadth-first search is several times cheaper than one of A*, which on a small map
/// the estimate seldom wins back.
bool suits_no_estimate(R r) { return is_auto(r) && r.shape.cells() <= 16384; }
bool suits_waves(R r) { return is_auto(r) && r.shortcuts && r.starts * r.goals == 1; }
/// It works on 16 cells of a row at a time, which would be wasted on a very narrow map.
bool suits_runs(R r) {
  return (r.features & kRuns) != 0 && is_auto(r) && r.shortcuts && !r.via && r.shape.width >= 8;
}
bool suits_runs_on_walls(R r) { return suits_runs(r) && (r.features & (kCosts | kSlopes)) == 0; }
bool suits_runs_on_costs(R r) { return suits_runs(r) && !suits_runs_on_walls(r); }
/// Its first tile takes as long as a short route does by states.
Budget trial_before_runs(const Task& task) {
  const Cell gap = gap_to(task.goals->box(), task.starts.front());
  return std::max(gap.x, gap.y) < 32 ? 512 : 0;
}
/// There the estimate is often sharp, whereas tiles cover at least the box between the ends.
Budget trial_before_runs_on_walls(const Task& task) {
  const Cell gap = gap_to(task.goals->box(), task.starts.front());
  return Budget{gap.x + 64} * (gap.y + 64) / 8;
}
bool suits_bricks(R r) {
  return (r.features & kVoxels) != 0 && r.asked == automatic && r.shortcuts && fits_bricks(r.shape);
}
bool suits_tiles(R r) { return r.asked == automatic && r.shortcuts && fits_tiles(r.shape); }

bool suits_space(R r) { return (r.features & kVoxels) != 0 && estimates(r); }

bool drives(R r) { return (r.features & kVehicle) != 0; }

/// The row, or one that suits nothing if its kernel is not linked.
WAYFIELD_INLINE constexpr Choice in_part(Part part, const Choice& row) {
  return linked(part) ? row : Choice{kCellSearch, astar, [](R) { return false; }, forward};
}

const Choice kTable[] = {
    in_part(kVehiclesPart,
            {kVehicleSearch, astar, [](R r) { return drives(r) && !is_field(r); }, forward}),
    in_part(kVehiclesPart,
            {kVehicleReach, bfs, [](R r) { return drives(r) && r.asked == bfs; }, forward}),
    in_part(kVehiclesPart, {kVehicleField, dijkstra, drives, forward}),
    in_part(kAnyAnglePart, {kTautHierarchySearch, astar, suits_taut_hierarchy, from_fewer}),
    in_part(kAnyAnglePart, {kTautSearch, astar, suits_taut, from_fewer}),
    in_part(kAnyAnglePart, {kTautField, dijkstra, has_legs, forward}),
    in_part(kAnyAnglePart, {kDiscSearch, astar, has_legs, from_fewer}),
    in_part(kVolumesPart, {kSpaceSearch, astar, suits_space, forward}),
    in_part(kHierarchyPart, {kHierarchySearch, jps, suits_hierarchy, toward_one}),
    in_part(kLandmarksPart, {kHighwaySearch, astar, suits_highways, toward_one}),
    {kJumpSearch, jps, asks_jumps, from_many},
    {kJumpSearch, jps, suits_jumps, toward_one},
    {kShapedJumpSearch, jps, [](R r) { return r.shaped_jumps && asks_jumps(r); }, from_many},
    {kShapedJumpSearch, jps, suits_jumps_on_costs, toward_one, trial_before_jumps},
    {kShapedJumpSearch, jps,
     [](R r) { return r.shaped_jumps && suits_jumps(r) && (r.features & kCosts) == 0; },
     toward_one},
    in_part(kSpeedUpsPart,
            {kKnightSearch, jps, suits_knight_jumps, toward_one, trial_before_stops}),
    in_part(kSpeedUpsPart,
            {kTurnSearch, jps, suits_jumps_with_turns, toward_one, trial_before_stops}),
    in_part(kSpeedUpsPart, {kCanonicalSearch, astar, estimates, toward_one}),
    in_part(kSpeedUpsPart, {kBreadthFirstSearch, bfs, suits_breadth_first, forward}),
    in_part(kSpeedUpsPart, {kBreadthFirstSearch, bfs, suits_no_estimate, from_fewer}),
    in_part(kSpeedUpsPart, {kWaveSearch, astar, suits_waves, forward}),
    in_part(kSpeedUpsPart,
            {kRunSearch, astar, suits_runs_on_walls, forward, trial_before_runs_on_walls}),
    in_part(kSpeedUpsPart, {kRunSearch, astar, suits_runs_on_costs, forward, trial_before_runs}),
    in_part(kSpeedUpsPart, {kTileSearch, astar, suits_tiles, toward_one, trial_before_tiles}),
    in_part(kVolumesPart, {kBrickSearch, astar, suits_bricks, toward_one, trial_before_bricks}),
    {kLevelSearch, astar, always, toward_one},
    in_part(kAnyAnglePart, {kEikonalSearch, astar, has_legs, toward_one}),
    {kCellSearch, astar, always, toward_one},
    {kHeadingSearch, astar, always, forward},
};

}  // namespace

const Choice& choose(const Request& request, const Choice* after) {
  const Choice* row = after == nullptr ? kTable : after + 1;
  while (!only(request.features, row->kernel.handles) || !row->suits(request)) ++row;
  return *row;
}

}  // namespace wayfield::detail
