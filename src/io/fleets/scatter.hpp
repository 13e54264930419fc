#pragma once

#include <cstddef>
#include <cstdint>

#include "wayfield/pathfinder.hpp"

namespace wayfield::io {

/// Starts and goals at random, among cells that all lead to one another. Throws `Error` if there
/// are too few of those.
[[nodiscard]] FleetQuery scattered_agents(Pathfinder& finder, const Grid& grid, std::size_t count,
                                          std::uint32_t seed);

}  // namespace wayfield::io
