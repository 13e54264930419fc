#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "model/model.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/network.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

// Reasons name a rule or a part of a query in backticks, so that a front end can put its own word.

namespace wayfield::detail {

struct Refusal {
  Status status;
  std::string reason;
};

[[nodiscard]] std::optional<std::string> refuse_rules(const GridData& grid, const Rules& rules);
[[nodiscard]] std::optional<Refusal> refuse_query(Model& model, const Query& query);
[[nodiscard]] std::optional<Refusal> refuse_field(Model& model, const FieldQuery& query);
[[nodiscard]] std::optional<Refusal> refuse_matrix(Model& model, const MatrixQuery& query);
[[nodiscard]] std::optional<Refusal> refuse_snap(Model& model, const PlaceCells& places,
                                                 double snap, std::span<const Cell> blocked);
[[nodiscard]] std::optional<Refusal> refuse_corridor(Model& model, const Query& query, Slack slack);
[[nodiscard]] std::optional<Refusal> refuse_network(Model& model, const NetworkQuery& query);

// Those call these, for all that concerns a vehicle.

[[nodiscard]] std::optional<std::string> refuse_vehicle_rules(const GridData& grid,
                                                              const Rules& rules);
/// For a search that goes no further than `max_cost` from so many places.
[[nodiscard]] std::optional<Refusal> refuse_driving(Model& model, const StepRule& rule,
                                                    double max_cost, std::size_t places);
[[nodiscard]] std::optional<Refusal> refuse_driving(Model& model, const Query& query);
/// For something that no vehicle can have, such as "a corridor".
[[nodiscard]] std::optional<Refusal> refuse_for_vehicle(const Rules& rules,
                                                        const std::string& what);

[[nodiscard]] inline std::string quoted(std::string_view name) {
  return std::string("`").append(name).append("`");
}

// Those call these, for turns, runs and headings.

[[nodiscard]] std::optional<std::string> refuse_runs(const GridData& grid, const Rules& rules);
[[nodiscard]] std::optional<Refusal> refuse_headings(Model& model, std::optional<double> start,
                                                     std::optional<double> goal);
[[nodiscard]] std::optional<Refusal> refuse_turns(Model& model, const Query& query);

// And this, for `busy` and what goes with it.

[[nodiscard]] std::optional<Refusal> refuse_time(Model& model, const Query& query);

// And these, for all that concerns a volume.

[[nodiscard]] std::optional<std::string> refuse_volume_rules(const GridData& grid,
                                                             const Rules& rules);
/// Edits may have brought in what the rules refuse, so every query asks again.
[[nodiscard]] std::optional<Refusal> refuse_in_volume(Model& model,
                                                      std::optional<double> start_heading,
                                                      std::optional<double> goal_heading);
/// `what` names a feature that needs straight legs.
[[nodiscard]] std::optional<Refusal> refuse_sight_of_walker(const Model& model, const char* what);
[[nodiscard]] std::optional<std::string> refuse_volume_index(const GridData& grid,
                                                             const Rules& rules);

// And these, for all that concerns `kAnyAngle` and other straight legs.

/// For `smooth` and `in_sight`.
[[nodiscard]] std::optional<Refusal> refuse_straight_legs(Model& model, const Query& query);
struct NamedOffsets {
  const char* name;
  std::span<const Point> offsets;
  std::size_t places;
  bool in_sight = false;  ///< What they see, or what sees them, matters.
};

[[nodiscard]] std::optional<std::string> refuse_rules_for_legs(const GridData& grid,
                                                               const Rules& rules);
[[nodiscard]] std::optional<Refusal> refuse_legs(Model& model, const StepRule& rule,
                                                 std::initializer_list<NamedOffsets> ends);

}  // namespace wayfield::detail
