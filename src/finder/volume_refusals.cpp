// What has no meaning in a volume, or no exact method there.

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {
namespace {

/// `keep_away` takes 16 bytes for each cell while it measures their distances to the walls.
constexpr std::int64_t kMostCellsKeptAway = std::int64_t{1} << 28;

constexpr const char* kNoScale = "`z_scale` is for heights; give a floor's depth in `cell_size`";
constexpr const char* kNoVehicle = "`turn_radius` makes a vehicle; limit its turns by `max_turn`";
constexpr const char* kNoWrappedRows =
    "`wrap` cannot join the last row of a floor to its first; wrap x alone";

bool flies_by(const GridData& grid, const Rules& rules) { return axes_of_flight(grid, rules) != 0; }

std::string flying_but(const Rules& rules, const std::string& hindrance) {
  return "with " + text(rules.moves) + " `moves` an agent flies through the volume, but " +
         hindrance;
}

std::optional<std::string> refuse_flight(const GridData& grid, const Rules& rules) {
  const std::pair<bool, const char*> hindrances[] = {
      {bool(LayerView(grid.heights)), "`heights` are those of the ground; leave them out"},
      {rules.walk != Walk::distance,
       "`walk` gives a time on foot; set it to distance, and use `climb_cost`"},
      {!rules.walk_table.empty(),
       "a table for `walk` prices the slopes of the ground; use `climb_cost`"},
      {rules.z_scale != 1, kNoScale},
      {rules.turn_radius.has_value(), kNoVehicle},
      {rules.diagonal_cost.has_value(),
       "`diagonal_cost` prices the diagonal of a square; leave it out"},
      {rules.agent_size > 1, "`agent_size` makes a square; give the `radius` of a ball"},
      {grid.wraps(), "it cannot cross an edge that wraps; set `wrap` to none"},
      {rules.radius > 0 && grid.fenced_cells != 0,
       "a ball with a `radius` cannot keep off `fences`; make them blocked cells"},
  };
  for (const auto& [present, words] : hindrances) {
    if (present) return flying_but(rules, words);
  }
  return std::nullopt;
}

std::string walking_but(const std::string& hindrance) {
  return "`headroom` makes a walker, which steps from block to block, but " + hindrance;
}

std::optional<std::string> refuse_walker(const GridData& grid, const Rules& rules) {
  const std::pair<bool, const char*> hindrances[] = {
      {!grid.volume, "the map is flat; give a volume, or leave it out"},
      {rules.max_climb == kInfinity,
       "with no `max_climb` it would scale any cliff; give the height of the highest step, such as "
       "that of one block"},
      {grid.hexagons(), "the cells are hexagons; leave out `hex`"},
      {std::ranges::count(std::array{4, 6, 8, 18, 26}, rules.moves) == 0,
       "it steps only to the next column; give 4 or 8 `moves`"},
      {!rules.leaps.empty(), "it steps only to the next column; give `links` in place of `leaps`"},
      {bool(LayerView(grid.heights)), "its ground is the blocks; leave out the `heights`"},
      {rules.z_scale != 1, kNoScale},
      {rules.turn_radius.has_value(), kNoVehicle},
      {rules.agent_size > 1, "it is one cell wide; leave out `agent_size`"},
      {rules.radius > 0, "it is one cell wide; leave out `radius`"},
      {keeps_away(rules), "it cannot `keep_away` from what it stands on; leave that out"},
      {grid.fenced_cells != 0, "it does not heed `fences`; make them blocked cells"},
      {grid.one_way_cells != 0, "it does not heed one-way cells; give one-way `links`"},
      {wraps_y(grid.wrap), kNoWrappedRows},
  };
  for (const auto& [present, words] : hindrances) {
    if (present) return walking_but(words);
  }
  return std::nullopt;
}

/// For an agent that keeps to one floor of several.
std::optional<std::string> refuse_floors(const GridData& grid, const Rules& rules) {
  const bool legs = rules.moves == kAnyAngle;
  const bool graded = std::min(rules.max_uphill, rules.max_downhill) < kInfinity;
  const std::pair<bool, const char*> hindrances[] = {
      {wraps_y(grid.wrap), kNoWrappedRows},
      {shoves_rows(grid.hex) && grid.floor_rows % 2 != 0,
       "`hex` shoves every other row, so each floor needs an even number of rows; add or drop one"},
      {rules.turn_radius.has_value(),
       "`turn_radius` makes a vehicle, which cannot change floor; give it the map of its own "
       "floor"},
      {legs && grid.shape.height > kMaxSide,
       "`moves` is any, which is for up to a million rows on all floors together; use 32 `moves`"},
      {legs && rules.radius > 0,
       "`moves` is any, which cannot go with a `radius` on a map of several floors; use 32 "
       "`moves`"},
      {legs && (feels_slopes(grid, rules) || (graded && LayerView(grid.heights))),
       "`moves` is any, which cannot follow `heights` on a map of several floors; use 32 `moves`"},
  };
  for (const auto& [present, words] : hindrances) {
    if (present) return words;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> refuse_volume_rules(const GridData& grid, const Rules& rules) {
  if (rules.headroom) {
    return linked(kVolumesPart) ? refuse_walker(grid, rules)
                                : left_out("volumes, which `headroom` is for");
  }
  const bool by_voxels = rules.moves == 18 || rules.moves == 26;
  if (!linked(kVolumesPart) || !grid.volume) {
    if (!by_voxels) return std::nullopt;
    return "`moves` is " + text(rules.moves) + ", which needs a volume; a flat map has " +
           (grid.hexagons() ? "6 on hexagons" : "4, 8, 16, 32 or any");
  }
  if (by_voxels && grid.hexagons()) {
    return flying_but(rules, "the cells are hexagons; leave out `hex`, or keep to a floor with 6");
  }
  if (keeps_away(rules) && grid.shape.cells() > std::size_t{kMostCellsKeptAway}) {
    return "`keep_away` takes 16 bytes for each cell, so it is for volumes of up to " +
           text(kMostCellsKeptAway) +
           " cells; crop the volume, or keep off its walls by a `radius`";
  }
  if (flies_by(grid, rules)) return refuse_flight(grid, rules);
  return grid.floors > 1 ? refuse_floors(grid, rules) : std::nullopt;
}

std::optional<Refusal> refuse_in_volume(Model& model, std::optional<double> start_heading,
                                        std::optional<double> goal_heading) {
  if (!linked(kVolumesPart) || !model.grid().volume) return std::nullopt;
  std::optional<std::string> reason = refuse_volume_rules(model.grid(), model.given_rules());
  if (!reason && model.flies() && (start_heading || goal_heading)) {
    reason =
        flying_but(model.given_rules(), quoted(start_heading ? "start_heading" : "goal_heading") +
                                            " is a direction on the ground; leave it out");
  }
  if (!reason) return std::nullopt;
  return Refusal{Status::unsupported, std::move(*reason)};
}

std::optional<Refusal> refuse_sight_of_walker(const Model& model, const char* what) {
  if (!model.walks()) return std::nullopt;
  return Refusal{Status::unsupported,
                 walking_but(quoted(what) + " is for straight legs; leave it out")};
}

std::optional<std::string> refuse_volume_index(const GridData& grid, const Rules& rules) {
  if (!linked(kVolumesPart)) return std::nullopt;
  if (rules.headroom)
    return walking_but("an index is for an agent that keeps to a floor; leave it out");
  if (!flies_by(grid, rules)) return std::nullopt;
  return flying_but(rules, "an index is for an agent on the ground; leave it out");
}

}  // namespace wayfield::detail
