#pragma once

#include <cstdint>

#include "engine/random_world.hpp"
#include "engine/reference.hpp"

namespace wayfield::test {

/// What a random query may ask for. One that is allowed alone is always asked for.
enum Option : std::uint16_t {
  kWithin = 1,
  kClosest = 2,
  kSnap = 4,
  kVia = 8,
  kMaxCost = 16,
  kBlocked = 32,
  kSmooth = 64,
  kStepRule = 128,
  kHeadings = 256,  ///< Only in small worlds, where the reference can afford them.
  kAnyOptions = 511,
};

/// Its algorithm may be one that the rules refuse.
[[nodiscard]] Query random_query(Random& random, const Reference& reference, unsigned options);

/// Each is the direction of a step that the world has, or at times none.
[[nodiscard]] EndHeadings random_headings(Random& random, const Reference& reference);

/// It reads every member of a step, and keeps its promise, at times to the last bit.
[[nodiscard]] StepRule random_step_rule(Random& random);

/// Of walls; or with `kCosts` among the features, of any layer; or of the shapes among them.
/// A volume gains no heights and no first fence, since some rules refuse those.
void random_edit(Random& random, Grid& grid, unsigned features);

/// A new grid with the same cells, which knows nothing of how they came to be so.
[[nodiscard]] Grid rebuilt(const Grid& grid);

}  // namespace wayfield::test
