#pragma once

// Searches whose answer is read from their labels, as corridors and networks need.

#include "base/parallel.hpp"
#include "finder/field_starts.hpp"

namespace wayfield::detail {

/// Labels the cells that the query's field would reach, once `amend(task)` has had its say. The
/// workspace has been assigned the obstacles and the step rule; the query's own are not read.
[[nodiscard]] Status sweep(Workspace& space, const FieldQuery& query, bool backward,
                           const Work& work, const auto& amend) {
  const FieldStarts starts(space, query);
  if (starts.empty()) return starts.failure(backward);
  Task task = starts.task(space, backward);
  task.threads = work.threads;
  amend(task);
  Request request = space.field_request();
  request.pruned = task.rest != nullptr;
  if (task.every_goal) {
    request.features |= kEveryGoal;
    request.goals = task.goals->size();
  }
  space.relay.begin(request, choose(request), task, false);
  const Status end = run_to_end(work, space.model->grid(), [&](std::uint64_t expansions) {
    return space.relay.advance(expansions);
  });
  return space.own_rule.broken ? Status::invalid_query : end;
}

}  // namespace wayfield::detail
