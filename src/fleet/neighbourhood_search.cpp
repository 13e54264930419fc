#include "fleet/neighbourhood_search.hpp"

#include <numeric>

namespace wayfield::detail::fleet {

NeighbourhoodSearch::NeighbourhoodSearch(const Problem& problem, std::uint64_t seed)
    : problem_(problem),
      random_(seed),
      table_(problem.graph),
      search_(problem, table_),
      alone_(problem.agents()),
      owners_(problem.graph.size(), kNobody),
      visits_(problem.graph.size()),
      is_changed_(problem.agents()) {
  for (Agent agent = 0; agent < problem.agents(); ++agent) {
    alone_[agent] = problem.distances[agent][problem.starts[agent]];
    owners_[problem.goals[agent]] = agent;
  }
}

void NeighbourhoodSearch::run(Budget& budget, std::uint64_t effort, Incumbent& best) {
  if (best.cost != published_) adopt(best, budget);
  if (tracks_.empty()) budget.spend(effort);
  for (const std::uint64_t end = budget.effort() + effort;
       !tracks_.empty() && budget.effort() < end && !budget.ended() && !best.settled();) {
    gather(2 + random_.below(7), budget);
    replan(0, budget);
    if (cost_ < best.cost) publish(best);
  }
}

void NeighbourhoodSearch::adopt(const Incumbent& best, Budget& budget) {
  table_.clear();
  for (auto& visits : visits_) visits.clear();
  tracks_ = best.tracks;
  cost_ = published_ = best.cost;
  for (Agent agent = 0; agent < problem_.agents(); ++agent) {
    if (arrival(agent) > table_.most_ticks() || !budget.spend(4 * tracks_[agent].size())) {
      tracks_.clear();
      return;
    }
    table_.add(tracks_[agent]);
    note_visits(agent);
  }
}

void NeighbourhoodSearch::publish(Incumbent& best) {
  // Memory may run out here, but not while the incumbent is partly written.
  for (const Agent agent : changed_) best.tracks[agent].reserve(tracks_[agent].size());
  for (const Agent agent : changed_) {
    best.tracks[agent] = tracks_[agent];
    is_changed_[agent] = false;
  }
  changed_.clear();
  best.cost = published_ = cost_;
}

void NeighbourhoodSearch::note_visits(Agent agent) {
  for (int tick = 0; tick < arrival(agent); ++tick) {
    visits_[tracks_[agent][tick]].push_back({tick, agent});
  }
}

void NeighbourhoodSearch::forget_visits(Agent agent) {
  for (int tick = 0; tick < arrival(agent); ++tick) {
    std::vector<Visit>& visits = visits_[tracks_[agent][tick]];
    *std::ranges::find(visits, agent, &Visit::agent) = visits.back();
    visits.pop_back();
  }
}

Agent NeighbourhoodSearch::who(Vertex vertex, int tick) const {
  if (!table_.is_taken(vertex, tick)) return kNobody;
  const auto visit = std::ranges::find(visits_[vertex], tick, &Visit::tick);
  return visit == visits_[vertex].end() ? owners_[vertex] : visit->agent;
}

void NeighbourhoodSearch::join(Agent agent) {
  if (agent != kNobody && std::ranges::count(group_, agent) == 0) group_.push_back(agent);
}

void NeighbourhoodSearch::gather(std::size_t size, Budget& budget) {
  Agent first = random_.below(problem_.agents());
  while (delay(first) == 0 && budget.spend(1)) first = random_.below(problem_.agents());
  group_.assign(1, first);
  for (int tries = 0; tries < 10 && group_.size() < size; ++tries) {
    walk(group_[random_.below(group_.size())], size, budget);
  }
}

void NeighbourhoodSearch::walk(Agent agent, std::size_t size, Budget& budget) {
  const Distances& distances = problem_.distances[agent];
  int tick = int(random_.below(tracks_[agent].size()));
  for (Vertex at = tracks_[agent][tick]; group_.size() < size; ++tick) {
    Vertex chosen = kNoVertex;
    std::uint32_t choices = 0;
    const auto consider = [&](Vertex to) {
      if (tick + 1 + distances[to] < arrival(agent) && random_.below(++choices) == 0) chosen = to;
    };
    consider(at);
    for (const Vertex to : problem_.graph.successors(at)) consider(to);
    budget.spend(4);
    if (chosen == kNoVertex) return;
    join(who(chosen, tick + 1));
    if (chosen != at && table_.is_barred(at, chosen, tick)) join(who(chosen, tick));
    at = chosen;
  }
}

void NeighbourhoodSearch::replan(int allowance, Budget& budget) {
  random_.shuffle(std::span(group_));
  if (fresh_.size() < group_.size()) fresh_.resize(group_.size());
  for (const Agent agent : group_) {
    table_.remove(tracks_[agent]);
    budget.spend(2 * tracks_[agent].size());
  }
  int slack = allowance;
  earliest_.clear();
  for (const Agent agent : group_) {
    earliest_.push_back(table_.free_from(problem_.goals[agent], alone_[agent]));
    slack += arrival(agent) - earliest_.back();
  }
  std::size_t done = 0;
  for (; done < group_.size(); ++done) {
    const int earliest = earliest_[done];
    if (!search_.find(group_[done], earliest, earliest + slack, budget, random_, fresh_[done])) {
      break;
    }
    slack -= int(fresh_[done].size()) - 1 - earliest;
    table_.add(fresh_[done]);
  }
  if (done < group_.size()) {
    for (std::size_t i = 0; i < done; ++i) table_.remove(fresh_[i]);
    for (const Agent agent : group_) table_.add(tracks_[agent]);
    return;
  }
  cost_ += allowance - slack;
  for (std::size_t i = 0; i < done; ++i) {
    const Agent agent = group_[i];
    forget_visits(agent);
    tracks_[agent].swap(fresh_[i]);
    note_visits(agent);
    if (!is_changed_[agent]) changed_.push_back(agent);
    is_changed_[agent] = true;
  }
}

}  // namespace wayfield::detail::fleet
