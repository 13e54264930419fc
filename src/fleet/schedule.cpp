#include "fleet/schedule.hpp"

#include <optional>

#include "fleet/lacam.hpp"
#include "fleet/neighbourhood_search.hpp"
#include "fleet/prioritised.hpp"
#include "fleet/proofs.hpp"

namespace wayfield::detail::fleet {
namespace {

/// The effort of one turn. Solvers keep their state between turns.
constexpr std::uint64_t kTurn = 20 * Budget::kEffortPerWork;

/// Where there is room, planning the agents one by one comes close to the bound. Where there is
/// not, it soon gives up.
void plan_one_by_one(const Problem& problem, const Tracks& guesses, std::uint64_t seed,
                     Budget& budget, Incumbent& best) {
  Prioritised queue(problem, seed, budget);
  queue.start(guesses, budget);
  while (!budget.ended() && queue.keeps_pace()) {
    if (!queue.run(budget, Budget::kEffortPerWork)) continue;
    best.offer(queue.tracks());
    return;
  }
}

/// Only planning one by one heeds busy cells, and it cannot sort out a jam of agents. So LaCAM's
/// plan for the map without them is a guess for every other start, each time after a longer wait.
void plan_among_busy_cells(const Problem& problem, std::uint64_t seed, Proofs& proofs,
                           Budget& budget, Incumbent& best) {
  Prioritised queue(problem, seed, budget);
  Lacam lacam(problem, seed);
  Tracks guess;
  queue.start(problem.previous, budget);
  for (bool guessing = false; !budget.ended() && !queue.run(budget, kTurn);) {
    proofs.run(budget, kTurn, best);
    if (best.impossible || best.has_plan()) return;
    if (!queue.goes_round()) continue;
    if (guess.empty()) {
      const Lacam::Outcome outcome = lacam.run(budget, kTurn);
      best.impossible = outcome == Lacam::Outcome::impossible && problem.choices.empty();
      if (best.impossible) return proofs.find_deadlock(budget, 5 * kTurn, best);
      if (outcome == Lacam::Outcome::found) guess = lacam.tracks();
    }
    guessing = !guessing;
    queue.start(guessing ? guess : Tracks{}, budget);
    for (Track& track : guess) {
      if (guessing && track.size() > 1) track.insert(track.begin(), track.front());
    }
  }
  if (!budget.ended()) best.offer(queue.tracks());
}

void find_first_plan(const Problem& problem, std::uint64_t seed, Proofs& proofs, Budget& budget,
                     Incumbent& best) {
  Lacam lacam(problem, seed);
  std::optional<Prioritised> queue;
  while (!budget.ended() && !best.has_plan() && !best.impossible) {
    const Lacam::Outcome outcome = lacam.run(budget, kTurn);
    if (outcome == Lacam::Outcome::found) best.offer(lacam.tracks());
    if (outcome == Lacam::Outcome::impossible && problem.choices.empty()) {
      best.impossible = true;
      proofs.find_deadlock(budget, 5 * kTurn, best);
    } else if (!best.has_plan()) {
      proofs.run(budget, kTurn, best);
      // What stalls LaCAM, such as one-way aisles with no way back, need not stall this.
      if (!lacam.has_restarted() || budget.ended() || best.settled()) continue;
      if (!queue) queue.emplace(problem, seed, budget).start({}, budget);
      if (queue->goes_round()) queue->start({}, budget);
      const std::uint64_t turn = problem.graph.is_symmetric() ? kTurn / 8 : kTurn;
      if (queue->run(budget, turn) && !budget.ended()) best.offer(queue->tracks());
    }
  }
}

/// Whether planning one by one would only hold up a guided plan. On one-way streets, a dear first
/// plan is no sign of a crowd.
bool is_crowded(const Problem& problem, const Incumbent& best) {
  return LocalGuide::suits(problem) && problem.graph.is_symmetric() &&
         best.cost > 2 * best.lower_bound;
}

/// In a crowd, a new plan made with guidance is cheaper than the first could become in that time.
/// The call may end at any moment, so now and then the part that is done is finished without it.
void find_guided_plan(const Problem& problem, std::uint64_t seed, Budget& budget, Incumbent& best) {
  const auto finds = [&](Lacam& search, std::uint64_t effort) {
    const bool found = search.run(budget, effort) == Lacam::Outcome::found;
    if (found) best.offer(search.tracks());
    return found;
  };
  Lacam guided(problem, seed);
  guided.follow_guide();
  // About four times what a plan takes without guidance.
  const std::uint64_t stage = kTurn + 50 * std::uint64_t(best.cost);
  while (!finds(guided, stage) && !budget.ended() && !guided.has_restarted()) {
    Lacam rest(problem, seed);
    rest.branch_from(guided);
    finds(rest, stage / 2);
  }
}

}  // namespace

void run_solvers(const Problem& problem, std::uint64_t seed, Budget& budget, Incumbent& best) {
  const auto goes_on = [&] { return !budget.ended() && !best.settled(); };
  Proofs proofs(problem, seed);
  bool mended = false;
  if (problem.busy != nullptr) {
    plan_among_busy_cells(problem, seed, proofs, budget, best);
  } else {
    if (!problem.previous.empty()) plan_one_by_one(problem, problem.previous, seed, budget, best);
    mended = !problem.previous.empty() && best.has_plan();
    find_first_plan(problem, seed, proofs, budget, best);
    if (goes_on() && !mended && !is_crowded(problem, best)) {
      plan_one_by_one(problem, {}, seed, budget, best);
    }
  }
  if (goes_on()) proofs.run(budget, kTurn, best);
  if (!goes_on()) return;

  NeighbourhoodSearch neighbourhoods(problem, seed, budget);
  if (mended) {
    // A short call should stay close to the earlier plan, and a long one be no worse for it.
    neighbourhoods.run(budget, 25 * kTurn, best);
    if (goes_on()) plan_one_by_one(problem, {}, seed, budget, best);
  }
  if (goes_on() && problem.busy == nullptr && LocalGuide::suits(problem)) {
    find_guided_plan(problem, seed, budget, best);
  }
  while (goes_on()) {
    neighbourhoods.run(budget, kTurn, best);
    if (goes_on()) proofs.run(budget, kTurn, best);
  }
}

}  // namespace wayfield::detail::fleet
