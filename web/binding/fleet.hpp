#pragma once

// A fleet's agents and plans, in the shapes of src/engine/fleet.ts. The map has the finder's rules.

#include <string>

#include "values.hpp"

namespace wayfield::web {

/// One round of planning. A plan that was not found says why.
[[nodiscard]] val plan_round(Pathfinder& finder, MapView map, const val& round);
/// The text of a plan's file, in the format that the name's ending gives.
[[nodiscard]] std::string plan_file(const val& plan, MapView map, const std::string& name);

[[nodiscard]] val agents_in(const std::string& content, const std::string& name, Pathfinder& finder,
                            const Map& map);
/// Starts and goals at random, among cells that all lead to one another.
[[nodiscard]] val scattered_agents(Pathfinder& finder, const Grid& grid, unsigned count,
                                   unsigned seed);

}  // namespace wayfield::web
