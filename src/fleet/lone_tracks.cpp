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
  bool fit = true;
  for (Agent agent = 0; agent < problem.agents() && !budget.ended(); ++agent) {
    const Tick earliest =
        std::max<Tick>(problem.alone(agent), problem.busy->free_from(problem.goals[agent]));
    const auto arrives_by = [&](Tick latest) {
      return latest < Distances::kFar &&
             empty.find(agent, {int(earliest), int(latest)}, budget, random, tracks[agent]);
    };
    if (earliest < kForever && (arrives_by(earliest + 4) || arrives_by(earliest + 64))) continue;
    const std::optional<Tick> arrival = earliest == kForever ? earliest : exactly(agent);
    if (!arrival) return Status::cancelled;
    if (*arrival == kForever) {
      stuck.push_back(agent);
    } else {
      fit = fit && arrives_by(*arrival);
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
  if (!fit) return Status::out_of_memory;
  if (problem.choices.empty()) best.lower_bound = sum_of_arrivals(tracks);
  problem.lone_tracks = std::move(tracks);
  return Status::found;
}

}  // namespace wayfield::detail::fleet
