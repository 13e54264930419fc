// What a small change to the map or the query costs, and what a local question does.

#include <functional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

constexpr int kCliffSide = 1024;

Grid with_patches(Grid grid, int count, int side, double cost) {
  std::mt19937 random(3);
  while (count > 0) {
    const Cell corner{int(random() % kCliffSide), int(random() % kCliffSide)};
    if (grid.blocked(corner)) continue;
    grid.set_cost({corner.x, corner.y, side, side}, cost);
    --count;
  }
  return grid;
}

Grid oblong(Grid grid) {
  Layers layers = std::move(grid).layers();
  layers.cell_sizes = {{1, 1.5}};
  return Grid(std::move(layers));
}

void race_change(const std::string& work, const Course& course, std::function<Grid(Grid)> change) {
  enter({work, "plain walls"}, course.name, [course, change = std::move(change)] {
    const Grid plain = course.grid();
    const auto queries = course.queries(plain, {}, 60);
    return Rivals{.baseline = answering(Pathfinder(plain), queries),
                  .ours = answering(Pathfinder(change(plain.clone())), queries),
                  .queries = queries.size(),
                  .same_answers = false};
  });
}

/// Each query blocks the middle of the route that it would otherwise take.
Rivals unit_in_the_way(const Course& course) {
  const Grid grid = course.grid();
  Pathfinder finder(grid);
  const auto queries = course.queries(grid, {}, 30);
  auto hindered = queries;
  for (Query& query : hindered) {
    const std::vector<Cell> path = finder.route(query).path;
    query.blocked = {path[path.size() / 2]};
  }
  return {answering(finder, queries), answering(finder, hindered), queries.size(), false};
}

std::function<double()> whole_field(const Grid& grid, FieldQuery query) {
  return [query = std::move(query), finder = Pathfinder(grid)]() mutable {
    return finder.field_from(query).cost({0, 0});
  };
}

Rivals field_among_units() {
  const Grid grid = cost_patches_map(kCliffSide);
  FieldQuery query{{{500, 500}}};
  const auto alone = whole_field(grid, query);
  for (int unit = 1; unit <= 100; ++unit) query.blocked.push_back({unit * 10, unit * 397 % 1000});
  return {alone, whole_field(grid, query), 1, false};
}

Rivals shut_in(bool closest) {
  Grid grid = cost_patches_map(kCliffSide);
  grid.set_blocked({697, 697, 7, 7}, true);
  grid.set_blocked({698, 698, 5, 5}, false);
  const Query query{.starts = {{685, 704}}, .goals = {{700, 700}}, .closest = closest};
  return {whole_field(grid, {{{500, 500}}}), answering(Pathfinder(grid), {query}), 1, false};
}

Rivals nearby_matrix() {
  const Grid grid = cost_patches_map(kCliffSide);
  MatrixQuery query;
  for (int i = 0; i < 12; ++i) query.starts.push_back({300 + 7 * i, 300 + 11 * (i % 3)});
  query.goals = query.starts;
  const auto matrix = [query, finder = Pathfinder(grid)]() mutable {
    return finder.matrix(query).cost(0, 11);
  };
  return {whole_field(grid, {{{500, 500}}}), matrix, 1, false};
}

/// Ends that are so many columns apart, and half as many rows.
Rivals auto_against_astar(const Grid& grid, int apart) {
  std::vector<Query> queries;
  for (int i = 0; i < 40; ++i) {
    const Cell start{i * 397 % 700, i * 211 % 700};
    queries.push_back({{start}, {{start.x + apart, start.y + apart / 2}}});
  }
  auto named = queries;
  for (Query& query : named) query.algorithm = Algorithm::astar;
  return {answering(Pathfinder(grid), named), answering(Pathfinder(grid), queries), queries.size()};
}

const Programme kCliffs([] {
  const Course city{"city", [] { return city_map(kCliffSide); }};
  const Course caves{"caves", [] { return caves_map(kCliffSide); }};
  const Course rooms{"rooms", [] { return rooms_map(kCliffSide, 16); }};
  for (const Course& course : {city, caves, rooms}) {
    race_change("one dear cell", course,
                [](Grid grid) { return with_patches(std::move(grid), 1, 1, 2); });
    race_change("one free cell", course,
                [](Grid grid) { return with_patches(std::move(grid), 1, 1, 0); });
    race_change("twenty swamps", course,
                [](Grid grid) { return with_patches(std::move(grid), 20, 60, 3); });
    race_change("cells of 1 by 1.5", course, oblong);
    enter({"one cell blocked for the query", "none"}, course.name,
          [=] { return unit_in_the_way(course); });
  }
  enter({"one cell blocked for the query", "none"}, "patches",
        [] { return unit_in_the_way({"patches", [] { return cost_patches_map(kCliffSide); }}); });
  for (const int apart : {8, 30, 90, 250}) {
    const Event event{"auto on costs", "A* by name"};
    const std::string cells = ", " + std::to_string(apart) + " apart";
    enter(event, "patches" + cells,
          [=] { return auto_against_astar(cost_patches_map(kCliffSide), apart); });
    enter(event, "noise" + cells,
          [=] { return auto_against_astar(cost_noise_map(kCliffSide), apart); });
  }
  enter({"field with 100 blocked cells", "none"}, "patches", field_among_units);
  enter({"a goal that is walled in", "a whole field"}, "patches", [] { return shut_in(false); });
  enter({"closest to that goal", "a whole field"}, "patches", [] { return shut_in(true); });
  enter({"a matrix of 12 nearby places", "a whole field"}, "patches", nearby_matrix);
});

}  // namespace
}  // namespace wayfield::bench
