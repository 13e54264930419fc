#pragma once

// What an overlay asks for, whether it is drawn in pixels or in characters.

#include <cstdint>
#include <span>
#include <vector>

#include "wayfield/pictures.hpp"

namespace wayfield::draw {

enum class Mark : std::uint8_t { start, goal, via, waypoint, jump_point };

struct Places {
  Mark mark = Mark::start;
  std::span<const Cell> cells{};
  bool minor = false;  ///< The route uses another of them.
};

/// The places to mark, in order: the later cover the earlier.
[[nodiscard]] std::vector<Places> places_of(const Overlay& overlay);

/// Widens `subject` to hold all of the overlay's cells. Throws `Error` if one is off the grid.
[[nodiscard]] Rect with_overlay(Rect subject, const Grid& grid, const Overlay& overlay);

}  // namespace wayfield::draw
