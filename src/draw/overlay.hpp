#pragma once

// What an overlay asks for, whether it is drawn in pixels or in characters.

#include <cstdint>
#include <span>
#include <vector>

#include "wayfield/pictures.hpp"

namespace wayfield::draw {

enum class Mark : std::uint8_t { start, goal, via, visit, place, waypoint, jump_point, wait };

struct Places {
  Mark mark = Mark::start;
  std::span<const Cell> cells{};
  bool minor = false;  ///< The route uses another of them.
  Point offset{};      ///< From the centres of the cells.
};

/// The places to mark, in order: the later cover the earlier.
[[nodiscard]] std::vector<Places> places_of(const Overlay& overlay);

/// Infinite for a cell that it leaves out.
[[nodiscard]] inline double cost_in(const CostPatch& patch, Cell cell) {
  const Rect box = patch.bounds;
  if (!box.contains(cell)) return kInfinity;
  return patch.costs[static_cast<std::size_t>(cell.y - box.y) * box.width + (cell.x - box.x)];
}

/// The area that holds `subject` and the overlay's cells, as seen from above. Throws `Error` if one
/// is off the grid.
Rect checked_area(const Grid& grid, const Overlay& overlay, Rect subject = {});

}  // namespace wayfield::draw
