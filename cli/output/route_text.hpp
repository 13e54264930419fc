#pragma once

// A route in words. Its places are in the coordinates that the query's were written in.

#include <span>
#include <string>

#include "wayfield/many_routes.hpp"

namespace wayfield::cli {

/// The middle of a long list is left out.
[[nodiscard]] std::string cells_text(std::span<const Cell> cells, const Locator& locator);

/// The same for the ends of the legs at any angle, with a bar at each link or wrapped edge.
[[nodiscard]] std::string points_text(const Route& route, const Map& map, const Locator& locator);

/// One line: the cost and the ends of a route that was found.
[[nodiscard]] std::string outcome_text(const NamedRoute& named, const Map& map,
                                       const Locator& locator);

/// One line with when a timed route starts and arrives, and one with where it waits. It is empty
/// for any other route.
[[nodiscard]] std::string ticks_text(const Route& route, const Locator& locator);

/// A line with the places that it visits, and one with its bound unless it is exact. It is empty
/// for any other route.
[[nodiscard]] std::string order_text(const NamedRoute& named, const Map& map,
                                     const Locator& locator);

/// One line with the ends of each link that it took; empty if it took none. For an agent that keeps
/// to floors, each change of floor has a line of its own instead.
[[nodiscard]] std::string links_text(const Route& route, const Map& map, const Locator& locator);
/// One line with its length and its climbs, on terrain and where its steps change floors.
[[nodiscard]] std::string measures_text(const Route& route, const Map& map);

/// Of a vehicle: its length, and the pose at its start and at the end of each drive. A pose is
/// written as --from takes it.
[[nodiscard]] std::string drives_text(const Route& route, const Map& map, const Locator& locator);

/// The end of a line: a heading as a yaw, and then in degrees.
[[nodiscard]] std::string yaw_text(double heading, const Map& map);

}  // namespace wayfield::cli
