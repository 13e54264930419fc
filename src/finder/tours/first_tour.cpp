// Where some legs are one-way, the places fall into groups that all reach each other. A tour takes
// each group whole, so there is one just if the groups form a chain.

#include <algorithm>
#include <numeric>

#include "finder/tours/tour.hpp"

namespace wayfield::detail {

Tour first_tour(const TourCosts& costs) {
  const auto leads = [&](Stop from, Stop to) { return from == to || costs(from, to) < kInfinity; };
  std::vector<Stop> places(costs.stops() - 1);
  std::iota(places.begin(), places.end(), 1);
  std::vector<std::ptrdiff_t> reach(costs.stops());
  for (const Stop from : places) {
    reach[from] = std::ranges::count_if(places, [&](Stop to) { return leads(from, to); });
  }
  // A place reaches more than any that it leads to and that does not lead back.
  std::ranges::sort(places, {}, [&](Stop place) { return std::pair(-reach[place], place); });

  std::vector<Stop> length(costs.stops());  // Of the longest chain that ends at each place.
  std::vector<Stop> before(costs.stops());
  for (auto place = places.begin(); place != places.end(); ++place) {
    for (const Stop earlier : std::span(places.begin(), place)) {
      if (length[earlier] > length[before[*place]] && leads(earlier, *place)) {
        before[*place] = earlier;
      }
    }
    length[*place] = length[before[*place]] + 1;
  }
  Tour tour{0};
  for (auto at = Stop(std::ranges::max_element(length) - length.begin()); at != 0;) {
    tour.push_back(at);
    at = before[at];
  }
  std::reverse(tour.begin() + 1, tour.end());

  for (auto next = tour.begin() + 1; next != tour.end(); ++next) {
    const auto group =
        std::ranges::find_if(next, tour.end(), [&](Stop to) { return reach[to] != reach[*next]; });
    std::iter_swap(next, std::ranges::min_element(next, group, {},
                                                  [&](Stop to) { return costs(next[-1], to); }));
  }
  tour.push_back(0);
  return tour;
}

}  // namespace wayfield::detail
