// A Lagrangian relaxation, as in Noon and Bean's "A Lagrangian Based Approach for the Asymmetric
// Generalized Traveling Salesman Problem" (1991). A tour that ignores states may reach a place in
// one and leave it in another, so its cost is a poor bound where turns are dear. Each state
// therefore gets a toll, which is paid on arriving and paid back on leaving. That changes the cost
// of no true tour, and subgradient steps raise the tolls that make such a change of state dear.

#include <tuple>
#include <utility>

#include "finder/tours/tour.hpp"

namespace wayfield::detail {
namespace {

void add_toll(TourCosts& costs, Stop state, double toll) {
  for (Stop other = 0; other < costs.stops(); ++other) {
    costs(other, state) += toll;
    costs(state, other) -= toll;
  }
}

/// The cost of the cheapest leg between two places, and the states that it leaves and reaches.
std::tuple<double, Stop, Stop> cheapest_leg(const TourCosts& costs, std::span<const Stop> first,
                                            Stop from, Stop to) {
  std::tuple best{kInfinity, first[from], first[to]};
  for (Stop left = first[from]; left < first[from + 1]; ++left) {
    for (Stop reached = first[to]; reached < first[to + 1]; ++reached) {
      if (costs(left, reached) < std::get<0>(best)) best = {costs(left, reached), left, reached};
    }
  }
  return best;
}

}  // namespace

TourCosts without_states(const TourCosts& costs, std::span<const Stop> first) {
  TourCosts least(Stop(first.size() - 1), 0);
  for (Stop from = 0; from < least.stops(); ++from) {
    for (Stop to = 0; to < least.stops(); ++to)
      least(from, to) = std::get<0>(cheapest_leg(costs, first, from, to));
  }
  return least;
}

bool add_state_tolls(TourCosts& costs, std::span<const Stop> first, Tour tour, const Work& work) {
  const std::size_t places = tour.size() - 2;
  const std::size_t steps = places * places;
  const double mean_leg = without_states(costs, first).of(tour) / double(places);
  for (std::size_t step = 0; step < steps; ++step) {
    const TourCosts plain = without_states(costs, first);
    // The local search judges its gains, and the legs that are missing, by the cost of the tour.
    Tour better = tour;
    if (plain.of(tour) > mean_leg && !improve_tour(plain, better, places / 4, work)) return false;
    if (plain.of(better) < plain.of(tour)) tour = std::move(better);
    std::vector<std::pair<Stop, Stop>> changes;
    Stop arrival = 0;
    for (std::size_t i = 1; i < tour.size(); ++i) {
      const auto [cost, left, reached] = cheapest_leg(costs, first, tour[i - 1], tour[i]);
      if (left != arrival) changes.emplace_back(arrival, left);
      arrival = reached;
    }
    if (changes.empty()) break;
    const double rest = 1 - double(step) / double(steps);
    const double toll = 0.03 * mean_leg * rest * rest * rest;
    for (const auto& [reached, left] : changes) {
      add_toll(costs, reached, toll);
      add_toll(costs, left, -toll);
    }
  }
  return true;
}

}  // namespace wayfield::detail
