// What a game does in each frame. Most of these should cost about what their baseline does.

#include <cmath>
#include <memory>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

constexpr int kLarge = 4096;
constexpr std::size_t kRepeats = 100;

/// Repeats what is too quick to time once.
template <class Run>
std::function<double()> repeated(Run run) {
  return [run = std::move(run)]() mutable {
    double total = 0;
    for (std::size_t i = 0; i < kRepeats; ++i) total += run();
    return total;
  };
}

/// A wall with one door halves the map, and the query goes round a pillar beside it.
Rivals door() {
  constexpr Cell kDoor{kLarge / 2, kLarge / 2};
  const auto grid = std::make_shared<Grid>(kLarge, kLarge);
  grid->set_blocked({kDoor.x, 0, 1, kLarge}, true);
  grid->set_blocked({kDoor.x - 10, kDoor.y - 2, 2, 5}, true);
  const auto query = [finder = Pathfinder(*grid), kDoor]() mutable {
    return finder.route({kDoor.x - 20, kDoor.y}, {kDoor.x - 2, kDoor.y}).cost;
  };
  return {repeated(query), repeated([=, query = query]() mutable {
            grid->set_blocked(kDoor, !grid->blocked(kDoor));
            return query();
          }),
          kRepeats};
}

Rivals movement_range() {
  const auto range_on = [](int side) {
    const Grid patch = cost_noise_map(64);
    std::vector<float> costs;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) costs.push_back(patch.cost_at({x % 64, y % 64}) < 8 ? 1 : 2);
    }
    const int middle = side / 128 * 64 + 32;
    return repeated([finder = Pathfinder(Grid({.width = side, .height = side, .costs = costs})),
                     query = FieldQuery{{{middle, middle}}, 10}]() mutable {
      return double(finder.field_from(query).reached());
    });
  };
  return {range_on(64), range_on(kLarge), kRepeats};
}

/// Clicks on an island in a lake, against routes to the very shores that those reach.
Rivals closest() {
  constexpr Cell kIsland{512, 512};
  Grid grid = city_map(1024);
  for (int y = -60; y <= 60; ++y) {
    for (int x = -60; x <= 60; ++x) {
      const double out = std::hypot(x, y);
      if (out <= 60) grid.set_blocked({kIsland.x + x, kIsland.y + y}, out > 15);
    }
  }
  Pathfinder finder(grid);
  std::vector<Query> clicks = Course{}.queries(grid, {}, 100);
  std::vector<Query> shores = clicks;
  for (std::size_t i = 0; i < clicks.size(); ++i) {
    clicks[i].goals = {{kIsland.x + int(i % 10) - 5, kIsland.y + int(i / 10) - 5}};
    clicks[i].closest = true;
    shores[i].goals = {finder.route(clicks[i]).path.back()};
  }
  return {answering(finder, shores), answering(finder, clicks), clicks.size()};
}

/// Each of a thousand units is walked all the way to one goal.
Rivals crowd(const Grid& grid) {
  Pathfinder finder(grid);
  std::vector<Query> units = Course{}.queries(grid, {}, 1000);
  const Cell goal = units.at(0).goals[0];
  for (Query& unit : units) unit.goals = {goal};
  std::erase_if(units, [&](const Query& unit) { return !finder.route(unit); });
  return {answering(finder, units), [=]() mutable {
            const Field field = finder.field_to(goal);
            double total = 0;
            for (const Query& unit : units) {
              Cell cell = unit.starts[0];
              while (const auto next = field.next(cell)) cell = *next;
              total += cell == goal ? field.cost(unit.starts[0]) : 0;
            }
            return total;
          }};
}

const Programme kGames([] {
  enter({"a door toggled, then a short query", "the query alone"}, "4096", door);
  enter({"a movement range of 10 on 4,096²", "the same on 64²"}, "costs", movement_range);
  enter({"closest to an island", "a route to that shore"}, "city", closest);
  enter({"1,000 units by one field, on walls", "a route each"}, "city 512",
        [] { return crowd(city_map(512)); });
  enter({"1,000 units by one field, on costs", "a route each"}, "patches 512",
        [] { return crowd(cost_patches_map(512)); });
});

}  // namespace
}  // namespace wayfield::bench
