#pragma once

#include "engine/random_world.hpp"

namespace wayfield::test {

/// Chooses the hexagons and the wrapping. It may change the size, so it comes before any layer.
void random_lattice(Random& random, unsigned shapes, Layers& layers);
/// Adds the rest of these shapes, and takes out what the lattice refuses.
void add_shapes(Random& random, unsigned shapes, Layers& layers, Rules& rules);

/// Adds, changes or removes a fence, a link or some one-way cells, as far as `shapes` has those.
void edit_shapes(Random& random, unsigned shapes, Grid& grid);

}  // namespace wayfield::test
