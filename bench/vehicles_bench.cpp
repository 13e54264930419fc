// A small robot in a hall like those of Nav2's benchmark: 100 m square, in cells of 5 cm.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "courses.hpp"
#include "shortest_curves.hpp"

namespace wayfield::bench {
namespace {

constexpr int kHallSide = 2000;

/// Round and square pillars about 5 m across, which cover a sixth of the floor.
Grid pillared_hall() {
  constexpr int kPitch = 200;
  Layers layers{kHallSide, kHallSide,
                std::vector<std::uint8_t>(std::size_t{kHallSide} * kHallSide)};
  layers.cell_sizes = {{0.05, 0.05}};
  std::mt19937 numbers(1);
  for (int pillar = 0; pillar < 100; ++pillar) {
    const int x = pillar % 10 * kPitch + 65 + int(numbers() % 70);
    const int y = pillar / 10 * kPitch + 65 + int(numbers() % 70);
    const double turn = double(numbers() % 90) * std::numbers::pi / 180;
    const bool round = numbers() % 2 == 0;
    for (int dy = -60; dy <= 60; ++dy) {
      for (int dx = -60; dx <= 60; ++dx) {
        const double along = std::abs(dx * std::cos(turn) + dy * std::sin(turn));
        const double across = std::abs(dy * std::cos(turn) - dx * std::sin(turn));
        layers.walls[std::size_t(y + dy) * kHallSide + std::size_t(x + dx)] =
            round ? std::hypot(dx, dy) < 48 : std::max(along, across) < 42;
      }
    }
  }
  return Grid(std::move(layers));
}

/// Between poses 50 m apart, with a metre of room around each.
std::vector<Query> hall_trips(const Grid& hall) {
  const Pathfinder roomy(hall, {.radius = 1});
  std::mt19937 numbers(2);
  std::vector<Query> trips;
  while (trips.size() < 20) {
    const Cell start{int(numbers() % kHallSide), int(numbers() % kHallSide)};
    const double way = double(numbers() % 360) * std::numbers::pi / 180;
    const Cell goal{start.x + int(1000 * std::cos(way)), start.y + int(1000 * std::sin(way))};
    if (!roomy.can_stand(start) || !roomy.can_stand(goal)) continue;
    trips.push_back({.starts = {start},
                     .goals = {goal},
                     .start_heading = 45.0 * double(numbers() % 8),
                     .goal_heading = 45.0 * double(numbers() % 8)});
  }
  return trips;
}

/// What a planner of cells takes for as many queries, to see the whole hall.
std::function<double()> hall_fields(const Grid& hall, const std::vector<Query>& trips) {
  return [trips, finder = Pathfinder(hall)]() mutable {
    double total = 0;
    for (const Query& trip : trips) total += finder.field_to(trip.goals[0]).cost(trip.starts[0]);
    return total;
  };
}

Rivals driving(const Rules& rules) {
  const Grid hall = pillared_hall();
  const std::vector<Query> trips = hall_trips(hall);
  return {hall_fields(hall, trips), answering(Pathfinder(hall, rules), trips), trips.size(), false};
}

/// From the cell and the heading that the robot has at every half metre of one route.
Rivals planning_again(const Rules& rules) {
  const Grid hall = pillared_hall();
  Pathfinder finder(hall, rules);
  Query trip = hall_trips(hall)[0];
  const Route route = finder.route(trip);
  std::vector<Query> trips;
  for (std::size_t i = 0; i < route.poses.size(); i += 20) {
    trip.starts = {{int(std::lround(route.poses[i].x)), int(std::lround(route.poses[i].y))}};
    trip.start_heading = route.poses[i].heading;
    trips.push_back(trip);
  }
  const auto planning = [&](bool afresh) {
    return [=]() mutable {
      double total = 0;
      for (const Query& next : trips) {
        // Another goal makes it forget the last search.
        if (afresh) std::ignore = finder.route(next.starts[0], next.starts[0]);
        const Route found = finder.route(next);
        total += found ? found.cost : 0;
      }
      return total;
    };
  };
  return {planning(true), planning(false), trips.size()};
}

/// A wall halves the hall. The way through it is a passage with a corner too tight to drive round.
Rivals giving_up(const Rules& rules) {
  Grid hall = pillared_hall();
  hall.set_blocked({0, 980, kHallSide, 40}, true);
  for (const Rect passage :
       {Rect{990, 980, 7, 23}, Rect{990, 996, 27, 7}, Rect{1010, 996, 7, 24}}) {
    hall.set_blocked(passage, false);
  }
  const std::vector<Query> trips{
      {.starts = {{600, 600}}, .goals = {{1400, 1400}}, .start_heading = 0, .goal_heading = 0}};
  return {hall_fields(hall, trips), answering(Pathfinder(hall, rules), trips), 1, false};
}

/// Between poses up to so many turning radii apart. It also prints how much longer the routes are
/// than the shortest curves between their ends.
Rivals on_open_ground(bool reverses, int radii) {
  constexpr double kRadius = 8;
  constexpr Cell kGoal{128, 128};
  const Grid ground(256, 256);
  Pathfinder finder(ground, {.turn_radius = kRadius,
                             .reverse_cost = reverses ? std::optional(1.0) : std::nullopt});
  std::mt19937 numbers(3);
  std::vector<Query> trips;
  std::vector<double> excesses;
  while (trips.size() < 200) {
    const Cell start{int(numbers() % 256), int(numbers() % 256)};
    const double east = (kGoal.x - start.x) / kRadius;
    const double north = (start.y - kGoal.y) / kRadius;
    if (start == kGoal || std::hypot(east, north) > radii) continue;
    trips.push_back({.starts = {start},
                     .goals = {kGoal},
                     .start_heading = double(numbers() % 360),
                     .goal_heading = double(numbers() % 360)});
    const Route route = finder.route(trips.back());
    const double first = route.poses.front().heading * std::numbers::pi / 180;
    const double last = route.poses.back().heading * std::numbers::pi / 180;
    const double shortest = (reverses ? reeds_shepp_length : dubins_length)(
        east * std::cos(first) + north * std::sin(first),
        north * std::cos(first) - east * std::sin(first), last - first);
    excesses.push_back(100 * (route.cost / kRadius / shortest - 1));
  }
  std::ranges::sort(excesses);
  fmt::print(
      "up to {} radii apart: {:.1f}% over {} at the median, {:.1f}% at the 90th percentile\n",
      radii, excesses[excesses.size() / 2], reverses ? "Reeds-Shepp" : "Dubins",
      excesses[excesses.size() * 9 / 10]);
  return {hall_fields(ground, trips), answering(finder, trips), trips.size(), false};
}

const Programme kVehicles([] {
  for (const bool reverses : {false, true}) {
    for (const int radii : {3, 10}) {
      enter({"vehicle, open ground", "one field of cells"},
            fmt::format("{}, {} radii", reverses ? "reversing" : "forward", radii),
            [=] { return on_open_ground(reverses, radii); });
    }
  }
  const std::vector<Point> box{{0.25, 0.15}, {0.25, -0.15}, {-0.25, -0.15}, {-0.25, 0.15}};
  const std::pair<const char*, Rules> robots[] = {
      {"a point", {.turn_radius = 0.4}},
      {"a box", {.turn_radius = 0.4, .footprint = box}},
      {"a box that reverses", {.turn_radius = 0.4, .footprint = box, .reverse_cost = 2}}};
  for (const auto& robot : robots) {
    const Rules rules = robot.second;
    enter({"vehicle, 50 m", "one field of cells"}, robot.first, [=] { return driving(rules); });
    enter({"vehicle, planning again", "planning afresh"}, robot.first,
          [=] { return planning_again(rules); });
    if (rules.footprint.empty()) continue;
    enter({"vehicle, a goal out of reach", "one field of cells"}, robot.first,
          [=] { return giving_up(rules); });
  }
});

}  // namespace
}  // namespace wayfield::bench
