#pragma once

// Why a query has no route, and what in it looks like a mistake. Link wayfield::io.

#include <span>
#include <string>
#include <string_view>
#include <vector>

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
  /// None, or the anchor of each of the query's starts or goals, as `snapped_on` would be given.
  std::span<const Point> start_anchors{};
  std::span<const Point> goal_anchors{};
};

/// Why a query ended with this status, and which option would help, in backticks: "the goal is
/// unreachable, as no way is wide enough for `radius`; `closest` gets near it". It is empty if
/// there is a route. To find the cause, it may search again a few times, on a copy of the grid.
[[nodiscard]] std::string why_no_route(Status status, const Query& query, MapView map,
                                       const ExplainOptions& options = {});

/// Warnings for rules that were most likely given in the wrong unit, or for another kind of agent.
[[nodiscard]] std::vector<std::string> unit_warnings(const Grid& grid, const Rules& rules);
/// The warning for an option in degrees whose value looks like radians; or else it is empty.
[[nodiscard]] std::string radians_warning(std::string_view option, double degrees);

}  // namespace wayfield
