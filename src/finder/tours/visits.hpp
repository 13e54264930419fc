#pragma once

// Routes that pass places in the best order.

#include <optional>
#include <span>
#include <vector>

#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "finder/tours/tour.hpp"

namespace wayfield::detail {

/// The most places in `Query::visit`. Time and memory grow with the square of their number.
inline constexpr std::size_t kMostPlacesToVisit = 2000;

/// What concerns `visit` and `round_trip`.
[[nodiscard]] std::optional<Refusal> refuse_visits(Model& model, const Query& query);

/// For a query with places to `visit`.
[[nodiscard]] Route route_visiting(Finder& finder, const Query& query, const Work& work,
                                   Wanted wanted);

/// The cells where a tour may begin and end. With no goals, it ends at its last place.
struct TourEnds {
  PlaceCells starts{};
  PlaceCells goals{};
};

/// The cheapest tour where the way on from a place depends on how it was reached. It is
/// `unsupported` if there are too many states to try.
[[nodiscard]] Toured cheapest_tour_by_states(Finder& finder, const Query& query,
                                             std::span<const Cell> places, const TourEnds& ends,
                                             const Work& work);

}  // namespace wayfield::detail
