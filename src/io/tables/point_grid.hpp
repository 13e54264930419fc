#pragma once

#include "io/source.hpp"

namespace wayfield::io {

/// If a table lists the x, y and value of points on a regular grid, in any order, rewrites it as an
/// Esri text grid and returns true. Refuses a table that plainly lists points, but of no grid.
[[nodiscard]] bool rewrite_points_as_grid(Source& source);

}  // namespace wayfield::io
