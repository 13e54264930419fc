#include "fleet/distances.hpp"

#include <limits>
#include <queue>

namespace wayfield::detail::fleet {
namespace {

/// Breadth-first search back from the goals. It gives no table if a distance does not fit.
template <class Count>
std::vector<Count> count_steps(const FleetGraph& graph, std::span<const Vertex> goals) {
  constexpr Count kUnseen = std::numeric_limits<Count>::max();
  std::vector<Count> steps(graph.size(), kUnseen);
  std::vector<Vertex> queue(graph.size() + 1);
  std::size_t end = 0;
  // Whether a vertex is new is a coin toss to the branch predictor, so there is no branch on it.
  const auto offer = [&](Vertex vertex, Count count) {
    queue[end] = vertex;
    end += std::size_t{steps[vertex] == kUnseen};
    steps[vertex] = std::min(steps[vertex], count);
  };
  for (const Vertex goal : goals) offer(goal, 0);
  for (std::size_t next = 0; next < end; ++next) {
    const auto count = Count(steps[queue[next]] + 1);
    if (count == kUnseen) return {};
    for (const Vertex from : graph.predecessors(queue[next])) offer(from, count);
  }
  return steps;
}

/// The same, but a vertex with a toll waits in a heap until the search has come that far.
template <class Count>
std::vector<Count> count_steps(const FleetGraph& graph, std::span<const Vertex> goals,
                               const Distances::Toll& toll) {
  if (!toll) return count_steps<Count>(graph, goals);
  constexpr Count kUnseen = std::numeric_limits<Count>::max();
  using Entry = std::pair<std::uint64_t, Vertex>;
  std::vector<Count> steps(graph.size(), kUnseen);
  std::queue<Entry> plain;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> tolled;
  const auto offer = [&](Vertex vertex, std::uint64_t count, int extra) {
    steps[vertex] = 0;
    extra == 0 ? plain.push({count, vertex}) : tolled.push({count + std::uint64_t(extra), vertex});
  };
  for (const Vertex goal : goals) offer(goal, 0, goals.size() > 1 ? toll(goal) : 0);
  while (!plain.empty() || !tolled.empty()) {
    const bool is_plain = tolled.empty() || (!plain.empty() && plain.front() < tolled.top());
    const auto [count, vertex] = is_plain ? plain.front() : tolled.top();
    is_plain ? plain.pop() : tolled.pop();
    if (count >= kUnseen) return {};
    steps[vertex] = Count(count);
    for (const Vertex from : graph.predecessors(vertex)) {
      if (steps[from] == kUnseen) offer(from, count + 1, toll(from));
    }
  }
  return steps;
}

}  // namespace

Distances::Distances(const FleetGraph& graph, std::span<const Vertex> goals, const Toll& toll)
    : narrow_(count_steps<std::uint16_t>(graph, goals, toll)) {
  if (narrow_.empty()) wide_ = count_steps<std::uint32_t>(graph, goals, toll);
}

}  // namespace wayfield::detail::fleet
