#pragma once

// The textbook searches on four moves, for puzzles whose answer is the order of expansion itself.
// They differ only in which cell leaves the frontier next.

#include "wayfield/puzzles.hpp"

namespace wayfield::detail {

/// Looks at walls alone.
[[nodiscard]] PacmanAnswer ordered_search(const Grid& grid, Cell start, Cell goal,
                                          PacmanSearch order);

}  // namespace wayfield::detail
