// Finding a field.

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "finder/field_sight.hpp"
#include "finder/field_starts.hpp"
#include "finder/finder.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {
namespace {

/// A field outlives any edit of its grid, so it keeps its own copy of what steering must know.
void keep_moves(Model& model, FieldData& field) {
  const Rect bounds = field.bounds;
  const Shape shape = model.shape();
  const Shape kept{bounds.width, bounds.height};
  const std::uint8_t* masks = model.masks(field.backward).near();
  field.moves = Buffer<std::uint8_t>(kept.cells());
  for (int y = 0; y < bounds.height; ++y) {
    std::copy_n(masks + shape.id({bounds.x, bounds.y + y}), bounds.width,
                &field.moves[kept.id({0, y})]);
  }
  if (!model.grid().wraps()) return;
  const FarSteps far(model, field.backward, nullptr);
  far.for_each_gate(bounds, [&](Cell gate) {
    field.moves[kept.id(gate - Cell{bounds.x, bounds.y})] |=
        std::uint8_t(far.crossing(gate, model.moves().moves));
  });
}

Status flood(Workspace& space, const FieldQuery& query, const Work& work, FieldData& field) {
  Model& model = *space.model;
  const bool backward = field.backward;
  if (const auto refusal = refuse_field(model, query)) return refusal->status;
  space.assign(query.blocked, query.step_rule);
  const FieldStarts starts(space, query);
  if (starts.empty()) return starts.failure(backward);

  Task task = starts.task(space, backward);
  task.threads = work.threads;
  const bool directed = query.directions && !model.profile().has(kTurns);
  Request request = space.field_request();
  if (!task.start_costs.empty()) request.features |= kStartCosts;
  space.relay.begin(request, choose(request), task, directed);
  Status end = run_to_end(work, model.grid(), [&](std::uint64_t expansions) {
    return space.relay.advance(expansions);
  });
  if (end != Status::found) return end;
  if (space.own_rule.broken) return Status::invalid_query;

  if (query.in_sight) end = keep_in_sight(space, task, directed, work);
  if (end != Status::found) return end;

  // From off its centre, even a place's own cell may be out of reach.
  const auto reached = [&](Cell cell) { return space.labels.reached(model.shape().id(cell)); };
  if (std::ranges::none_of(task.starts, reached)) return Status::beyond_max_cost;

  space.labels.fill(model, field);
  starts.finish(field);
  field.exact = space.relay.finisher().exact();
  if (directed) field.legs = space.relay.finisher().legs(field);
  field.ruled = (request.features & (kStepRule | kOtherRule)) != 0;
  if (directed && model.profile().has(kBarriers | kHeightLimits)) keep_moves(model, field);
  if (!directed) {
    field.directions = {};
    field.links.clear();
  }
  return Status::found;
}

}  // namespace

Field Finder::field(const FieldQuery& query, bool backward, const Work& work) {
  const GridData& grid = model().grid();
  const Lattice lattice(grid.shape, grid.hex, grid.wrap);
  auto field =
      std::make_shared<FieldData>(FieldData{lattice, backward, query.max_cost < kInfinity});
  const Status status = flood(space, query, work, *field);
  return Access::wrap<Field>(status, status == Status::found ? std::move(field) : nullptr);
}

}  // namespace wayfield::detail
