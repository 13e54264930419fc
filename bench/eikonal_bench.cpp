// Fields and routes at any angle, on costs and slopes.

#include "courses.hpp"
#include "maps.hpp"
#include "textbook.hpp"

namespace wayfield::bench {
namespace {

const Rules kOnAnyCourse{.moves = kAnyAngle};

/// A field from the top left corner. It returns the cost of the opposite one.
std::function<double()> corner_field(const Grid& grid, const Rules& rules) {
  return [finder = Pathfinder(grid, rules),
          far = Cell{grid.width() - 1, grid.height() - 1}]() mutable {
    return finder.field_from({.places = {{0, 0}}}).cost(far);
  };
}

Rivals true_field(const Grid& grid) {
  return {
      .baseline = [textbook = Textbook(grid, {.charge = Charge::mean}),
                   last = grid.width() -
                          1]() mutable { return textbook.dijkstra_field({0, 0}, {last, last}); },
      .ours = corner_field(grid, kOnAnyCourse),
      .same_answers = false};
}

Rivals true_walks(Walk walk) {
  const Grid grid = elevation_model(1024, 1024);
  return {.baseline = corner_field(grid, {.moves = 16, .walk = walk}),
          .ours = corner_field(grid, {.moves = kAnyAngle, .walk = walk}),
          .same_answers = false};
}

Rivals true_routes(const Grid& grid) {
  constexpr int kRoutes = 10;
  const Rules steps{.moves = 16, .charge = Charge::mean};
  const auto queries = Course{}.queries(grid, steps, kRoutes);
  return {.baseline = answering(Pathfinder(grid, steps), queries),
          .ours = answering(Pathfinder(grid, kOnAnyCourse), queries),
          .queries = kRoutes,
          .same_answers = false};
}

/// Rooms in which one cell in 4,096 is dear.
Grid few_dear_cells(int side) {
  Grid grid = rooms_map(side, 32);
  for (int y = 20; y < side; y += 64) {
    for (int x = 20; x < side; x += 64) grid.set_cost({x, y}, 3);
  }
  return grid;
}

const Programme kTrueTerrain([] {
  enter({"field at any angle on costs", "textbook Dijkstra"}, "noise 2048",
        [] { return true_field(cost_noise_map(2048)); });
  enter({"field at any angle on patches", "textbook Dijkstra"}, "patches 2048",
        [] { return true_field(cost_patches_map(2048)); });
  const Event walks{"walking times at any angle", "16 moves"};
  enter(walks, "Tobler 1024", [] { return true_walks(Walk::tobler); });
  enter(walks, "Naismith 1024", [] { return true_walks(Walk::naismith); });
  const Event routes{"route at any angle on costs", "16 moves"};
  enter(routes, "noise 512", [] { return true_routes(cost_noise_map(512)); });
  enter(routes, "patches 512", [] { return true_routes(cost_patches_map(512)); });
  enter({"route at any angle past few dear cells", "16 moves"}, "rooms 512",
        [] { return true_routes(few_dear_cells(512)); });
});

}  // namespace
}  // namespace wayfield::bench
