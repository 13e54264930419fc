#include "fleet/schedule.hpp"

#include "fleet/lacam.hpp"
#include "fleet/neighbourhood_search.hpp"

namespace wayfield::detail::fleet {
namespace {

/// The effort of one turn. Solvers keep their state between turns.
constexpr std::uint64_t kTurn = 20 * Budget::kEffortPerWork;

void find_first_plan(const Problem& problem, std::uint64_t seed, Budget& budget, Incumbent& best) {
  Lacam lacam(problem, seed);
  while (!budget.ended() && !best.has_plan() && !best.impossible) {
    const Lacam::Outcome outcome = lacam.run(budget, kTurn);
    if (outcome == Lacam::Outcome::found) best.offer(lacam.tracks());
    if (outcome == Lacam::Outcome::impossible) best.impossible = true;
  }
}

}  // namespace

void run_solvers(const Problem& problem, std::uint64_t seed, Budget& budget, Incumbent& best) {
  const auto goes_on = [&] { return !budget.ended() && !best.settled(); };
  find_first_plan(problem, seed, budget, best);
  if (!goes_on()) return;

  NeighbourhoodSearch neighbourhoods(problem, seed);
  while (goes_on()) {
    neighbourhoods.run(budget, kTurn, best);
  }
}

}  // namespace wayfield::detail::fleet
