#include "fleet/tswap.hpp"

#include <algorithm>

namespace wayfield::detail::fleet {
namespace {

class Tswap {
 public:
  explicit Tswap(Problem& problem)
      : problem_(problem), tracks_(problem.agents()), holders_(problem.graph.size(), kNobody) {
    for (Agent agent = 0; agent < problem.agents(); ++agent) {
      tracks_[agent] = {problem.starts[agent]};
      holders_[problem.starts[agent]] = agent;
    }
  }

  std::optional<Tracks> run(Budget& budget) {
    while (true) {
      std::vector<std::pair<int, Agent>> away;
      for (Agent agent = 0; agent < tracks_.size(); ++agent) {
        const int left = problem_.distances[agent][tracks_[agent].back()];
        if (left > 0) away.emplace_back(-left, agent);
      }
      if (away.empty()) return std::move(tracks_);
      ++tick_;
      std::ranges::sort(away);
      for (const auto& [left, agent] : away) step_from(agent);
      for (const auto& [left, agent] : away) hand_over(agent);
      if (!budget.spend(tracks_.size() + 30 * away.size())) return std::nullopt;
    }
  }

 private:
  [[nodiscard]] bool has_moved(Agent agent) const { return tracks_[agent].size() > tick_; }
  [[nodiscard]] bool is_nearer(Agent agent, Vertex from, Vertex to) const {
    return problem_.distances[agent][to] < problem_.distances[agent][from];
  }
  [[nodiscard]] bool is_clear(Vertex from, Vertex to) const {
    bool clear = holders_[to] == kNobody;
    problem_.graph.for_each_crossing(from, to, [&](Vertex one, Vertex next) {
      const Agent other = holders_[next];
      if (other != kNobody && has_moved(other) && tracks_[other].end()[-2] == one) clear = false;
    });
    return clear;
  }

  /// Moves the agent if it can, and then those that it makes room for.
  void step_from(Agent first) {
    queue_ = {first};
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const Agent agent = queue_[next];
      if (agent == kNobody || has_moved(agent)) continue;
      const Vertex from = tracks_[agent].back();
      const auto steps = problem_.graph.successors(from);
      const auto step = std::ranges::find_if(
          steps, [&](Vertex to) { return is_nearer(agent, from, to) && is_clear(from, to); });
      if (step == steps.end()) continue;
      tracks_[agent].resize(tick_, from);
      tracks_[agent].push_back(*step);
      holders_[from] = kNobody;
      holders_[*step] = agent;
      for (const Vertex behind : problem_.graph.predecessors(from))
        queue_.push_back(holders_[behind]);
    }
  }

  /// While an agent is held up by one whose way ends sooner, they exchange their goals.
  void hand_over(Agent agent) {
    while (agent != kNobody && !has_moved(agent)) {
      const Vertex from = tracks_[agent].back();
      Agent ahead = kNobody;
      for (const Vertex to : problem_.graph.successors(from)) {
        const Agent other = holders_[to];
        if (other == kNobody || !is_nearer(agent, from, to) || !is_nearer(other, from, to))
          continue;
        if (problem_.distances[other][to] < problem_.distances[agent][to]) ahead = other;
      }
      if (ahead == kNobody) return;
      std::swap(problem_.goals[agent], problem_.goals[ahead]);
      std::swap(problem_.distances[agent], problem_.distances[ahead]);
      step_from(ahead);
      agent = ahead;
    }
  }

  Problem& problem_;
  Tracks tracks_;               ///< Each up to its last step.
  std::vector<Agent> holders_;  ///< For each vertex.
  std::vector<Agent> queue_;
  std::size_t tick_ = 0;
};

}  // namespace

std::optional<Tracks> plan_by_tswap(Problem& problem, Budget& budget) {
  return Tswap(problem).run(budget);
}

}  // namespace wayfield::detail::fleet
