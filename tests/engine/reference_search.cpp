// Dijkstra's algorithm, over a cell, the places passed and a heading.

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <tuple>

#include "engine/reference.hpp"

namespace wayfield::test {

Reference::Best Reference::after(Best so_far, std::size_t heading, const Arc& arc) const {
  const bool turns = heading != 0 && arc.heading != 0 && heading != arc.heading;
  return {so_far.first + arc.cost + (turns ? rules_.turn_cost : 0),
          so_far.second + arc.true_length};
}

Reference::Best Reference::retrace(const Route& route) const {
  const std::vector<Cell>& path = route.path;
  // A leap, or a way round a narrow map, may join the same cells as a move but with another
  // heading.
  std::map<std::size_t, Best> by_heading;
  if (!path.empty() && stands(path[0])) by_heading[0] = {};
  auto taken = route.links.begin();
  for (std::size_t step = 0; step + 1 < path.size() && !by_heading.empty(); ++step) {
    std::optional<std::size_t> link;
    if (taken != route.links.end() && taken->step == step) link = (taken++)->link;
    std::map<std::size_t, Best> onward;
    for (const Arc& arc : arcs_from(path[step])) {
      if (arc.to != path[step + 1] || arc.link != link) continue;
      Best& known = onward.try_emplace(arc.heading, kInfinity, 0).first->second;
      for (const auto& [heading, so_far] : by_heading) {
        known = std::min(known, after(so_far, heading, arc));
      }
    }
    by_heading = std::move(onward);
  }
  Best best{kInfinity, 0};
  if (taken != route.links.end()) return best;
  for (const auto& [heading, whole] : by_heading) best = std::min(best, whole);
  return best;
}

std::vector<Reference::Best> Reference::search(std::span<const Cell> sources, bool backward,
                                               std::span<const Cell> via,
                                               std::span<const double> start_costs) const {
  std::vector<std::vector<const Arc*>> arcs(cells_.size());
  for (const Cell cell : standing_) {
    for (const Arc& arc : arcs_from(cell)) arcs[index(backward ? arc.to : cell)].push_back(&arc);
  }
  const auto state = [&](std::size_t at, std::size_t passed, std::size_t heading) {
    return (passed * cells_.size() + at) * headings_.size() + heading;
  };
  std::vector<bool> settled(state(0, via.size() + 1, 0));
  std::vector<Best> offered(settled.size(), {kInfinity, 0});
  std::vector<Best> best(cells_.size(), {kInfinity, 0});

  using Entry = std::tuple<Best, std::size_t, std::size_t, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Best start{start_costs.empty() ? 0 : start_costs[i], 0};
    if (stands(sources[i]) && start.first < kInfinity)
      frontier.emplace(start, index(sources[i]), 0, 0);
  }
  while (!frontier.empty()) {
    auto [so_far, at, passed, heading] = frontier.top();
    frontier.pop();
    while (passed < via.size() && via[passed] == cells_[at]) ++passed;
    if (settled[state(at, passed, heading)]) continue;
    settled[state(at, passed, heading)] = true;
    if (passed == via.size()) best[at] = std::min(best[at], so_far);
    for (const Arc* arc : arcs[at]) {
      const std::size_t other = index(backward ? arc->from : arc->to);
      const Best next = after(so_far, heading, *arc);
      Best& known = offered[state(other, passed, arc->heading)];
      if (next >= known) continue;
      known = next;
      frontier.emplace(next, other, passed, arc->heading);
    }
  }
  return best;
}

std::vector<double> Reference::field(std::span<const Cell> sources, bool backward,
                                     std::span<const Cell> via) const {
  std::vector<double> costs;
  costs.reserve(cells_.size());
  for (const Best& best : search(sources, backward, via)) costs.push_back(best.first);
  return costs;
}

int turns(std::span<const Cell> path) {
  int count = 0;
  for (std::size_t i = 2; i < path.size(); ++i) {
    count += int(minus(path[i], path[i - 1]) != minus(path[i - 1], path[i - 2]));
  }
  return count;
}

}  // namespace wayfield::test
