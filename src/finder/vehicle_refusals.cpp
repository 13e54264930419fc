// What a vehicle refuses, and what has no meaning without one.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "finder/refusals.hpp"
#include "lattice/motions.hpp"
#include "lattice/swath.hpp"

namespace wayfield::detail {
namespace {

// In cells.
constexpr double kLeastTurnRadius = 0.5;
constexpr double kMostTurnRadius = 256;
constexpr double kMostBodyReach = 256;

constexpr std::size_t kMostFootprintCorners = 256;
/// A search and its guides take up to 19 bytes for each pose that they come near, so 10 GB at most.
constexpr double kMostVehicleCells = 0x1p29 / kPoseHeadings;

std::optional<std::string> refuse_vehicle_ground(const GridData& grid, const Rules& rules) {
  const bool heights = bool(LayerView(grid.heights));
  const std::pair<bool, const char*> hindrances[] = {
      {grid.hexagons(), "the cells are hexagons; leave out `hex`"},
      {!grid.square_cells(), "the cells are not square; resample the map to square ones"},
      {grid.wraps(), "it cannot cross an edge that wraps; set `wrap` to none"},
      // Some formats of map bring 4 moves with them.
      {rules.moves != 4 && rules.moves != 8, "`moves` chooses steps or legs; leave it out"},
      {rules.cut_corners != CutCorners::never, "`cut_corners` is for steps; leave it out"},
      {rules.diagonal_cost.has_value(), "`diagonal_cost` prices a step; leave it out"},
      {!rules.leaps.empty(), "`leaps` are steps; leave them out"},
      {rules.agent_size > 1, "`agent_size` makes a square that never turns; give a `footprint`"},
      {rules.max_turn < 180, "`max_turn` limits a turn between steps; leave it out"},
      {rules.min_run > 1, "`min_run` counts steps; leave it out"},
      {rules.max_run.has_value(), "`max_run` counts steps; leave it out"},
      {rules.turn_cost > 0 && rules.turn_radius > 0,
       "`turn_cost` prices a turn on the spot; use `angle_cost` to price its steering"},
      {!rules.walk_table.empty(), "a table for `walk` prices steps; leave it out"},
      {feels_slopes(grid, rules), "it cannot price slopes; set `walk` to distance"},
      {heights && std::min(rules.max_climb, rules.max_drop) < kInfinity,
       "`max_climb` and `max_drop` limit steps; make the steep cells walls instead"},
      {heights && std::min(rules.max_uphill, rules.max_downhill) < kInfinity,
       "`max_uphill` and `max_downhill` limit steps; make the steep cells walls instead"},
      {heights && rules.climb_cost > 0, "`climb_cost` prices a step; leave it out"},
      {!grid.link_ends.empty(), "`links` are steps; leave them out"},
  };
  for (const auto& [present, words] : hindrances) {
    if (present)
      return std::string("`turn_radius` makes a vehicle, which drives curves, but ") + words;
  }
  return std::nullopt;
}

std::optional<std::string> refuse_turn_radius(double radius, double cell) {
  const std::string given = "`turn_radius` is " + text(radius) + ", which is too ";
  if (radius > 0 && inclusive(radius) < kLeastTurnRadius * cell) {
    return given + "small for cells of size " + text(cell) + "; give at least " +
           text(kLeastTurnRadius * cell) + ", or 0 to turn on the spot, or use finer cells";
  }
  if (radius <= inclusive(kMostTurnRadius * cell)) return std::nullopt;
  return given + "large for cells of size " + text(cell) + "; give at most " +
         text(kMostTurnRadius * cell) + ", or use coarser cells";
}

std::optional<std::string> refuse_footprint(const Rules& rules, double cell) {
  if (rules.footprint.size() > kMostFootprintCorners) {
    return "`footprint` has " + std::to_string(rules.footprint.size()) +
           " corners, but the most is " + std::to_string(kMostFootprintCorners);
  }
  for (const auto [x, y] : rules.footprint) {
    if (std::isfinite(x) && std::isfinite(y)) continue;
    return "`footprint` has the corner " + text(x) + "," + text(y) + ", but each must be finite";
  }
  const Outline outline(rules.footprint, rules.radius, cell);
  if (outline.reach > kMostBodyReach) {
    return std::string(rules.footprint.empty() ? "`radius`" : "`footprint`") + " reaches " +
           text(outline.reach * cell) +
           " from the point that follows the path, but on cells of size " + text(cell) +
           " the most is " + text(kMostBodyReach * cell) +
           "; give it in the map's units, or use coarser cells";
  }
  if (rules.footprint.empty()) return std::nullopt;
  const std::vector<Vec>& corners = outline.corners;
  const auto in_line = [&](Vec corner) {
    return std::abs(cross(corners[1] - corners[0], corner - corners[0])) < 1e-12;
  };
  if (corners.size() < 3 || std::ranges::all_of(corners, in_line)) {
    return "`footprint` has no area; give at least 3 corners that are not in a line, or leave it "
           "out for a point";
  }
  if (outline.is_simple()) return std::nullopt;
  return "`footprint` crosses or touches itself; list its corners in order around the outline";
}

}  // namespace

std::optional<std::string> refuse_vehicle_rules(const GridData& grid, const Rules& rules) {
  if (!rules.turn_radius) {
    if (rules.footprint.empty() && !rules.reverse_cost) return std::nullopt;
    return std::string(rules.footprint.empty() ? "`reverse_cost`" : "`footprint`") +
           " is a vehicle's, so it needs a `turn_radius`; give 0 for one that turns on the spot";
  }
  if (!linked(kVehiclesPart)) return left_out("vehicles, which a `turn_radius` makes");
  std::optional<std::string> reason = refuse_vehicle_ground(grid, rules);
  if (!reason) reason = refuse_turn_radius(*rules.turn_radius, grid.cell_size(0).x);
  return reason ? reason : refuse_footprint(rules, grid.cell_size(0).x);
}

std::optional<Refusal> refuse_driving(Model& model, const StepRule& rule, double max_cost,
                                      std::size_t places) {
  if (!model.drives()) return std::nullopt;
  const GridData& grid = model.grid();
  // An edit may have brought in heights or links since the rules were checked.
  if (auto reason = refuse_vehicle_ground(grid, model.given_rules())) {
    return Refusal{Status::unsupported, std::move(*reason)};
  }
  if (rule.price) return refuse_for_vehicle(model.rules(), "a `step_rule`");
  if (double(grid.shape.cells()) <= kMostVehicleCells) return std::nullopt;
  const double least =
      model.profile().charges.least * level_cost(grid, model.rules()) * grid.cell_size(0).x;
  const double side = 2 * max_cost / least + 1;
  if (side * side * double(places) <= kMostVehicleCells) return std::nullopt;
  return Refusal{Status::unsupported,
                 "a vehicle has 16 poses in each cell, and those of " + text(grid.shape.width) +
                     " x " + text(grid.shape.height) +
                     " cells could take more than the limit of 10 GB, which is " +
                     std::to_string(std::int64_t(kMostVehicleCells)) +
                     " cells; use a part of the map, coarser cells or a lower `max_cost`"};
}

std::optional<Refusal> refuse_driving(Model& model, const Query& query) {
  const Rules& rules = model.rules();
  if (!model.drives()) return std::nullopt;
  if (query.smooth) return refuse_for_vehicle(rules, "`smooth`");
  if (!query.via_zones.empty()) return refuse_for_vehicle(rules, "a `via` of several cells");
  if (query.algorithm == Algorithm::bfs || query.algorithm == Algorithm::jps) {
    return refuse_for_vehicle(rules, std::string(name(query.algorithm)) + " as the `algorithm`");
  }
  // A range round a goal widens the search as a dearer route would.
  const double range = query.within.value_or(0) * model.profile().charges.least;
  return refuse_driving(model, query.step_rule, query.max_cost + range,
                        std::max(query.starts.size(), query.goals.size()));
}

std::optional<Refusal> refuse_for_vehicle(const Rules& rules, const std::string& what) {
  if (!rules.turn_radius) return std::nullopt;
  return Refusal{Status::unsupported, what +
                                          " cannot go with a `turn_radius`, which makes a "
                                          "vehicle that drives curves; leave out one of the two"};
}

}  // namespace wayfield::detail
