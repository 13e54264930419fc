#include "fleet/schedule.hpp"

#include "fleet/lacam.hpp"
#include "fleet/neighbourhood_search.hpp"
#include "fleet/proofs.hpp"

namespace wayfield::detail::fleet {
namespace {

/// The effort of one turn. Solvers keep their state between turns.
constexpr std::uint64_t kTurn = 20 * Budget::kEffortPerWork;

void find_first_plan(const Problem& problem, std::uint64_t seed, Proofs& proofs, Budget& budget,
                     Incumbent& best) {
  Lacam lacam(problem, seed);
  while (!budget.ended() && !best.has_plan() && !best.impossible) {
    const Lacam::Outcome outcome = lacam.run(budget, kTurn);
    if (outcome == Lacam::Outcome::found) best.offer(lacam.tracks());
    if (outcome == Lacam::Outcome::impossible && problem.choices.empty()) {
      best.impossible = true;
      proofs.find_knot(budget, 5 * kTurn, best);
    } else if (!best.has_plan()) {
      proofs.run(budget, kTurn, best);
    }
  }
}

/// In a crowd, a new plan made with guidance is cheaper than the first could become in that time.
/// The first is still polished a little meanwhile, since the call may end at any moment.
void find_guided_plan(const Problem& problem, std::uint64_t seed, Budget& budget, Incumbent& best,
                      NeighbourhoodSearch& neighbourhoods) {
  if (!LocalGuide::suits(problem)) return;
  Lacam lacam(problem, seed);
  lacam.follow_guide();
  while (!budget.ended() && !best.settled() && !lacam.has_restarted()) {
    if (lacam.run(budget, 8 * kTurn) == Lacam::Outcome::found) {
      best.offer(lacam.tracks());
      return;
    }
    if (!budget.ended()) neighbourhoods.run(budget, kTurn, best);
  }
}

}  // namespace

void run_solvers(const Problem& problem, std::uint64_t seed, Budget& budget, Incumbent& best) {
  const auto goes_on = [&] { return !budget.ended() && !best.settled(); };
  Proofs proofs(problem, seed);
  find_first_plan(problem, seed, proofs, budget, best);
  if (goes_on()) proofs.run(budget, kTurn, best);
  if (!goes_on()) return;

  NeighbourhoodSearch neighbourhoods(problem, seed);
  find_guided_plan(problem, seed, budget, best, neighbourhoods);
  while (goes_on()) {
    neighbourhoods.run(budget, kTurn, best);
    if (goes_on()) proofs.run(budget, kTurn, best);
  }
}

}  // namespace wayfield::detail::fleet
