#pragma once

// What the parts of a route cost, worked out again from its grid and its rules.

#include <span>
#include <utility>
#include <vector>

#include "wayfield/grid.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail {

/// For a route by steps, the cost so far at each cell of its path. A turn counts with the step that
/// follows it. From a step that the rules do not allow, the costs are infinite. A vehicle's are
/// those at each of its poses.
[[nodiscard]] std::vector<double> costs_along(const Route& route, const Grid& grid,
                                              const Rules& rules, const Query& query);

/// The price of each of some straight lines, which are parts of the legs of a route at any angle.
[[nodiscard]] std::vector<double> prices_of(std::span<const std::pair<Point, Point>> lines,
                                            const Grid& grid, const Rules& rules);

}  // namespace wayfield::detail
