// Finding a field.

#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "grid/access.hpp"

namespace wayfield::detail {
namespace {

Status flood(Workspace& space, const FieldQuery& query, bool backward, const Work& work,
             FieldData& field) {
  Terrain& terrain = *space.terrain;
  if (const auto refusal = refuse_field(terrain.shape(), query)) return refusal->status;
  space.obstacles.assign(query.blocked);
  space.starts.clear();
  for (const Cell place : query.places) {
    if (space.obstacles.can_stand(place)) space.starts.add(place);
  }
  if (space.starts.empty()) return backward ? Status::goal_blocked : Status::start_blocked;

  Kernel& kernel = space.kernel(choose_for_field(terrain));
  kernel.begin({.starts = space.starts.cells(),
                .max_cost = inclusive(query.max_cost),
                .backward = backward,
                .obstacles = space.active_obstacles(),
                .threads = work.threads});
  const auto advance = [&](std::uint64_t expansions) { return kernel.advance(expansions); };
  if (const Status end = run_to_end(work, terrain.grid(), advance); end != Status::found)
    return end;

  field.places = query.places;
  space.labels.fill(field);
  if (terrain.rules().turn_cost > 0) field.directions = {};
  return Status::found;
}

}  // namespace

Field Finder::field(const FieldQuery& query, bool backward, const Work& work) {
  auto field = std::make_shared<FieldData>();
  const Status status = flood(space, query, backward, work, *field);
  return Access::wrap<Field>(status, status == Status::found ? std::move(field) : nullptr);
}

}  // namespace wayfield::detail
