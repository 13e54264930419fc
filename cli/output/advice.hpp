#pragma once

#include <string>

#include "flags/query_flags.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {

/// Why a query has no route, and which flag that it lacks would help. It may search again.
[[nodiscard]] std::string why_no_route(Status status, const Problem& problem,
                                       const Pathfinder& finder);

/// Throws for the statuses that are no answer: `std::bad_alloc`, or else `Error`.
void require_answer(Status status);

}  // namespace wayfield::cli
