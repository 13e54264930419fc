#pragma once

// Why a query has no route. Link wayfield::io.

#include <span>
#include <string>

#include "wayfield/map.hpp"
#include "wayfield/places.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

struct ExplainOptions {
  const Locator* locator = nullptr;  ///< Names the places. Without one, they are cells.
  Work work{};                       ///< For the searches that look for the cause.
  bool goals_snapped = false;        ///< The goals have been through `Pathfinder::snapped`.
  std::span<const Place> visit{};    ///< None, or the places of `Query::visit`, for their names.
};

/// Why a query ended with this status, and which option would help, in backticks: "the goal is
/// unreachable, as no way is wide enough for `radius`; `closest` gets near it". It is empty if
/// there is a route. To find the cause, it may search again a few times, on a copy of the grid.
[[nodiscard]] std::string why_no_route(Status status, const Query& query, MapView map,
                                       const ExplainOptions& options = {});

}  // namespace wayfield
