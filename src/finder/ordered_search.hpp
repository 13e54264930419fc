#pragma once

// The textbook searches on four moves, for puzzles whose answer is the order of expansion itself.
// They differ only in which cell leaves the frontier next. Neighbours join it in the order up,
// left, right, down.

#include <cstdint>
#include <vector>

#include "wayfield/grid.hpp"

namespace wayfield::detail {

enum class FrontierOrder : std::uint8_t {
  oldest,     ///< Breadth-first. A cell joins the frontier once.
  newest,     ///< Depth-first, likewise. Its path need not be a shortest one.
  cheapest,   ///< Uniform-cost: the fewest steps so far; of equals, the oldest.
  estimated,  ///< A*: the same, plus the Manhattan distance to the goal.
};

struct OrderedResult {
  std::vector<Cell> expanded;  ///< In order, with the start and the goal.
  std::vector<Cell> path;      ///< Empty if there is none.
};

/// Looks at walls alone.
[[nodiscard]] OrderedResult ordered_search(const Grid& grid, Cell start, Cell goal,
                                           FrontierOrder order);

}  // namespace wayfield::detail
