#pragma once

// The cost of visiting places, by trying every order of them.

#include <algorithm>
#include <numeric>

#include "engine/reference_vehicle.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {

using Positions = std::vector<std::size_t>;

inline Positions every_position(const Query& query) {
  Positions order(query.visit.size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

/// The query by `via`, in one order. A round trip is from `home`.
inline Query in_this_order(Query query, const Positions& order, Cell home) {
  for (const std::size_t position : order) query.via.push_back(query.visit[position]);
  if (query.round_trip) query.starts = query.goals = {home};
  if (query.goals.empty()) query.goals = query.visit;
  query.visit.clear();
  query.round_trip = false;
  return query;
}

inline double cost_of_best_order(const Reference& reference, const Query& query) {
  double least = kInfinity;
  Positions order = every_position(query);
  do {
    for (const Cell home :
         std::span(query.starts).first(query.round_trip ? query.starts.size() : 1)) {
      least = std::min(least, expected_cost(reference, in_this_order(query, order, home)));
    }
  } while (std::ranges::next_permutation(order).found);
  return least;
}

inline double cost_of_best_order(const Yard& yard, const Query& query) {
  double least = kInfinity;
  Positions order = every_position(query);
  do {
    least = std::min(least, yard.cost(in_this_order(query, order, query.starts[0])));
  } while (std::ranges::next_permutation(order).found);
  return least;
}

}  // namespace wayfield::test
