#include "fleet/working_plan.hpp"

#include "fleet/busy_cells.hpp"

namespace wayfield::detail::fleet {
namespace {

/// For each tick of a track, in the table or in the lists of visits.
constexpr std::uint64_t kEffortPerWrittenTick = 2;

/// Calls `visit(vertex, first, end)` for each stay before the arrival, which takes the ticks from
/// the `first` up to the `end`.
void for_each_stay(const Track& track, const auto& visit) {
  for (int first = 0, end = 1; end < int(track.size()); ++end) {
    if (track[end] == track[first]) continue;
    visit(track[first], first, end);
    first = end;
  }
}

}  // namespace

WorkingPlan::WorkingPlan(const Problem& problem, Budget& budget)
    : problem_(problem),
      table_(problem.graph, budget),
      search_(problem, table_),
      tracks_(problem.agents()),
      visits_(problem.graph.size()),
      parked_(problem.graph.size(), kNobody) {}

void WorkingPlan::clear(Budget& budget) {
  table_.clear();
  busy_ticks_ = 0;
  for (Track& track : tracks_) track.clear();
  for (auto& visits : visits_) visits.clear();
  std::ranges::fill(parked_, kNobody);
  budget.spend(100 + visits_.size());
}

void WorkingPlan::place(Agent agent, const Track& track, Budget& budget) {
  add(track, budget);
  record(agent, track, budget);
}

void WorkingPlan::lift(Agent agent, Budget& budget) {
  remove(tracks_[agent], budget);
  record(agent, {}, budget);
}

void WorkingPlan::add(const Track& track, Budget& budget) {
  table_.add(track);
  budget.spend(8 + kEffortPerWrittenTick * track.size());
}

void WorkingPlan::remove(const Track& track, Budget& budget) {
  table_.remove(track);
  budget.spend(8 + kEffortPerWrittenTick * track.size());
}

void WorkingPlan::record(Agent agent, const Track& track, Budget& budget) {
  Track& old = tracks_[agent];
  for_each_stay(old, [&](Vertex vertex, int first, int end) {
    std::vector<Visit>& visits = visits_[vertex];
    *std::ranges::find(visits, Visit{first, end, agent}) = visits.back();
    visits.pop_back();
  });
  for_each_stay(track, [&](Vertex vertex, int first, int end) {
    visits_[vertex].push_back({first, end, agent});
  });
  budget.spend(kEffortPerWrittenTick * (old.size() + track.size()));
  old = track;
  parked_[problem_.goals[agent]] = track.empty() ? kNobody : agent;
}

bool WorkingPlan::has_room(int tick, Budget& budget) {
  constexpr int kTicksAtOnce = 64;
  if (tick > table_.most_ticks()) return false;
  while (problem_.busy != nullptr && busy_ticks_ <= tick) {
    if (is_full() || budget.ended()) return false;
    const int first = std::exchange(busy_ticks_, busy_ticks_ + kTicksAtOnce);
    budget.spend(problem_.busy->write(table_, first, busy_ticks_));
  }
  return !is_full();
}

bool WorkingPlan::admits(Agent agent, const Track& track, Budget& budget) {
  const int last = int(track.size()) - 1;
  if (last < 0 || track[0] != problem_.starts[agent] || track.back() != problem_.goals[agent]) {
    return false;
  }
  if (!budget.spend(track.size()) || !has_room(last, budget) || last < earliest(agent))
    return false;
  for (int tick = 0; tick < last; ++tick) {
    const Vertex from = track[tick];
    const Vertex to = track[tick + 1];
    if (table_.is_taken(to, tick + 1)) return false;
    if (from == to) continue;
    if (table_.blocks().plane(from, to) == 0 || table_.is_barred(from, to, tick)) return false;
  }
  return true;
}

bool WorkingPlan::find(Agent agent, TrackSearch::Limits limits, Budget& budget, Random& random,
                       Track& track) {
  limits.latest = std::min(limits.latest, table_.most_ticks());
  limits.earliest = earliest(agent, limits.earliest);
  return budget.spend(10) && limits.earliest <= limits.latest && has_room(limits.latest, budget) &&
         search_.find(agent, limits, budget, random, track);
}

Agent WorkingPlan::who(Vertex vertex, int tick) const {
  if (!table_.is_taken(vertex, tick)) return kNobody;
  if (const Agent agent = parked_[vertex]; agent != kNobody && tick >= arrival(agent)) return agent;
  const auto visit = std::ranges::find_if(
      visits_[vertex], [&](Visit one) { return one.first <= tick && tick < one.end; });
  return visit == visits_[vertex].end() ? kNobody : visit->agent;
}

Vertex step_nearer(const Problem& problem, Agent agent, Vertex from, Random& random) {
  const Distances& distances = problem.distances[agent];
  const int left = distances[from];
  Vertex chosen = from;
  std::uint32_t choices = 0;
  for (const Vertex to : problem.graph.successors(from)) {
    if (distances[to] < left && random.below(++choices) == 0) chosen = to;
  }
  return chosen;
}

}  // namespace wayfield::detail::fleet
