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
      masks_(model.has_masks() ? &model.masks(backward) : nullptr),
      obstacles_(obstacles),
      own_rule_(own_rule),
      costs_(model.step_costs()),
      far_(model, backward, obstacles),
      backward_(backward),
      other_rules_(own_rule != nullptr || model.profile().has(kOtherRule) ||
                   (model.profile().has(kClimbs) && !model.spans_floors())),
      masks_alone_(masks_ != nullptr && obstacles == nullptr) {}

void StepGraph::describe(Step& step, Move move) const {
  const GridData& grid = model_->grid();
  const Rules& rules = model_->rules();
  step.cost = move >= kFirstLeapMove ? costs_.of_length(step.from, step.to, step.length)
                                     : costs_(step.from, step.to, move);
  if (is_vertical(move)) {
    const auto [x, y, z] = voxel_offset(move);
    step.way = {double(x), double(y)};
    step.rise = z * grid.cell_depth;
    step.cost += std::max(step.rise, 0.0) * rules.climb_cost;
    return;
  }
  if (!other_rules_) return;
  const Cell way = grid.way(step.from, costs_.moves->offset(move));
  const CellSize pitch = grid.pitch({1, 1});
  step.way = {way.x * pitch.x, way.y * pitch.y};
  const LayerView heights(grid.heights);
  if (!heights) return;
  const auto height_at = [&](Cell cell) {
    return heights.at(grid.shape.id(grid.wrapped(cell)), 0);
  };
  double level = height_at(step.from);
  step.rise = (height_at(step.to) - level) * rules.z_scale;
  if (rules.climb_cost == 0) return;
  // A long step also climbs whatever lies between its ends.
  const auto climb_to = [&](double next) {
    step.cost +=
        std::max(next - std::exchange(level, next), 0.0) * rules.z_scale * rules.climb_cost;
  };
  for (const Cut& cut : crosses_cells(move) ? kCrossings[move].cuts() : std::span<const Cut>()) {
    climb_to(height_at_cut(kCrossings[move].parts, height_at(step.from + cut.cells[0]),
                           height_at(step.from + cut.cells[1])));
  }
  climb_to(height_at(step.to));
}

void StepGraph::describe(Step& step, Stair stair) const {
  step.length = costs_.moves->lengths_from(0)[stair.across];
  step.way = {double(kMoves[stair.across].x), double(kMoves[stair.across].y)};
  step.rise = stair.floors * model_->grid().cell_depth;
  step.cost = costs_.of_slope(step.from, step.to, step.length, step.rise) +
              std::max(step.rise, 0.0) * model_->rules().climb_cost;
}

double StepGraph::price_in_full(Cell from, Edge edge) const {
  const Move move = backward_ ? reversed(edge.move) : edge.move;
  Step step{backward_ ? edge.to : from, backward_ ? from : edge.to};
  if (move == kLinkMove) {
    step.link = edge.link;
    step.cost = model_->grid().links[edge.link].cost;
  } else if (is_vertical(move) && model_->walks()) {
    describe(step, Stair::of(move, edge.link));
  } else {
    step.length = costs_.moves->length(step.from, move);
    describe(step, move);
  }
  if (step.cost < kInfinity) step.cost = by_other_rules(*model_, step);
  return own_rule_ == nullptr ? step.cost : by_own_rule(*own_rule_, step);
}

}  // namespace wayfield::detail
