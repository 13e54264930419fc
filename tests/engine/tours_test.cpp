// The order of places, on tables of costs.

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "engine/verify.hpp"
#include "finder/tours/tour.hpp"

namespace wayfield::test {
namespace {

using detail::Stop;
using detail::Tour;
using detail::TourCosts;

/// They differ by direction, and some are free or missing.
TourCosts random_legs(Random& random, Stop stops, double missing) {
  TourCosts costs(stops, 0);
  const double unit = random.pick({1.0, 0.37, 1e40});
  const int most = random.pick({2, 10, 1000});
  for (Stop from = 0; from < stops; ++from) {
    for (Stop to = 0; to < stops; ++to) {
      costs(from, to) = random.chance(missing) ? kInfinity : unit * random.between(0, most);
    }
  }
  return costs;
}

Tour tour_in_order(std::size_t places) {
  Tour tour(places + 2);
  std::iota(tour.begin(), tour.end() - 1, 0);
  return tour;
}

/// Through the best state of each place.
double cost_by_states(const TourCosts& costs, std::span<const Stop> first, const Tour& tour) {
  std::vector<double> so_far(costs.stops());
  for (std::size_t i = 1; i < tour.size(); ++i) {
    for (Stop to = first[tour[i]]; to < first[tour[i] + 1]; ++to) {
      so_far[to] = kInfinity;
      for (Stop from = first[tour[i - 1]]; from < first[tour[i - 1] + 1]; ++from) {
        so_far[to] = std::min(so_far[to], so_far[from] + costs(from, to));
      }
    }
  }
  return so_far[0];
}

TEST(Tours, TheCheapestIsThatOfEveryOrderAndState) {
  for_each_seed(300, [](Random& random) {
    std::vector<Stop> first{0, 1};
    for (int i = random.between(1, 6); i > 0; --i)
      first.push_back(first.back() + random.between(1, 3));
    const TourCosts costs = random_legs(random, first.back(), random.pick({0.0, 0.3, 0.7}));
    Tour tour = tour_in_order(first.size() - 2);
    double least = kInfinity;
    do {
      least = std::min(least, cost_by_states(costs, first, tour));
    } while (std::next_permutation(tour.begin() + 1, tour.end() - 1));

    const detail::Toured found = detail::cheapest_tour(costs, first, {});
    ASSERT_EQ(found.status, least < kInfinity ? Status::found : Status::unreachable);
    EXPECT_PRED2(same_cost, found.bound, least);
    if (least < kInfinity) {
      EXPECT_PRED2(same_cost, cost_by_states(costs, first, found.tour), least);
    }
  });
}

TEST(Tours, TollsRaiseTheBoundWithoutStates) {
  // Each of 10 places is cheap to reach in its first state, and to leave in its second.
  std::vector<Stop> first{0};
  for (Stop stop = 1; stop <= 21; stop += 2) first.push_back(stop);
  TourCosts costs(21, 0);
  for (Stop from = 0; from < 21; ++from) {
    for (Stop to = 0; to < 21; ++to) costs(from, to) = 10 + from % 2 + (to + 1) % 2;
  }
  const auto bound = [&] {
    return detail::cheapest_tour(detail::without_states(costs, first), {}).bound;
  };
  EXPECT_EQ(bound(), 111);
  ASSERT_TRUE(detail::add_state_tolls(costs, first, tour_in_order(10), {}));
  EXPECT_PRED2(same_cost, cost_by_states(costs, first, tour_in_order(10)), 121);
  EXPECT_GT(bound(), 120);
}

TEST(Tours, TheCheapestLiesBetweenTheBoundAndAGoodOne) {
  for_each_seed(100, [](Random& random) {
    const auto places = Stop(random.between(1, 12));
    TourCosts costs = random_legs(random, places + 1, random.pick({0.0, 0.4}));
    Tour tour = tour_in_order(places);
    for (std::size_t i = 1; i < tour.size(); ++i) {
      if (costs(tour[i - 1], tour[i]) == kInfinity) costs(tour[i - 1], tour[i]) = 5;
    }
    const double least = detail::cheapest_tour(costs, {}).bound;
    ASSERT_TRUE(detail::improve_tour(costs, tour, 200, {}));
    ASSERT_TRUE(std::ranges::is_permutation(tour, tour_in_order(places)));
    EXPECT_GE(costs.of(tour), least * (1 - 1e-12));
    EXPECT_LE(detail::tour_bound(costs, costs.of(tour) * 1.1, {}).value_or(kInfinity),
              least * (1 + 1e-9));
  });
}

}  // namespace
}  // namespace wayfield::test
