// Which agents of an endless fleet are getting nowhere.

#include "fleet/endless_fleet.hpp"

namespace wayfield::detail::fleet {

std::vector<std::size_t> EndlessFleet::stalled(Tick ticks) const {
  std::vector<std::size_t> found;
  for (std::size_t agent = 0; agent < members_.size(); ++agent) {
    const Member& member = members_[agent];
    if (member.table != nullptr && !member.held_since && member.progress.no_nearer >= ticks) {
      found.push_back(agent);
    }
  }
  return found;
}

std::vector<std::size_t> EndlessFleet::cut_off(bool among_held) {
  follow_edits();
  const auto is_shut = [&](Vertex vertex) { return among_held && is_held(vertex); };
  // Agents that can reach each other's vertices can reach the same goals, so one flood serves them.
  std::vector<Agent> reached_by(graph_.size(), kNobody);
  std::vector<bool> judged(graph_.size());
  std::vector<Vertex> queue;
  std::vector<std::size_t> found;
  const BitPlane& footing = model_->footing();
  for (const Agent first : line_) {
    const Vertex origin = members_[first].at;
    if (members_[first].table == nullptr || judged[origin] || is_shut(origin)) continue;
    reached_by[origin] = first;
    queue.assign(1, origin);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Vertex to : graph_.successors(queue[next])) {
        if (!is_shut(to) && std::exchange(reached_by[to], first) != first) queue.push_back(to);
      }
    }
    const auto is_reached = [&](CellId id) {
      const Cell goal = graph_.shape().cell(id);
      return footing.test(goal) && reached_by[graph_.vertex(goal)] == first;
    };
    judged[origin] = true;
    queue.assign(1, origin);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Agent agent = standing_[queue[next]];
      const GoalTables::Table* table = agent == kNobody ? nullptr : members_[agent].table;
      if (table != nullptr && std::ranges::none_of(*table->goals, is_reached)) {
        found.push_back(agent);
      }
      for (const Vertex from : graph_.predecessors(queue[next])) {
        if (reached_by[from] != first || judged[from]) continue;
        judged[from] = true;
        queue.push_back(from);
      }
    }
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace wayfield::detail::fleet
