#pragma once

#include <string>

#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {

/// Why a query has no route, and which flag that it lacks would help. It may search again.
[[nodiscard]] std::string why_no_route(Status status, const Query& query, const Map& map,
                                       Pathfinder& finder);

}  // namespace wayfield::cli
