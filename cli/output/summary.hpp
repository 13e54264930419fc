#pragma once

// Results in words, for people.

#include <span>
#include <string>
#include <string_view>

#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield::cli {

/// "s" for walking times; else the unit of the map's frame, or nothing.
[[nodiscard]] std::string_view cost_unit(const Map& map);

/// Rounded, and with its unit.
[[nodiscard]] std::string cost_text(double cost, const Map& map);
[[nodiscard]] std::string time_text(double seconds);
[[nodiscard]] std::string cell_text(Cell cell);
/// The middle of a long list is left out.
[[nodiscard]] std::string cells_text(std::span<const Cell> cells);

/// One line: the cost and the ends, or why there is no route.
[[nodiscard]] std::string outcome_text(const Route& route, const Map& map);

/// Throws `Error` for the statuses that are no answer, such as `out_of_memory`.
void require_answer(Status status);

}  // namespace wayfield::cli
