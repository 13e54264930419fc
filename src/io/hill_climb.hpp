#pragma once

#include "wayfield/io.hpp"

namespace wayfield::io {

/// The fewest steps to E: infinite where there is no route.
struct HillAnswers {
  double from_start = kInfinity;
  double from_lowest = kInfinity;  ///< From the best a, of which S is one.
};

/// What a hill must be loaded with.
[[nodiscard]] const LoadOptions& hill_options();

/// Both parts of the hill-climbing puzzle, from one field that spreads backward from E.
[[nodiscard]] HillAnswers climb_hill(const Map& hill);

}  // namespace wayfield::io
