#pragma once

// Places to visit, of which it will do to come `within` some distance.

#include <span>
#include <vector>

#include "finder/tours/visits.hpp"

namespace wayfield::detail {

/// The cells where the agent can stand near a place, the nearest first.
using Vicinity = std::vector<Cell>;

/// The workspace has the query's obstacles. It overwrites the goals there.
[[nodiscard]] Vicinity range_of(Workspace& space, const Query& query, Cell place);

/// Sorts places, which count from 1, by when a path first comes to their ranges.
void sort_by_first_passing(Shape shape, std::span<const Cell> path,
                           std::span<const Vicinity> ranges, Tour& order);

/// The cheapest route that is found through a cell of each range. `plain` has the ends, and no
/// `within`. The rules of `relaxed` forbid no turn. The `order` and the `unreached` are positions
/// in `ranges`, and an answer has a `lower_bound`, which is infinite if there is surely no route.
[[nodiscard]] Route visit_ranges(Finder& finder, Finder& relaxed, const Query& plain,
                                 const TourEnds& ends, std::vector<Vicinity> ranges,
                                 const Work& work);

}  // namespace wayfield::detail
