// Routes whose runs are limited, as in Advent of Code 2023, day 17.

#include <algorithm>
#include <cmath>
#include <queue>
#include <random>
#include <tuple>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

constexpr int kDigitsSide = 141;

/// Digits from 1 to 9. The puzzle's are cheap in the corners and dear in the middle.
std::vector<float> digits(bool dear_middle) {
  std::mt19937 numbers(1);
  std::vector<float> costs;
  costs.reserve(std::size_t{kDigitsSide} * kDigitsSide);
  for (int y = 0; y < kDigitsSide; ++y) {
    for (int x = 0; x < kDigitsSide; ++x) {
      const int level = 8 - int(std::hypot(x - 70, y - 70) / 15);
      const int digit = dear_middle ? level - 2 + int(numbers() % 5) : 1 + int(numbers() % 9);
      costs.push_back(float(std::clamp(digit, 1, 9)));
    }
  }
  return costs;
}

/// The usual good solution: a state is a cell and the axis of the next run, on a binary heap.
double textbook_crucible(const std::vector<float>& costs, int least, int most) {
  using Entry = std::tuple<int, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  std::vector<int> best(2 * costs.size(), 1 << 30);
  for (const int axis : {0, 1}) frontier.emplace(best[axis] = 0, 0, axis);
  while (std::get<1>(frontier.top()) != int(costs.size()) - 1) {
    const auto [so_far, cell, axis] = frontier.top();
    frontier.pop();
    if (so_far > best[2 * cell + axis]) continue;
    const int along = axis == 0 ? cell % kDigitsSide : cell / kDigitsSide;
    for (const int way : {1, -1}) {
      const int room = std::min(most, way > 0 ? kDigitsSide - 1 - along : along);
      for (int steps = 1, next = cell, cost = so_far; steps <= room; ++steps) {
        next += axis == 0 ? way : way * kDigitsSide;
        cost += int(costs[next]);
        int& known = best[2 * next + 1 - axis];
        if (steps >= least && cost < known) frontier.emplace(known = cost, next, 1 - axis);
      }
    }
  }
  return std::get<0>(frontier.top());
}

Rivals crucible(bool dear_middle, int least, int most) {
  const std::vector<float> costs = digits(dear_middle);
  const Grid grid({.width = kDigitsSide, .height = kDigitsSide, .costs = costs});
  const Rules rules{.moves = 4, .max_turn = 90, .min_run = least, .max_run = most};
  return {.baseline = [=] { return textbook_crucible(costs, least, most); },
          .ours = answering(Pathfinder(grid, rules),
                            {Query{{Cell{}}, {Cell{kDigitsSide - 1, kDigitsSide - 1}}}})};
}

Rivals against_general_search(const Course& course, const Rules& rules) {
  const Grid grid = course.grid();
  const std::vector<Query> queries = course.queries(grid, rules, 8);
  std::vector<Query> by_states = queries;
  for (Query& query : by_states) query.algorithm = Algorithm::astar;
  return {.baseline = answering(Pathfinder(grid, rules), by_states),
          .ours = answering(Pathfinder(grid, rules), queries),
          .queries = queries.size()};
}

const Programme kLimitedRuns([] {
  for (const bool dear_middle : {false, true}) {
    const char* map = dear_middle ? "dear in the middle" : "uniform";
    enter({"runs of 4 to 10 on 141² digits", "textbook Dijkstra by runs"}, map,
          [=] { return crucible(dear_middle, 4, 10); });
    enter({"runs of 1 to 3 on 141² digits", "textbook Dijkstra by runs"}, map,
          [=] { return crucible(dear_middle, 1, 3); });
  }
  for (const Course& course : {Course{"patches 512", [] { return cost_patches_map(512); }},
                               Course{"city 512", [] { return city_map(512); }},
                               Course{"maze 512", [] { return maze_map(512, 8); }}}) {
    enter({"runs of 3 or more, turns of 45 degrees", "the general search"}, course.name, [=] {
      return against_general_search(course, {.angle_cost = 1, .max_turn = 45, .min_run = 3});
    });
  }
});

}  // namespace
}  // namespace wayfield::bench
