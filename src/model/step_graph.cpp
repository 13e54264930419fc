#include "model/step_graph.hpp"

namespace wayfield::detail {
namespace {

/// Where a rule that no kernel knows changes the cost of a step, or bars it with infinity.
double by_other_rules([[maybe_unused]] const Model& model, const Step& step) { return step.cost; }

double by_own_rule(OwnRule& own, const Step& step) {
  // Once the promise is broken every step is barred, which soon ends the search.
  if (own.broken || step.cost == kInfinity) return kInfinity;
  const double price = own.rule->price(step);
  own.broken = !(inclusive(price) >= step.length * own.rule->least_cost) ||
               (price > std::max(kMaxAmount, step.cost) && price < kInfinity);
  return own.broken ? kInfinity : price;
}

}  // namespace

StepGraph::StepGraph(Model& model, bool backward, const Obstacles* obstacles, OwnRule* own_rule)
    : model_(&model),
      masks_(&model.masks(backward)),
      obstacles_(obstacles),
      own_rule_(own_rule),
      costs_(model.step_costs()),
      far_(model, backward, obstacles),
      backward_(backward),
      other_rules_(own_rule != nullptr || model.profile().has(kOtherRule)) {}

double StepGraph::price_in_full(Cell from, Edge edge) const {
  const Move move = backward_ ? reversed(edge.move) : edge.move;
  Step step{backward_ ? edge.to : from, backward_ ? from : edge.to};
  step.length = costs_.moves->length(step.from, move);
  if (move == kLinkMove) {
    step.link = edge.link;
    step.cost = model_->grid().links[edge.link].cost;
  } else {
    const Lattice& lattice = model_->grid();
    const Cell way = lattice.way(step.from, costs_.moves->offset(move));
    const CellSize pitch = lattice.pitch({1, 1});
    step.way = {way.x * pitch.x, way.y * pitch.y};
    step.cost = is_leap(move) ? costs_.of_length(step.from, step.to, step.length)
                              : costs_(step.from, step.to, move);
  }
  if (step.cost < kInfinity) step.cost = by_other_rules(*model_, step);
  return own_rule_ == nullptr ? step.cost : by_own_rule(*own_rule_, step);
}

}  // namespace wayfield::detail
