#pragma once

#include "fleet/incumbent.hpp"
#include "wayfield/fleet_plan.hpp"

namespace wayfield::detail::fleet {

/// The `choices` of a problem: none if the query has no sets of goals. Blocked goals are left out.
[[nodiscard]] std::vector<std::vector<Vertex>> choices_in(const FleetQuery& query,
                                                          const FleetGraph& graph);

/// Gives each agent one of its `choices` as its goal, so that the sum of the distances is the
/// least. No plan costs less than that sum. Returns false if the budget ends, or if there are not
/// enough goals within reach, which it then tells the incumbent.
bool assign_goals(Problem& problem, Budget& budget, Incumbent& best);

/// Takes the goals that these agents were given out of their choices.
void rule_out_goals(Problem& problem, std::span<const std::size_t> agents);

/// Once the goals have their tables: lets agents exchange goals where the sum stays the same and
/// the longer way gets shorter. One that would pass where another has already parked is such a
/// case.
void even_out_goals(Problem& problem, Budget& budget);

}  // namespace wayfield::detail::fleet
