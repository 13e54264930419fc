#pragma once

#include "model/far_steps.hpp"
#include "wayfield/query.hpp"

namespace wayfield::detail {

/// The user's rule for one query, and whether it has kept its promise so far.
struct OwnRule {
  const StepRule* rule = nullptr;
  bool broken = false;
};

/// A model as the graph that the general searches run on, with what one query adds to it. It holds
/// until the grid is next edited.
class StepGraph {
 public:
  StepGraph() = default;
  /// Backward, each edge stands for the step from its far end. The last two may be null.
  StepGraph(Model& model, bool backward, const Obstacles* obstacles = nullptr,
            OwnRule* own_rule = nullptr);

  /// Those that end beside the cell in memory.
  [[nodiscard]] MoveSet moves_from(Cell from) const {
    if (masks_alone_) return masks_->at(costs_.shape.id(from));
    if (masks_ == nullptr) return model_->spans_floors() ? 0 : far_.unmasked(from);
    return masks_->at(costs_.shape.id(from)) & obstacles_->moves_left(from, backward_);
  }
  [[nodiscard]] const FarSteps& far() const { return far_; }

  void for_each_near_edge(Cell from, const auto& visit) const {
    for_each_move(moves_from(from), [&](Move move) { visit(Edge{moved(from, move), move}); });
  }
  void for_each_edge(Cell from, const auto& visit) const {
    for_each_near_edge(from, visit);
    if (far_.may_leave(from)) far_.for_each(from, visit);
  }

  /// Without any turn. Infinity bars the step after all.
  [[nodiscard]] double price(Cell from, Edge edge) const {
    if (edge.move >= kFirstLeapMove || other_rules_) return price_in_full(from, edge);
    return backward_ ? costs_(edge.to, from, opposite(edge.move))
                     : costs_(from, edge.to, edge.move);
  }
  /// That of the step itself, whichever way the search runs. It is no link.
  [[nodiscard]] Heading heading(Cell from, Edge edge) const {
    if (is_vertical(edge.move) && model_->walks())
      edge.move = Stair::of(edge.move, edge.link).across;
    return backward_ ? costs_.moves->heading(edge.to, reversed(edge.move))
                     : costs_.moves->heading(from, edge.move);
  }

 private:
  [[nodiscard]] WAYFIELD_NOINLINE double price_in_full(Cell from, Edge edge) const;
  /// Gives a step that is no link its way, its rise, and its cost under the rules that are known.
  void describe(Step& step, Move move) const;
  void describe(Step& step, Stair stair) const;

  const Model* model_ = nullptr;
  const MoveMasks* masks_ = nullptr;  ///< Null unless the model `has_masks`.
  const Obstacles* obstacles_ = nullptr;
  OwnRule* own_rule_ = nullptr;
  StepCosts costs_;
  FarSteps far_;
  bool backward_ = false;
  bool other_rules_ = false;
  bool masks_alone_ = false;
};

}  // namespace wayfield::detail
