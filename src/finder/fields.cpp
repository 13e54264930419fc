// Finding a field.

#include <utility>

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

  const Task task{.starts = space.starts.cells(),
                  .max_cost = inclusive(query.max_cost),
                  .backward = backward,
                  .obstacles = space.active_obstacles(),
                  .threads = work.threads};
  const KernelKind kind = choose_for_field(terrain);
  const bool directed = query.directions && terrain.rules().turn_cost == 0;
  bool ties_left = directed && leaves_ties(terrain, kind);
  Kernel* kernel = &space.kernel(kind);
  kernel->begin(task);
  const Status end = run_to_end(work, terrain.grid(), [&](std::uint64_t expansions) {
    if (!kernel->advance(expansions)) return false;
    if (!std::exchange(ties_left, false)) return true;
    kernel = &space.break_ties(*kernel, task);
    return false;
  });
  if (end != Status::found) return end;

  field.places = query.places;
  space.labels.fill(field);
  if (!directed) field.directions = {};
  return Status::found;
}

}  // namespace

Field Finder::field(const FieldQuery& query, bool backward, const Work& work) {
  auto field = std::make_shared<FieldData>();
  const Status status = flood(space, query, backward, work, *field);
  return Access::wrap<Field>(status, status == Status::found ? std::move(field) : nullptr);
}

}  // namespace wayfield::detail
