#pragma once

#include <cstddef>

#include "wayfield/grid.hpp"

namespace wayfield::detail {

/// Gives the cells from `corner` on the walls and the classes of `patch`, which must lie inside the
/// grid. Without classes, it has class 0. Returns how many cells that changes.
std::size_t apply_patch(Grid& grid, Cell corner, const Layers& patch);

}  // namespace wayfield::detail
