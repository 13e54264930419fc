#include "fleet/neighbourhood_search.hpp"

#include <numeric>

namespace wayfield::detail::fleet {
namespace {

constexpr int kLargestGroup = 8;
/// A walk begins up to so many ticks before a tick that its agent loses.
constexpr int kWalkLead = 6;
constexpr int kWalksPerGroup = 8;
/// For each agent, before the first annealing.
constexpr std::uint64_t kGreedyRounds = 100;

}  // namespace

NeighbourhoodSearch::NeighbourhoodSearch(const Problem& problem, std::uint64_t seed, Budget& budget)
    : problem_(problem),
      random_(seed),
      plan_(problem, budget),
      alone_(problem.agents()),
      is_changed_(problem.agents()) {
  for (Agent agent = 0; agent < problem.agents(); ++agent) alone_[agent] = problem.alone(agent);
}

void NeighbourhoodSearch::run(Budget& budget, std::uint64_t effort, Incumbent& best) {
  if (best.cost != published_ || (adopted_ && plan_.is_full())) adopted_ = adopt(best, budget);
  const std::uint64_t begun = budget.effort();
  if (!adopted_) budget.spend(effort);
  while (budget.effort() - begun < effort && !budget.ended() && !best.settled()) {
    gather(1 + random_.below(kLargestGroup), budget);
    replan(allowance(), budget);
    if (cost_ < best.cost) publish(best);
  }
}

bool NeighbourhoodSearch::adopt(const Incumbent& best, Budget& budget) {
  plan_.clear(budget);
  cost_ = published_ = best.cost;
  rounds_ = heat_ = 0;
  cold_at_ = kGreedyRounds * problem_.agents();
  for (Agent agent = 0; agent < problem_.agents(); ++agent) {
    const Track& track = best.tracks[agent];
    if (!plan_.admits(agent, track, budget)) return false;
    plan_.place(agent, track, budget);
  }
  return true;
}

void NeighbourhoodSearch::publish(Incumbent& best) {
  // Memory may run out here, but not while the incumbent is partly written.
  for (const Agent agent : changed_) best.tracks[agent].reserve(plan_.tracks()[agent].size());
  for (const Agent agent : changed_) {
    best.tracks[agent] = plan_.tracks()[agent];
    is_changed_[agent] = false;
  }
  changed_.clear();
  best.cost = published_ = cost_;
}

// No solver knows when the call will end, so there are spells of annealing, each as long as all
// before it. A spell starts by allowing about twice the mean delay, and cools to nothing.
int NeighbourhoodSearch::allowance() {
  if (++rounds_ == cold_at_) {
    const auto delays =
        std::uint64_t(std::accumulate(alone_.begin(), alone_.end(), cost_, std::minus()));
    heat_ = 2048 * delays / (2 * delays + problem_.agents());
    cold_at_ *= 2;
  }
  const std::uint64_t chance = heat_ * 2 * (cold_at_ - rounds_) / cold_at_;
  int allowed = 0;
  while (random_.below(1024) < chance) ++allowed;
  return allowed;
}

void NeighbourhoodSearch::join(Agent agent) {
  if (agent != kNobody && std::ranges::count(group_, agent) == 0) group_.push_back(agent);
}

void NeighbourhoodSearch::gather(std::size_t size, Budget& budget) {
  Agent late = random_.below(problem_.agents());
  for (std::size_t left = problem_.agents(); left != 0 && delay(late) == 0; --left) {
    late = random_.below(problem_.agents());
    budget.spend(1);
  }
  group_.assign(1, late);
  // Much of a crowd's delay is that of agents who wait until others have passed over their goals.
  if (random_.below(2) == 0) {
    for (int tick = plan_.arrival(late) - 1; tick >= alone_[late] && group_.size() < size; --tick) {
      join(plan_.who(problem_.goals[late], tick));
      budget.spend(1);
    }
  }
  for (int walks = 0; walks < kWalksPerGroup && group_.size() < size; ++walks) {
    walk(group_[random_.below(group_.size())], size, budget);
  }
}

void NeighbourhoodSearch::walk(Agent agent, std::size_t size, Budget& budget) {
  if (delay(agent) == 0) return;
  const Distances& distances = problem_.distances[agent];
  const Track& track = plan_.tracks()[agent];
  // The time that it has lost never falls, so the tick at which it passes some amount is found by
  // halving.
  const auto lost_by = [&](int tick) {
    return tick + distances[track[tick]] - distances[track[0]];
  };
  const int amount = int(random_.below(lost_by(plan_.arrival(agent))));
  int tick = 0;
  for (int after = plan_.arrival(agent); after - tick > 1;) {
    const int middle = (tick + after) / 2;
    (lost_by(middle) > amount ? after : tick) = middle;
  }
  tick = std::max(0, tick - int(random_.below(kWalkLead)));
  for (Vertex at = track[tick]; tick + 1 < plan_.arrival(agent) && group_.size() < size; ++tick) {
    const Vertex to = step_nearer(problem_, agent, at, random_);
    plan_.for_each_in_the_way(at, to, tick, [&](Agent other) { join(other); });
    at = to;
    budget.spend(4);
  }
}

void NeighbourhoodSearch::replan(int allowed, Budget& budget) {
  const Tracks& tracks = plan_.tracks();
  // The late agent usually goes first, and then the others as they were met.
  if (random_.below(4) == 0) random_.shuffle(std::span(group_));
  if (fresh_.size() < group_.size()) fresh_.resize(group_.size());
  for (const Agent agent : group_) plan_.remove(tracks[agent], budget);
  // What the group may lose in all, beyond the earliest arrivals that the others leave it.
  int slack = allowed;
  earliest_.clear();
  for (const Agent agent : group_) {
    earliest_.push_back(plan_.earliest(agent));
    slack += plan_.arrival(agent) - earliest_.back();
  }
  std::size_t done = 0;
  for (; done < group_.size(); ++done) {
    const int earliest = earliest_[done];
    const TrackSearch::Limits limits{earliest, earliest + slack, kNarrowBeam};
    if (!plan_.find(group_[done], limits, budget, random_, fresh_[done])) break;
    slack -= int(fresh_[done].size()) - 1 - earliest;
    plan_.add(fresh_[done], budget);
  }
  if (done < group_.size()) {
    for (std::size_t i = 0; i < done; ++i) plan_.remove(fresh_[i], budget);
    for (const Agent agent : group_) plan_.add(tracks[agent], budget);
    return;
  }
  cost_ += allowed - slack;
  for (std::size_t i = 0; i < done; ++i) {
    const Agent agent = group_[i];
    plan_.record(agent, fresh_[i], budget);
    if (!is_changed_[agent]) changed_.push_back(agent);
    is_changed_[agent] = true;
  }
}

}  // namespace wayfield::detail::fleet
