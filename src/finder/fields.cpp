// Finding a field.

#include <utility>

#include "base/access.hpp"
#include "finder/finder.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {
namespace {

Status flood(Workspace& space, const FieldQuery& query, bool backward, const Work& work,
             FieldData& field) {
  Model& model = *space.model;
  if (const auto refusal = refuse_field(model.shape(), query)) return refusal->status;
  space.assign(query.blocked, query.step_rule);
  space.starts.clear();
  for (const Cell place : query.places) {
    if (space.obstacles.can_stand(place)) space.starts.add(place);
  }
  if (space.starts.empty()) return backward ? Status::goal_blocked : Status::start_blocked;

  const Task task{.starts = space.starts.cells(),
                  .max_cost = inclusive(query.max_cost),
                  .backward = backward,
                  .obstacles = space.active_obstacles(),
                  .own_rule = space.active_rule(),
                  .threads = work.threads};
  const bool directed = query.directions && !model.profile().has(kTurns);
  const Request request = space.field_request();
  space.relay.begin(request, choose(request), task, directed);
  const Status end = run_to_end(work, model.grid(), [&](std::uint64_t expansions) {
    return space.relay.advance(expansions);
  });
  if (end != Status::found) return end;
  if (space.own_rule.broken) return Status::invalid_query;

  field.places = query.places;
  space.labels.fill(model, field);
  if (!directed) {
    field.directions = {};
    field.links.clear();
  }
  return Status::found;
}

}  // namespace

Field Finder::field(const FieldQuery& query, bool backward, const Work& work) {
  auto field = std::make_shared<FieldData>();
  const Status status = flood(space, query, backward, work, *field);
  return Access::wrap<Field>(status, status == Status::found ? std::move(field) : nullptr);
}

}  // namespace wayfield::detail
