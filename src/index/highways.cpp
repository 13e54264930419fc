// Turns a plan into highways, trusting nothing in it.

#include "index/highways.hpp"

#include <algorithm>
#include <tuple>

namespace wayfield::detail {
namespace {

bool in_range(const Catchments& catchments, Shape shape, std::size_t junctions) {
  return catchments.first_patch.size() == blocks_of<Catchments::kSide>(shape).cells() + 1 &&
         divides(catchments.first_patch, catchments.patches.size()) &&
         catchments.owners.size() == catchments.patches.size() &&
         std::ranges::all_of(catchments.owners, [&](auto owner) { return owner < junctions; });
}

bool in_range(const HighwayPlan& plan, Shape shape) {
  return !plan.junctions.empty() &&
         std::ranges::all_of(plan.junctions, [&](CellId id) { return id < shape.cells(); }) &&
         in_range(plan.inward, shape, plan.junctions.size()) &&
         in_range(plan.outward, shape, plan.junctions.size()) &&
         plan.vicinities.size() == blocks_of<HighwayPlan::kDistrictSide>(shape).cells() &&
         std::ranges::all_of(plan.vicinities, [&](Rect box) { return shape.around(box) == box; });
}

/// A road leads from a junction to each other in whose catchment it lies.
bool measure_roads(Model& model, Highways& highways, Effort& effort) {
  const Shape shape = model.shape();
  const StepGraph graph(model, false);
  const Catchments& inward = highways.plan.inward;
  std::vector<Catchments::Walk> walks;
  highways.first_road = {0};
  for (const Cell from : highways.cells) {
    walks.clear();
    inward.add_walks(shape, from, highways.cells, 0, walks);
    if (!with_isa(model.isa(), [&] { return inward.measure(shape, graph, walks); })) return false;
    for (const Catchments::Walk& walk : walks) {
      if (walk.end != from) highways.roads.push_back({walk.cost, walk.junction});
    }
    if (highways.roads.size() >= kNone || !effort.report(0)) return false;
    highways.first_road.push_back(std::uint32_t(highways.roads.size()));
  }
  return true;
}

}  // namespace

std::unique_ptr<Highways> Highways::from_plan(Model& model, HighwayPlan plan, Effort& effort) {
  if (!only(model.profile().features, kHighwaySearch.handles) || !in_range(plan, model.shape())) {
    return nullptr;
  }
  // The ways from junctions are walked backward, and the first route should not wait for this.
  std::ignore = model.masks(true);
  auto highways = std::make_unique<Highways>();
  highways->plan = std::move(plan);
  for (const CellId id : highways->plan.junctions) {
    highways->cells.push_back(model.shape().cell(id));
  }
  const bool sound = measure_roads(model, *highways, effort) && take_bearings(*highways, effort);
  return sound ? std::move(highways) : nullptr;
}

}  // namespace wayfield::detail
