#pragma once

#include <algorithm>
#include <vector>

#include "model/step_graph.hpp"
#include "model/turn_states.hpp"

namespace wayfield::detail {

/// Follows a given path under the rules about turns. Several moves may join two cells, so it keeps
/// the least cost so far for each state.
class PathStates {
 public:
  explicit PathStates(const TurnStates& turns) : turns_(turns), costs_(turns.size(), kInfinity) {
    turns_.for_each_first([&](TurnState state) { costs_[turns_.number(state)] = 0; });
  }

  /// The agent may be in any state, as in the middle of a route.
  void begin_under_way() { std::ranges::fill(costs_, 0); }

  /// Takes any edge from the cell that `fits(edge)`, and returns the least cost so far.
  double take(const StepGraph& graph, Cell from, const auto& fits) {
    next_.assign(costs_.size(), kInfinity);
    const auto offer = [&](TurnState state, double cost) {
      next_[turns_.number(state)] = std::min(next_[turns_.number(state)], cost);
    };
    graph.for_each_edge(from, [&](Edge edge) {
      if (!fits(edge)) return;
      const double price = graph.price(from, edge);
      turns_.for_each([&](TurnState state) {
        const double cost = costs_[turns_.number(state)];
        if (edge.move != kLinkMove) {
          const auto [next, turn] = turns_.after(state, graph.heading(from, edge));
          offer(next, cost + turn + price);
        } else if (turns_.may_stop(state)) {
          turns_.for_each_free([&](TurnState free) { offer(free, cost + price); });
        }
      });
    });
    costs_.swap(next_);
    return std::ranges::min(costs_);
  }

  /// The least cost if the route ends here.
  [[nodiscard]] double ending() const {
    double least = kInfinity;
    turns_.for_each([&](TurnState state) {
      least = std::min(least, costs_[turns_.number(state)] + turns_.ending(state));
    });
    return least;
  }

 private:
  TurnStates turns_;
  std::vector<double> costs_;
  std::vector<double> next_;
};

}  // namespace wayfield::detail
