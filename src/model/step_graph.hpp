#pragma once

#include "model/obstacles.hpp"

namespace wayfield::detail {

/// A step that a search may take from some cell.
struct Edge {
  Cell to;
  Move move;
};

/// A model as the graph that the general searches run on, with what one query adds to it. It holds
/// until the grid is next edited.
class StepGraph {
 public:
  StepGraph() = default;
  /// Backward, each edge stands for the step from its far end. `obstacles` may be null.
  StepGraph(Model& model, bool backward, const Obstacles* obstacles = nullptr);

  [[nodiscard]] MoveSet moves_from(Cell from) const {
    const MoveSet moves = masks_->at(costs_.shape.id(from));
    return obstacles_ == nullptr ? moves : moves & obstacles_->moves_left(from);
  }
  void for_each_edge(Cell from, const auto& visit) const {
    for_each_move(moves_from(from), [&](Move move) { visit(Edge{moved(from, move), move}); });
  }

  /// Without any turn. Infinity bars the step after all.
  [[nodiscard]] double price(Cell from, Edge edge) const {
    const double cost =
        backward_ ? costs_(edge.to, from, opposite(edge.move)) : costs_(from, edge.to, edge.move);
    return other_rules_ ? by_other_rules(from, edge, cost) : cost;
  }
  /// That of the step itself, whichever way the search runs.
  [[nodiscard]] Heading heading(Edge edge) const {
    return costs_.moves->heading_of[backward_ ? opposite(edge.move) : edge.move];
  }

 private:
  [[nodiscard]] double by_other_rules(Cell from, Edge edge, double cost) const;

  const MoveMasks* masks_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
  StepCosts costs_;
  bool backward_ = false;
  bool other_rules_ = false;
};

}  // namespace wayfield::detail
