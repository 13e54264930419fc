#include "fleet/prover.hpp"

namespace wayfield::detail::fleet {

Prover::Prover(const Ends& ends, std::uint64_t seed)
    : ends_(ends),
      random_(seed),
      search_(ends, random_.next()),
      draft_(ends.graph, ends.agents()),
      cores_(ends.agents()),
      deadlines_(ends.earliest),
      meetings_(ends.agents()) {
  search_.heed(ends.busy);
  for (Agent agent = 0; agent < ends.agents(); ++agent) {
    alone_ += ends_.earliest[agent];
    unchecked_.push_back(agent);
  }
}

void Prover::advance(Budget& budget) {
  if (!cores_.is_settled()) return settle_deadlines(budget);
  if (unchecked_.empty()) return;
  const Agent agent = unchecked_.front();
  Group group{agent};
  Agent other = kNobody;
  const Track& track = draft_.tracks()[agent];
  if (!track.empty() && int(track.size()) - 1 <= deadlines_[agent]) {
    other = first_to_collide_with(agent, budget);
    if (other == kNobody) return unchecked_.pop_front();
    recheck(agent);
    // Each tries alone to keep clear, and then they try with ever more of the others.
    const int meetings = meetings_[other][agent] = ++meetings_[agent][other];
    if (meetings % 3 == 1) group = {other};
    if (meetings % 3 == 0) group = group_around(agent, other, 1 + std::size_t(meetings) / 3);
  }
  if (!replan(group, budget)) {
    node_limit_ = std::min(node_limit_ * 2, JointSearch::kMostNodes);
    // A smaller group, or another, may be easier.
    if (other != kNobody) meetings_[other][agent] = meetings_[agent][other] = 2;
  }
}

void Prover::recheck(Agent agent) {
  std::erase(unchecked_, agent);
  unchecked_.push_back(agent);
}

void Prover::settle_deadlines(Budget& budget) {
  cores_.settle(budget, settling_effort_);
  if (!cores_.is_settled()) {
    settling_effort_ *= 2;
    return;
  }
  for (Agent agent = 0; agent < ends_.agents(); ++agent) {
    deadlines_[agent] = ends_.earliest[agent] + cores_.delays()[agent];
    if (int(draft_.tracks()[agent].size()) - 1 > deadlines_[agent]) unchecked_.push_front(agent);
    meetings_[agent].clear();
  }
}

Agent Prover::first_to_collide_with(Agent agent, Budget& budget) const {
  const int last = std::ranges::max(deadlines_);
  Agent found = kNobody;
  int tick = 0;
  for (; tick < last && found == kNobody; ++tick) {
    draft_.for_each_collision(draft_.at(agent, tick), draft_.at(agent, tick + 1), tick,
                              [&](Agent other) { found = other == agent ? found : other; });
  }
  budget.spend(2 * std::uint64_t(tick) + ends_.agents() / 8 + 1);
  return found;
}

Group Prover::group_around(Agent one, Agent other, std::size_t size) {
  Group group{one, other};
  while (group.size() < size) {
    // Each collision with a member is a ticket in a lottery.
    Agent drawn = kNobody;
    std::uint64_t tickets = 0;
    for (const Agent member : group) {
      for (const auto& [outsider, meetings] : meetings_[member]) {
        if (std::ranges::count(group, outsider) != 0) continue;
        tickets += std::uint64_t(meetings * meetings);
        if (int(random_.below(tickets)) < meetings * meetings) drawn = outsider;
      }
    }
    if (drawn == kNobody) break;
    group.push_back(drawn);
  }
  return group;
}

bool Prover::replan(const Group& group, Budget& budget) {
  std::vector<int> prices(ends_.agents(), 1);
  for (const Agent member : group) {
    for (const auto& [other, meetings] : meetings_[member]) prices[other] += meetings;
  }
  for (const Agent member : group) prices[member] = 0;

  const Outcome outcome = search_.run(group, deadlines_, node_limit_, budget);
  if (outcome == Outcome::unknown) return false;
  if (outcome == Outcome::impossible) {
    learn_core(group, budget);
    return true;
  }
  Tracks tracks = search_.tracks();
  const JointSearch::Avoid avoid{draft_, prices};
  const std::size_t limit = group.size() == 1 ? node_limit_ : node_limit_ / 4;
  if (search_.run(group, deadlines_, limit, budget, &avoid) == Outcome::possible) {
    tracks = search_.tracks();
  }
  for (std::size_t member = 0; member < group.size(); ++member) {
    draft_.set(group[member], std::move(tracks[member]));
    recheck(group[member]);
  }
  return true;
}

// The later the deadlines that still cannot be kept, and the fewer, the more a core rules out.
void Prover::learn_core(Group group, Budget& budget) {
  std::vector<int> deadlines = search_.proven_deadlines();
  // To make a core stronger may cost a few times as much as it did to find it.
  constexpr std::size_t kFewNodes = 10'000;
  const std::size_t limit = std::min(search_.nodes() * 3 / 2 + kFewNodes, JointSearch::kMostNodes);
  const std::size_t allowed = search_.nodes() + 5 * kFewNodes;
  std::size_t nodes = 0;
  const auto holds = [&](const Group& some, Agent agent, int deadline) {
    if (nodes > allowed) return false;
    std::vector<int> later = deadlines;
    later[agent] = deadline;
    const Outcome outcome = search_.run(some, later, limit, budget);
    nodes += search_.nodes();
    if (outcome != Outcome::impossible) return false;
    deadlines = search_.proven_deadlines();
    return true;
  };
  for (std::size_t member = group.size(); member-- > 0 && group.size() > 1;) {
    Group rest = group;
    rest.erase(rest.begin() + std::ptrdiff_t(member));
    if (holds(rest, group[member], deadlines[group[member]])) group = std::move(rest);
  }

  Group named;
  for (Agent agent = 0; agent < ends_.agents(); ++agent) {
    if (deadlines[agent] == JointSearch::kNever) continue;
    if (std::ranges::count(group, agent) != 0 || !holds(group, agent, JointSearch::kNever)) {
      named.push_back(agent);
    }
  }
  // They take turns, in strides that double while the core holds and halve once it has not.
  std::vector<int> strides(named.size(), 1);
  std::vector<bool> rising(named.size(), true);
  while (std::ranges::any_of(strides, [](int stride) { return stride > 0; })) {
    for (std::size_t at = 0; at < named.size(); ++at) {
      const Agent agent = named[at];
      if (strides[at] == 0) continue;
      const int later = deadlines[agent] + strides[at];
      if (later >= JointSearch::kNever || !holds(group, agent, later)) rising[at] = false;
      strides[at] = rising[at] ? strides[at] * 2 : strides[at] / 2;
    }
  }

  Core core;
  for (const Agent agent : named) {
    if (deadlines[agent] != JointSearch::kNever)
      core.push_back({agent, deadlines[agent] + 1 - ends_.earliest[agent]});
  }
  // An empty one would mean that there is no plan, which `Deadlocks` find out and explain.
  if (!core.empty()) cores_.add(std::move(core));
}

}  // namespace wayfield::detail::fleet
