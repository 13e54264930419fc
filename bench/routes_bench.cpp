// Routes and fields without an index, under each kind of rule.

#include <algorithm>
#include <numeric>

#include "courses.hpp"
#include "maps.hpp"
#include "textbook.hpp"
#include "wayfield/io.hpp"
#include "wayfield/puzzles.hpp"

namespace wayfield::bench {
namespace {

constexpr int kQueries = 30;

void race_astar(const std::string& work, const Course& course, const Rules& rules,
                Algorithm algorithm = Algorithm::automatic) {
  enter({work, "textbook A*"}, course.name, [=] {
    const Grid grid = course.grid();
    auto queries = course.queries(grid, rules, kQueries);
    for (Query& query : queries) query.algorithm = algorithm;
    return against_textbook(grid, Pathfinder(grid, rules), queries);
  });
}

Rivals height_fields() {
  const Grid grid = hills_map(1024);
  const Rules rules{.moves = 4, .max_climb = 1};
  const Query ends = Course{}.queries(grid, rules, 1).at(0);
  const Cell start = ends.starts[0];
  const Cell probe = ends.goals[0];
  return {[=, textbook = Textbook(grid, rules)]() mutable {
            return textbook.breadth_first_field(start, probe);
          },
          [=, finder = Pathfinder(grid, rules)]() mutable {
            return finder.field_from(start).cost(probe);
          }};
}

/// From the puzzle's text to both its answers.
/// A processor learns the branches of one small puzzle by heart, but not those of many.
Rivals hills(int count) {
  std::vector<std::string> texts(static_cast<std::size_t>(count));
  std::ranges::generate(texts,
                        [columns = 160 - count / 2]() mutable { return hill_puzzle(columns++); });
  const auto each = [texts](auto solve) {
    return [texts, solve] {
      return std::transform_reduce(texts.begin(), texts.end(), 0.0, std::plus(), solve);
    };
  };
  const auto by_engine = [](const std::string& text) {
    const HillAnswer answer = solve_hill_climb(parse(text));
    return answer.part1 + answer.part2;
  };
  return {each(textbook_hill_climb), each(by_engine), texts.size()};
}

Rivals batches(const Course& course) {
  const Grid grid = course.grid();
  const auto queries = course.queries(grid, {}, 2000);
  const auto on = [&](unsigned threads) {
    return [=, finder = Pathfinder(grid), costs = std::vector<double>(queries.size())]() mutable {
      finder.for_each_route(queries, [&](std::size_t i, Route& route) { costs[i] = route.cost; },
                            {threads});
      return std::reduce(costs.begin(), costs.end());
    };
  };
  return {on(1), on(2), queries.size()};
}

/// The same short queries on a small map, and on a vast one that repeats it.
Rivals short_queries() {
  constexpr int kSmall = 100;
  constexpr int kVast = 10'000;
  const Grid small = noise_map(kSmall, 0.1);
  Layers layers{kVast, kVast};
  for (int y = 0; y < kVast; ++y) {
    for (int x = 0; x < kVast; ++x)
      layers.walls.push_back(small.blocked({x % kSmall, y % kSmall}) ? 1 : 0);
  }
  Pathfinder finder(small);
  std::vector<Query> near;
  std::vector<Query> far;
  for (Query query : Course{}.queries(small, {}, 6000)) {
    const Route route = finder.route(query);
    const auto inland = [](Cell cell) {
      return Rect{10, 10, kSmall - 20, kSmall - 20}.contains(cell);
    };
    if (route.steps() != 20 || !std::ranges::all_of(route.path, inland)) continue;
    near.push_back(query);
    for (Cell* end : {query.starts.data(), query.goals.data()})
      *end = {end->x + kVast / 2, end->y + kVast / 2};
    far.push_back(query);
  }
  return {answering(finder, near), answering(Pathfinder(Grid(std::move(layers))), far),
          near.size()};
}

void race_rules(const std::string& work, const Course& course, const Rules& rules) {
  enter({work, "plain walls"}, course.name, [=] {
    const Grid grid = course.grid();
    const auto queries = course.queries(grid, {}, 30);
    return Rivals{.baseline = answering(Pathfinder(grid), queries),
                  .ours = answering(Pathfinder(grid, rules), queries),
                  .queries = queries.size(),
                  .same_answers = false};
  });
}

const Programme kRoutes([] {
  for (const Course& course : wall_courses()) {
    race_astar("walls, 8 moves", course, {});
    race_astar("walls, 8 moves, A* by name", course, {}, Algorithm::astar);
    race_astar("walls, 8 moves, cutting corners", course, {.cut_corners = CutCorners::always});
    race_astar("walls, 4 moves", course, {.moves = 4});
    race_rules("16 moves", course, {.moves = 16});
    race_rules("a turn cost of 2", course, {.turn_cost = 2});
  }
  const Course scattered{"10% noise, 256", [] { return noise_map(256, 0.1); }};
  race_rules("turns priced by angle, of at most 45°", scattered, {.angle_cost = 2, .max_turn = 45});
  race_rules("the same in runs of 2 to 6", scattered,
             {.angle_cost = 2, .max_turn = 45, .min_run = 2, .max_run = 6});
  race_astar("Pac-Man maze, 4 moves", {"1024", [] { return pacman_map(1024); }}, {.moves = 4});
  race_astar("costs in patches", {"1024", [] { return cost_patches_map(1024); }}, {});
  race_astar("costs as noise", {"1024", [] { return cost_noise_map(1024); }}, {});
  race_astar("heights with a climb limit", {"1024", [] { return hills_map(1024); }},
             {.moves = 4, .max_climb = 1});
  enter({"field on heights with a climb limit", "textbook breadth-first"}, "1024", height_fields);
  enter({"hill climbing, parsed and solved", "a solver for that puzzle alone"}, "160 x 41",
        [] { return hills(1); });
  enter({"hill climbing, 24 puzzles in turn", "a solver for that puzzle alone"}, "about 160 x 41",
        [] { return hills(24); });
  for (const Course& course : wall_courses()) {
    enter({"batch on two threads", "one thread"}, course.name, [&] { return batches(course); });
  }
  enter({"20 steps on a map of 10,000²", "the same on 100²"}, "10% noise", short_queries);
});

}  // namespace
}  // namespace wayfield::bench
