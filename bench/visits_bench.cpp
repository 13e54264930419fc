// Places to visit, each beside the matrix of the costs between them.

#include <fmt/core.h>

#include <random>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

/// A round trip through random places that the first of them reaches.
Rivals round_trip(const std::string& name, const Grid& grid, const Rules& rules,
                  std::size_t count) {
  Pathfinder finder(grid, rules);
  std::mt19937 numbers(1);
  const auto any_cell = [&] {
    return Cell{int(numbers() % unsigned(grid.width())), int(numbers() % unsigned(grid.height()))};
  };
  Query query{.round_trip = true};
  Field reach;
  while (reach.reached() < std::uint64_t(grid.width() * grid.height() / 4)) {
    query.starts = {any_cell()};
    reach = finder.field_from(query.starts[0]);
  }
  while (query.visit.size() < count) {
    if (const Cell cell = any_cell(); reach.cost(cell) < kInfinity) query.visit.push_back(cell);
  }
  const Route route = finder.route(query);
  fmt::print("{} places on {}: at most {:.2f}% above the cheapest\n", count, name,
             100 * (route.cost / route.lower_bound.value_or(0) - 1));
  return {
      .baseline = [=]() mutable { return finder.matrix({query.visit, query.visit}).cost(0, 1); },
      .ours = [=]() mutable { return finder.route(query).cost; },
      .same_answers = false};
}

const Programme kVisits([] {
  const std::tuple<std::string, Grid (*)(), Rules> lands[] = {
      {"city 512", [] { return city_map(512); }, {}},
      {"Pac-Man 512", [] { return pacman_map(512); }, {.moves = 4}},
      {"patches 512", [] { return cost_patches_map(512); }, {}},
      {"mountains 512", [] { return elevation_model(512, 512); }, {.walk = Walk::tobler}}};
  for (const auto& land : lands) {
    for (const std::size_t count : {20, 200}) {
      enter({fmt::format("round trip through {} places", count), "their matrix"}, std::get<0>(land),
            [=] {
              return round_trip(std::get<0>(land), std::get<1>(land)(), std::get<2>(land), count);
            });
    }
  }
  enter({"round trip through 20 places, with a turn cost", "their matrix"}, "city 512",
        [] { return round_trip("city 512", city_map(512), {.turn_cost = 2}, 20); });
});

}  // namespace
}  // namespace wayfield::bench
