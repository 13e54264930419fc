#pragma once

// A route in words. Its places are in the coordinates that the query's were written in.

#include <span>
#include <string>

#include "flags/query_flags.hpp"
#include "wayfield/route.hpp"

namespace wayfield::cli {

/// The middle of a long list is left out.
[[nodiscard]] std::string cells_text(std::span<const Cell> cells, const Problem& problem);

/// One line: the cost and the ends of a route that was found.
[[nodiscard]] std::string outcome_text(const Route& route, const Problem& problem);

}  // namespace wayfield::cli
