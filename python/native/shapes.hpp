#pragma once

// Hexagons, wrapping, fences, links and one-way cells. A fence is a row of from_x, from_y, to_x,
// to_y and one_way, and a link has its cost before the last. The Python half has checked the cells.

#include "module.hpp"

namespace wayfield::python {

/// Takes any of `depth`, `cell_depth`, `hex`, `wrap`, `one_way`, `fences` and `links`.
void read_shapes(const nb::dict& shapes, Layers& layers);

void bind_shapes(nb::class_<SharedGrid>& grids);

}  // namespace wayfield::python
