#include "fleet/lone_tracks.hpp"

#include "fleet/assignment.hpp"
#include "fleet/busy_cells.hpp"
#include "fleet/working_plan.hpp"

namespace wayfield::detail::fleet {

Status find_lone_tracks(Problem& problem, const LoneArrival& exactly, Budget& budget,
                        Incumbent& best) {
  WorkingPlan empty(problem, budget);
  Random random(0);
  Tracks tracks(problem.agents());
  std::vector<std::size_t> stuck;
  std::vector<std::size_t> too_late;
  for (Agent agent = 0; agent < problem.agents() && !budget.ended(); ++agent) {
    const Tick earliest =
        std::max<Tick>(problem.alone(agent), problem.busy->free_from(problem.goals[agent]));
    const auto arrives = [&](Tick first, Tick last, int beam) {
      return last < Distances::kFar &&
             empty.find(agent, {int(first), int(last), beam}, budget, random, tracks[agent]);
    };
    // Only a search with no beam proves an arrival the earliest, and a long wait floods the map.
    if (earliest == problem.alone(agent) && (arrives(earliest, earliest + 4, Distances::kFar) ||
                                             arrives(earliest, earliest + 64, Distances::kFar))) {
      continue;
    }
    if (earliest > problem.alone(agent) && arrives(earliest, earliest, kNarrowBeam)) continue;
    const std::optional<Tick> arrival = earliest == kForever ? earliest : exactly(agent);
    if (!arrival) return Status::cancelled;
    if (*arrival == kForever) {
      stuck.push_back(agent);
    } else if (too_late.empty() && !arrives(*arrival, *arrival, kNarrowBeam) &&
               !arrives(*arrival, *arrival, Distances::kFar)) {
      too_late.push_back(agent);
    }
  }
  if (budget.ended()) return Status::cancelled;
  if (!stuck.empty()) {
    // Another choice of goals might do better.
    best.impossible = problem.choices.empty();
    if (best.impossible) {
      best.stuck = std::move(stuck);
    } else {
      rule_out_goals(problem, stuck);
    }
    return Status::unreachable;
  }
  if (!too_late.empty()) {
    best.stuck = std::move(too_late);
    return Status::unsupported;
  }
  if (problem.choices.empty()) best.lower_bound = sum_of_arrivals(tracks);
  problem.lone_tracks = std::move(tracks);
  return Status::found;
}

}  // namespace wayfield::detail::fleet
