#pragma once

// Routes that pass places in the best order.

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "finder/tours/tour.hpp"

namespace wayfield::detail {

/// The most places in `Query::visit`. Time and memory grow with the square of their number.
inline constexpr std::size_t kMostPlacesToVisit = 2000;

/// The limits of an exact search where places have states: on all of those, and on its work.
inline constexpr std::size_t kMostStops = 2000;
inline constexpr Budget kMostExpansions = Budget{1} << 29;

/// Whether the way on from a place depends on how it was reached.
[[nodiscard]] inline bool has_states(Model& model, const Query& query) {
  return model.profile().has(kTurns | kVehicle) || query.goal_heading;
}
/// A search over poses rounds its prices and adds a little to break ties, by up to this factor.
[[nodiscard]] inline double slack_of(Model& model) {
  return model.profile().has(kVehicle) ? 1 + 1e-6 : 1;
}

[[nodiscard]] inline bool is_an_answer(Status status) { return status < Status::out_of_bounds; }

/// What concerns `visit` and `round_trip`.
[[nodiscard]] std::optional<Refusal> refuse_visits(Model& model, const Query& query);

/// For a query with places to `visit`.
[[nodiscard]] Route route_visiting(Finder& finder, const Query& query, const Work& work,
                                   Wanted wanted);

[[nodiscard]] MatrixQuery legs_between(const PlaceCells& starts, const PlaceCells& goals);

/// The cells where a tour may begin and end. With no goals, it ends at its last place.
struct TourEnds {
  PlaceCells starts{};
  PlaceCells goals{};

  /// One row: from the best start to each stop, under the query's start heading and `max_cost`.
  [[nodiscard]] MatrixQuery out_to(const PlaceCells& stops, const Query& query) const;
  /// Likewise one column, from each stop to the best goal.
  [[nodiscard]] MatrixQuery back_from(const PlaceCells& stops, const Query& query) const;
};

/// The cheapest tour where the way on from a place depends on how it was reached, among those
/// whose legs cost no more than `dearest`. It is `unsupported` if there are too many states to try.
/// The zones of the `places` are in order, and its `states` are their cells, counted from 1.
[[nodiscard]] Toured cheapest_tour_by_states(Finder& finder, const Query& query,
                                             const PlaceCells& places, const TourEnds& ends,
                                             const TourCosts& dearest, const Work& work);

/// A good guess at that tour for a vehicle, by one route for each leg. Its bound proves nothing.
[[nodiscard]] Toured likely_tour_by_headings(Finder& finder, const Query& query,
                                             std::span<const Cell> places, const TourEnds& ends,
                                             const TourCosts& dearest, const Work& work);

/// Pairs of places, of which no route passes the second after the first. They are sorted.
using BarredLegs = std::vector<std::pair<Stop, Stop>>;

/// Finds the legs out of dead ends, where the rules on turns keep an agent from turning back. Some
/// route reaches each place. It returns `found`, or why it stopped.
[[nodiscard]] Status find_dead_ends(Workspace& space, const Query& query,
                                    std::span<const Cell> places, const TourEnds& ends,
                                    BarredLegs& barred, const Work& work);

}  // namespace wayfield::detail
