#pragma once

// What pictures and sketches show of paths that have one cell for each tick.

#include <optional>
#include <span>
#include <vector>

#include "draw/colour.hpp"

namespace wayfield::draw {

/// As much of one agent of a fleet as a panel shows.
struct Agent {
  std::vector<Route> parts{};
  std::optional<Cell> start{};
  std::optional<Cell> goal{};
};

[[nodiscard]] constexpr Colour colour_of_agent(std::size_t number) {
  return from_hex(kAgentColours[number % kAgentColours.size()]);
}

/// A route for each path, with the steps that join the ends of a link marked as links.
[[nodiscard]] std::vector<Route> routes_of(const FleetPlan& plan, const Grid& grid);

struct Wait {
  Cell cell;
  Tick ticks;
};

/// In the order of the path. There are none unless the route is timed.
[[nodiscard]] std::vector<Wait> waits_of(const Route* route);

}  // namespace wayfield::draw
