#pragma once

// What stands in an agent's way in a volume. None of this takes time or memory for each cell.

#include <span>
#include <string>
#include <vector>

#include "wayfield/explain.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::io {

/// For limits that bar nothing in flight, and for links at whose ends a walker cannot stand.
[[nodiscard]] std::vector<std::string> volume_warnings(MapView map);

/// Why a walker or a ball can stand at none of some places, and where nearby it can: " is in the
/// air (a walker can stand at 3,4,1)". It is empty for other agents, and for a ball in a blocked
/// cell.
[[nodiscard]] std::string why_no_footing(std::span<const Cell> places, const Query& query,
                                         Pathfinder& finder, MapView map, const Locator& locator);

/// Why a goal is unreachable, if no links join its floor to the start's, or if one of the two lies
/// in a small space that has no way out. Otherwise it is empty.
[[nodiscard]] std::string what_parts_them(const Query& query, MapView map, const Locator& locator);

/// Whether a volume is too large to copy, or to fill with a field, just to explain a failure.
[[nodiscard]] bool is_vast(const Grid& grid);

}  // namespace wayfield::io
