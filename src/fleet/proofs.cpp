#include "fleet/proofs.hpp"

namespace wayfield::detail::fleet {
namespace {

/// Three times the others' effort for a gap that is soon closed, and a thousandth for one of 450.
/// A small fleet has hope however poor its plan is.
std::uint64_t share_for_proofs(std::uint64_t effort, Tick gap, std::size_t agents) {
  const auto hardness = std::uint64_t(std::min({gap, Tick(4 * agents), Tick{10'000}}));
  const std::uint64_t tenths = hardness * hardness / 360;
  return effort * 300 / (100 + tenths * tenths);
}

/// Takes steps while there is credit, and charges it with their effort.
void spend_credit(std::int64_t& credit, Budget& budget, const auto& step) {
  for (bool more = true; more && credit > 0 && !budget.ended();) {
    const std::uint64_t before = budget.effort();
    more = step();
    credit -= std::int64_t(budget.effort() - before);
  }
}

}  // namespace

Proofs::Proofs(const Problem& problem, std::uint64_t seed)
    : problem_(problem),
      seed_(seed),
      ends_{problem.graph, problem.starts, problem.goals, {}, {}, problem.busy} {}

void Proofs::run(Budget& budget, std::uint64_t effort, Incumbent& best) {
  budget.spend(1);  // So that a call ends even if no solver has anything left to try.
  const Tick gap = best.cost - (prover_ ? prover_->bound() : best.lower_bound);
  const std::uint64_t share = share_for_proofs(effort, gap, problem_.agents());
  if (best.has_plan()) {
    deadlocks_.reset();
  } else {
    find_deadlock(budget, share / 4 + effort / 32, best);
  }
  if (!best.settled()) raise_bound(budget, best.has_plan() ? share : share / 4, best);
}

void Proofs::find_deadlock(Budget& budget, std::uint64_t effort, Incumbent& best) {
  deadlocks_credit_ += std::int64_t(effort);
  spend_credit(deadlocks_credit_, budget, [&] {
    if (!is_ready(budget)) return true;
    if (!deadlocks_) deadlocks_.emplace(ends_);
    if (!deadlocks_->is_done()) deadlocks_->advance(budget);
    return !deadlocks_->is_done();
  });
  if (!deadlocks_) return;
  // The other solvers could not improve a plan for another choice of goals.
  if (!deadlocks_->plan().empty() && problem_.choices.empty()) best.offer(deadlocks_->plan());
  if (deadlocks_->deadlocked().empty()) return;
  best.stuck.assign(deadlocks_->deadlocked().begin(), deadlocks_->deadlocked().end());
  best.impossible = true;
}

void Proofs::raise_bound(Budget& budget, std::uint64_t effort, Incumbent& best) {
  prover_credit_ += std::int64_t(effort);
  spend_credit(prover_credit_, budget, [&] {
    if (!is_ready(budget)) return true;
    if (!prover_) prover_.emplace(ends_, seed_);
    prover_->advance(budget);
    best.lower_bound = std::max(best.lower_bound, prover_->bound());
    if (prover_->is_solved()) best.offer(prover_->tracks());
    return !best.settled();
  });
}

bool Proofs::is_ready(Budget& budget) {
  const auto agent = Agent(ends_.distances.size());
  if (agent == problem_.agents()) return true;
  if (problem_.choices.empty() || problem_.choices_of(agent).size() == 1) {
    ends_.distances.push_back(&problem_.distances[agent]);
    ends_.earliest.push_back(problem_.alone(agent));
    return false;
  }
  if (agent < problem_.choices.size()) {
    tables_.emplace_back(problem_.graph, problem_.choices[agent]);
    budget.spend(problem_.graph.size());
  }
  ends_.goals[agent] = kNoVertex;
  ends_.distances.push_back(&tables_.back());
  ends_.earliest.push_back(tables_.back()[problem_.starts[agent]]);
  return false;
}

}  // namespace wayfield::detail::fleet
