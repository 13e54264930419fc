// What has no meaning in a volume, or no exact method there.

#include "base/fail.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {
namespace {

bool flies_by(const GridData& grid, const Rules& rules) {
  return grid.volume && !grid.hexagons() && !rules.headroom &&
         (rules.moves == 6 || rules.moves == 18 || rules.moves == 26);
}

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
      {rules.z_scale != 1, "`z_scale` is for heights; give a floor's depth in `cell_size`"},
      {rules.turn_radius.has_value(),
       "`turn_radius` makes a vehicle; limit its turns by `max_turn`"},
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

}  // namespace

std::optional<std::string> refuse_volume_rules(const GridData& grid, const Rules& rules) {
  const bool by_voxels = rules.moves == 18 || rules.moves == 26;
  if (!grid.volume) {
    if (!by_voxels) return std::nullopt;
    return "`moves` is " + text(rules.moves) + ", which needs a volume; a flat map has " +
           (grid.hexagons() ? "6 on hexagons" : "4, 8, 16, 32 or any");
  }
  if (by_voxels && grid.hexagons()) {
    return flying_but(rules, "the cells are hexagons; leave out `hex`, or keep to a floor with 6");
  }
  if (flies_by(grid, rules)) return refuse_flight(grid, rules);
  if (grid.floors > 1 && wraps_y(grid.wrap)) {
    return "`wrap` cannot join the last row of a floor to its first; wrap x alone";
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_in_volume(Model& model, std::optional<double> start_heading,
                                        std::optional<double> goal_heading) {
  if (!model.grid().volume) return std::nullopt;
  std::optional<std::string> reason = refuse_volume_rules(model.grid(), model.given_rules());
  if (!reason && model.flies() && (start_heading || goal_heading)) {
    reason =
        flying_but(model.given_rules(), quoted(start_heading ? "start_heading" : "goal_heading") +
                                            " is a direction on the ground; leave it out");
  }
  if (!reason) return std::nullopt;
  return Refusal{Status::unsupported, std::move(*reason)};
}

std::optional<std::string> refuse_volume_index(const GridData& grid, const Rules& rules) {
  if (!flies_by(grid, rules)) return std::nullopt;
  return flying_but(rules, "an index is for an agent on the ground; leave it out");
}

}  // namespace wayfield::detail
