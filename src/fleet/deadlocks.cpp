#include "fleet/deadlocks.hpp"

#include <numeric>

namespace wayfield::detail::fleet {
namespace {

/// A round's searches may have so many nodes for each vertex that its rooms may have.
constexpr std::size_t kNodesPerVertex = 256;

}  // namespace

Deadlocks::Deadlocks(const Ends& ends)
    : ends_(ends),
      search_(ends, 0),
      no_deadlines_(ends.agents(), JointSearch::kNever),
      order_in_room_(ends.graph.size(), kNoVertex),
      doubtful_(ends.agents()) {
  std::iota(doubtful_.begin(), doubtful_.end(), Agent{0});
}

void Deadlocks::advance(Budget& budget) {
  const Group mates = roommates(doubtful_[next_], budget);
  if (!mates.empty() && examine(mates, budget) == Outcome::possible) doubtful_[next_] = kNobody;
  if (++next_ < doubtful_.size()) return;
  next_ = 0;
  std::erase(doubtful_, kNobody);
  if (largest_room_ * kNodesPerVertex >= JointSearch::kMostNodes) doubtful_.clear();
  largest_room_ *= 4;
}

Group Deadlocks::roommates(Agent agent, Budget& budget) {
  const FleetGraph& graph = ends_.graph;
  std::vector<Vertex> room{ends_.starts[agent]};
  order_in_room_[room[0]] = 0;
  for (std::size_t next = 0; next < room.size() && room.size() <= largest_room_; ++next) {
    for (const Vertex to : graph.successors(room[next])) {
      if (order_in_room_[to] != kNoVertex || ends_.distance(agent, to) == Distances::kFar) continue;
      order_in_room_[to] = std::uint32_t(room.size());
      room.push_back(to);
    }
  }
  std::uint64_t effort = 10 + 3 * room.size();

  std::vector<std::pair<std::size_t, Agent>> entries;
  for (Agent other = 0; other < ends_.agents() && room.size() <= largest_room_; ++other) {
    Vertex at = ends_.starts[other];
    std::size_t ticks = 0;
    // Only a step that cannot be taken back leads into a room from outside.
    for (; !graph.is_symmetric() && order_in_room_[at] == kNoVertex; ++ticks) {
      if (ends_.distance(other, at) == 0) break;
      at = std::ranges::min(graph.successors(at), {},
                            [&](Vertex to) { return ends_.distance(other, to); });
    }
    effort += 1 + 3 * ticks;
    if (order_in_room_[at] == kNoVertex) continue;
    entries.emplace_back(ticks == 0 ? order_in_room_[at] : room.size() + ticks, other);
  }
  for (const Vertex vertex : room) order_in_room_[vertex] = kNoVertex;
  budget.spend(effort);

  std::ranges::sort(entries);
  Group mates(entries.size());
  std::ranges::transform(entries, mates.begin(), [](auto entry) { return entry.second; });
  return mates;
}

Deadlocks::Outcome Deadlocks::examine(const Group& mates, Budget& budget) {
  // Pairs and then the nearest few are quicker to try than all, and nearly every deadlock is
  // among them.
  for (std::size_t mate = 1; mate < mates.size() && !budget.ended(); ++mate) {
    if (try_group({mates[0], mates[mate]}, budget) == Outcome::impossible)
      return Outcome::impossible;
  }
  for (std::size_t size = 3; size < mates.size(); ++size) {
    const Outcome outcome =
        try_group({mates.begin(), mates.begin() + std::ptrdiff_t(size)}, budget);
    if (outcome == Outcome::impossible) return outcome;
    if (outcome == Outcome::unknown) break;
  }
  // The more crowded a room is, the fewer moves there are, so all may be easier than some.
  return try_group(mates, budget);
}

Deadlocks::Outcome Deadlocks::try_group(Group group, Budget& budget) {
  const auto run = [&](const Group& some) {
    // The nodes of a large group take longer.
    const std::size_t limit =
        std::min(largest_room_ * kNodesPerVertex, JointSearch::kMostNodes) / (1 + some.size() / 8);
    // Busy cells multiply the states by their ticks, and most deadlocks hold without them.
    search_.heed(nullptr);
    const Outcome plain = search_.run(some, no_deadlines_, limit, budget);
    if (plain != Outcome::possible || ends_.busy == nullptr) return plain;
    search_.heed(ends_.busy);
    return search_.run(some, no_deadlines_, limit, budget);
  };
  const Outcome outcome = run(group);
  if (outcome == Outcome::possible && group.size() == ends_.agents()) {
    const Tracks tracks = search_.tracks();
    plan_.resize(group.size());
    for (std::size_t member = 0; member < group.size(); ++member) {
      plan_[group[member]] = tracks[member];
    }
  }
  if (outcome != Outcome::impossible) return outcome;
  for (std::size_t member = group.size(); member-- > 0 && group.size() > 2;) {
    Group rest = group;
    rest.erase(rest.begin() + std::ptrdiff_t(member));
    if (run(rest) == Outcome::impossible) group = std::move(rest);
  }
  std::ranges::sort(group);
  deadlocked_ = std::move(group);
  return outcome;
}

}  // namespace wayfield::detail::fleet
