// Finding a field.

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "finder/field_making.hpp"
#include "finder/field_sight.hpp"
#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "model/vehicle.hpp"

namespace wayfield::detail {
namespace {

/// A field outlives any edit of its grid, so it keeps its own copy of what steering must know.
/// `obstacles` may be null.
void keep_moves(Model& model, const Obstacles* obstacles, FieldData& field) {
  const Rect bounds = field.bounds;
  const Shape shape = model.shape();
  const Shape kept{bounds.width, bounds.height};
  const FarSteps far(model, field.backward, obstacles);
  field.moves = Buffer<std::uint8_t>(kept.cells());
  for (int y = 0; y < bounds.height; ++y) {
    const Cell first{bounds.x, bounds.y + y};
    std::uint8_t* row = &field.moves[kept.id({0, y})];
    if (model.has_masks()) {
      std::copy_n(model.masks(field.backward).near() + shape.id(first), bounds.width, row);
      continue;
    }
    for (int x = 0; x < bounds.width; ++x) {
      if (field.costs[kept.id({x, y})] < kInfinity)
        row[x] = std::uint8_t(far.unmasked(first + Cell{x, 0}));
    }
  }
  if (obstacles != nullptr) {
    obstacles->nearby().for_each_in(bounds, [&](Cell cell) {
      field.moves[kept.id(cell - Cell{bounds.x, bounds.y})] &=
          std::uint8_t(obstacles->moves_left(cell, field.backward));
    });
  }
  if (!model.grid().wraps()) return;
  far.for_each_gate(bounds, [&](Cell gate) {
    field.moves[kept.id(gate - Cell{bounds.x, bounds.y})] |=
        std::uint8_t(far.crossing(gate, model.moves().moves));
  });
}

bool is_directed(Model& model, const FieldQuery& query) {
  return query.directions && (features_with(model, query) & kTurns) == 0;
}

Field failed(Status status) { return Access::wrap<Field>(status, nullptr); }

}  // namespace

void begin_field(Workspace& space, const FieldQuery& query, Task task) {
  task.directed = is_directed(*space.model, query);
  Request request = space.field_request();
  if (!task.start_costs.empty()) request.features |= kStartCosts;
  space.relay.begin(request, choose(request), task, task.directed);
}

Field end_field(Workspace& space, const FieldQuery& query, const FieldStarts& starts, bool backward,
                const Work& work) {
  if (space.own_rule.broken) return failed(Status::invalid_query);
  Model& model = *space.model;
  const Task task = starts.task(space, backward);
  const bool directed = is_directed(model, query);
  const Status end = query.in_sight ? keep_in_sight(space, task, directed, work) : Status::found;
  if (end != Status::found) return failed(end);

  // From off its centre, even a place's own cell may be out of reach.
  const auto reached = [&](Cell cell) { return space.labels.reached(model.shape().id(cell)); };
  const bool limited = query.max_cost < kInfinity;
  bool any = std::ranges::any_of(task.starts, reached);
  if (!any) space.labels.for_each_reached([&](Cell) { any = true; });
  if (!any) return failed(limited ? Status::beyond_max_cost : Status::unreachable);

  const GridData& grid = model.grid();
  auto field = std::make_shared<FieldData>(FieldData{grid.without_sizes(), backward, limited});
  space.labels.fill(model, *field);
  starts.finish(*field);
  field->exact = space.relay.finisher().exact();
  field->ruled = (space.field_request().features & (kStepRule | kOtherRule)) != 0;
  if (directed) {
    field->legs = space.relay.finisher().legs(*field);
    // Exact legs go round each corner by legal steps.
    const bool taut = field->legs && field->exact;
    if (taut || (model.profile().has(kBarriers | kHeightLimits) && !model.flies()))
      keep_moves(model, taut ? task.obstacles : nullptr, *field);
  } else {
    field->directions = {};
    field->links.clear();
  }
  return Access::wrap<Field>(Status::found, std::move(field));
}

Field Finder::field(const FieldQuery& query, bool backward, const Work& work) {
  if (const auto refusal = refuse_field(model(), query)) return failed(refusal->status);
  space.assign(query);
  const FieldStarts starts(space, query);
  if (starts.empty()) return failed(starts.failure(backward));
  const RoomTest has_room(model(), space.active_obstacles(),
                          backward ? query.goal_heading : query.start_heading);
  if (std::ranges::none_of(query.places, has_room)) {
    return failed(backward ? Status::goal_blocked : Status::start_blocked);
  }

  Task task = starts.task(space, backward);
  task.threads = work.threads;
  begin_field(space, query, task);
  const Status end = run_to_end(work, model().grid(), [&](std::uint64_t expansions) {
    return space.relay.advance(expansions);
  });
  return end == Status::found ? end_field(space, query, starts, backward, work) : failed(end);
}

}  // namespace wayfield::detail
