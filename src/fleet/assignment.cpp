#include "fleet/assignment.hpp"

#include <algorithm>
#include <numeric>

#include "fleet/transport.hpp"

namespace wayfield::detail::fleet {
namespace {

/// Agents that all have the same goals flow along the graph itself, with no table of distances.
void join_by_steps(const FleetGraph& graph, Transport& transport) {
  for (Vertex from = 0; from < graph.size(); ++from) {
    for (const Vertex to : graph.successors(from)) transport.add_arc(from, to, 1);
  }
}

/// Any other agent has a node after those of the vertices, and an arc to each goal in its reach.
void join_to_choices(const Problem& problem, Transport& transport, Budget& budget) {
  const FleetGraph& graph = problem.graph;
  std::vector<Agent> wanted_by(graph.size(), kNobody);
  std::vector<Agent> seen_by(graph.size(), kNobody);
  std::vector<std::pair<Vertex, int>> queue;
  for (Agent agent = 0; agent < problem.agents() && !budget.ended(); ++agent) {
    for (const Vertex goal : problem.choices[agent]) wanted_by[goal] = agent;
    // The others cannot take all of its nearest goals, so it never needs more than that many.
    std::size_t missing = std::min(problem.choices[agent].size(), problem.agents());
    queue = {{problem.starts[agent], 0}};
    seen_by[problem.starts[agent]] = agent;
    for (std::size_t next = 0; next < queue.size() && missing > 0; ++next) {
      const auto [from, steps] = queue[next];
      if (wanted_by[from] == agent) {
        transport.add_arc(Transport::Node(graph.size() + agent), from, steps);
        --missing;
      }
      for (const Vertex to : graph.successors(from)) {
        if (std::exchange(seen_by[to], agent) != agent) queue.emplace_back(to, steps + 1);
      }
    }
    budget.spend(queue.size());
  }
}

}  // namespace

std::vector<std::vector<Vertex>> choices_in(const FleetQuery& query, const FleetGraph& graph) {
  if (!query.any_goal && query.goal_agents.empty()) return {};
  std::vector<std::vector<Vertex>> choices(query.any_goal ? 1 : query.starts.size());
  for (std::size_t goal = 0; goal < query.goals.size(); ++goal) {
    const Vertex vertex = graph.vertex(query.goals[goal]);
    if (vertex != kNoVertex)
      choices[query.any_goal ? 0 : query.goal_agents[goal]].push_back(vertex);
  }
  for (std::vector<Vertex>& goals : choices) {
    std::ranges::sort(goals);
    goals.erase(std::unique(goals.begin(), goals.end()), goals.end());
  }
  return choices;
}

bool assign_goals(Problem& problem, Budget& budget, Incumbent& best) {
  const std::size_t vertices = problem.graph.size();
  Transport transport(vertices + problem.agents());
  std::vector<Transport::Node> sources = problem.starts;
  if (problem.choices.size() == 1) {
    join_by_steps(problem.graph, transport);
  } else {
    join_to_choices(problem, transport, budget);
    std::iota(sources.begin(), sources.end(), Transport::Node(vertices));
  }
  for (const std::vector<Vertex>& goals : problem.choices) {
    for (const Vertex goal : goals) transport.add_sink(goal);
  }
  problem.goals = transport.solve(sources, budget);
  if (problem.goals.size() == problem.agents()) return true;
  if (budget.ended()) return false;
  for (std::size_t agent = 0; agent < sources.size(); ++agent) {
    if (transport.is_cut_off(sources[agent])) best.stuck.push_back(agent);
  }
  best.impossible = true;
  return false;
}

void rule_out_goals(Problem& problem, std::span<const std::size_t> agents) {
  problem.choices.resize(problem.agents(), std::vector(problem.choices[0]));
  for (const std::size_t agent : agents) std::erase(problem.choices[agent], problem.goals[agent]);
}

void even_out_goals(Problem& problem, Budget& budget) {
  const std::size_t agents = problem.agents();
  const auto may_take = [&](std::size_t agent, std::size_t other) {
    return std::ranges::binary_search(problem.choices_of(agent), problem.goals[other]);
  };
  std::vector<int> lengths(agents);
  for (std::size_t agent = 0; agent < agents; ++agent) {
    lengths[agent] = problem.distances[agent][problem.starts[agent]];
  }
  // A thousand agents settle well within this, and it keeps a vast fleet from waiting long.
  constexpr std::size_t kMostPairs = std::size_t{1} << 26;
  std::size_t unchanged = 0;
  for (std::size_t turn = 0; unchanged < agents && turn * agents < kMostPairs; ++turn) {
    const std::size_t near = turn % agents;
    ++unchanged;
    for (std::size_t far = 0; far < agents; ++far) {
      if (lengths[far] < lengths[near] + 2) continue;
      const int one = problem.distances[near][problem.starts[far]];
      if (one <= lengths[near] || one >= lengths[far]) continue;
      const int other = problem.distances[far][problem.starts[near]];
      if (one + other != lengths[near] + lengths[far]) continue;
      if (!may_take(far, near) || !may_take(near, far)) continue;
      std::swap(problem.goals[near], problem.goals[far]);
      std::swap(problem.distances[near], problem.distances[far]);
      lengths[far] = one;
      lengths[near] = other;
      unchanged = 0;
    }
    if (!budget.spend(1 + agents / 2)) return;
  }
}

}  // namespace wayfield::detail::fleet
