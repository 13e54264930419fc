#pragma once

/// @file
/// Explains why a query has no route, and warns of likely mistakes. Link `wayfield::io`.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/map.hpp"
#include "wayfield/places.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

/// Optional context for `why_no_route`.
struct ExplainOptions {
  /// Gives the coordinates in which the message names places. The default is cells.
  const Locator* locator = nullptr;
  Work work{};  ///< For the searches that look for the cause.
  /// Set it if you have already moved the goals with `Pathfinder::snapped`.
  bool goals_snapped = false;
  std::span<const Place> visit{};  ///< The places of `Query::visit`, for their names.
  /// The anchor of each start, as you would pass it to `snapped_on`.
  std::span<const Point> start_anchors{};
  std::span<const Point> goal_anchors{};  ///< The anchor of each goal.
};

/// Explains why a query ended with this status, and names in backticks an option that would help.
/// An example is "the goal is unreachable, as no way is wide enough for `radius`; `closest` gets
/// near it". The text is empty if there is a route. To find the cause, it may run a few more
/// searches on a copy of the grid.
[[nodiscard]] std::string why_no_route(Status status, const Query& query, MapView map,
                                       const ExplainOptions& options = {});

/// Warnings for rules that were most likely given in the wrong unit, or for another kind of agent.
[[nodiscard]] std::vector<std::string> unit_warnings(const Grid& grid, const Rules& rules);
/// A warning if the value of an option in degrees looks like radians, and otherwise an empty text.
[[nodiscard]] std::string radians_warning(std::string_view option, double degrees);

}  // namespace wayfield
