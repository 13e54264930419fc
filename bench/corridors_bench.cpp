// Corridors and networks, each beside one field on the same map.

#include <random>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

constexpr int kRasterSide = 4096;

struct Landscape {
  const char* name;
  Grid (*grid)();
  Rules rules;
};

std::function<double()> one_field(const Grid& grid, const Rules& rules) {
  return [finder = Pathfinder(grid, rules)]() mutable {
    return finder.field_from(Cell{}).cost({kRasterSide - 1, kRasterSide - 1});
  };
}

Rivals corridor(const Landscape& land, Cell start, Cell goal, double percent) {
  const Grid grid = land.grid();
  return {.baseline = one_field(grid, land.rules),
          .ours =
              [=, finder = Pathfinder(grid, land.rules)]() mutable {
                return finder.corridor({{start}, {goal}}, {.percent = percent}).limit;
              },
          .same_answers = false};
}

Rivals network(const Landscape& land) {
  const Grid grid = land.grid();
  std::mt19937 numbers(1);
  NetworkQuery query{std::vector<Cell>(500)};
  for (Cell& place : query.places) {
    place = {int(numbers() % kRasterSide), int(numbers() % kRasterSide)};
  }
  return {.baseline = one_field(grid, land.rules),
          .ours = [query, finder = Pathfinder(
                              grid, land.rules)]() mutable { return finder.network(query).cost; },
          .same_answers = false};
}

const Programme kCorridors([] {
  const Landscape noise{
      "noise 4096", [] { return cost_noise_map(kRasterSide); }, {.charge = Charge::mean}};
  const Landscape patches{
      "patches 4096", [] { return cost_patches_map(kRasterSide); }, {.charge = Charge::mean}};
  const Landscape mountains{"mountains 4096",
                            [] { return elevation_model(kRasterSide, kRasterSide); },
                            {.walk = Walk::tobler}};
  for (const Landscape& land : {patches, mountains}) {
    enter({"corridor within 5%, corner to corner", "one field"}, land.name,
          [=] { return corridor(land, {}, {kRasterSide - 1, kRasterSide - 1}, 5); });
    enter({"corridor over the whole map", "one field"}, land.name,
          [=] { return corridor(land, {}, {kRasterSide - 1, kRasterSide - 1}, 100); });
    enter({"corridor within 5%, ends 1,000 cells apart", "one field"}, land.name,
          [=] { return corridor(land, {1600, 1700}, {2400, 2300}, 5); });
  }
  for (const Landscape& land : {noise, patches}) {
    enter({"network of 500 places, symmetric", "one field"}, land.name,
          [=] { return network(land); });
  }
  enter({"network of 500 places, by Tobler's times", "one field"}, mountains.name,
        [=] { return network(mountains); });
});

}  // namespace
}  // namespace wayfield::bench
