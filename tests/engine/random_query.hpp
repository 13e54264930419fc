#pragma once

#include <cstdint>

#include "engine/random_world.hpp"
#include "engine/reference.hpp"

namespace wayfield::test {

/// What a random query may ask for. One that is allowed alone is always asked for.
enum Option : std::uint8_t {
  kWithin = 1,
  kClosest = 2,
  kSnap = 4,
  kVia = 8,
  kMaxCost = 16,
  kBlocked = 32,
  kSmooth = 64,
  kAnyOptions = 127,
};

/// Its algorithm may be one that the rules refuse.
[[nodiscard]] Query random_query(Random& random, const Reference& reference, unsigned options);

/// Of walls alone, or of any layer.
void random_edit(Random& random, Grid& grid, bool walls_alone);

/// A new grid with the same cells, which knows nothing of how they came to be so.
[[nodiscard]] Grid rebuilt(const Grid& grid);

}  // namespace wayfield::test
