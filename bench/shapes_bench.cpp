// Hexagons against the textbook, and what links, fences and wrapping cost beside a plain map.

#include <functional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

constexpr int kShapedSide = 1024;
constexpr int kShapedQueries = 30;

Grid with_lattice(Grid grid, Hex hex, Wrap wrap) {
  Layers layers = std::move(grid).layers();
  layers.hex = hex;
  layers.wrap = wrap;
  return Grid(std::move(layers));
}

Grid wrapped(Grid grid) { return with_lattice(std::move(grid), Hex::none, Wrap::xy); }

/// A hundred of each, between open cells. The links join any two, and cost from 1 to 100.
Grid with_links_and_fences(Grid grid) {
  std::mt19937 random(2);
  const auto open_cell = [&] {
    while (true) {
      const Cell cell{int(random() % kShapedSide), int(random() % kShapedSide)};
      if (!grid.blocked(cell)) return cell;
    }
  };
  while (grid.links().size() < 100) {
    grid.add_link({open_cell(), open_cell(), double(1 + random() % 100)});
  }
  for (int fences = 0; fences < 100;) {
    const Cell cell = open_cell();
    const Cell other = fences % 2 == 0 ? Cell{cell.x + 1, cell.y} : Cell{cell.x, cell.y + 1};
    if (grid.blocked(other)) continue;
    grid.add_fence({cell, other});
    ++fences;
  }
  return grid;
}

void race_on_hexagons(const std::string& work, const Course& course) {
  enter({work, "textbook A* on hexagons"}, course.name, [=] {
    const Grid grid = with_lattice(course.grid(), Hex::odd_r, Wrap::none);
    return against_textbook(grid, Pathfinder(grid), course.queries(grid, {}, kShapedQueries));
  });
}

/// Both answer the same queries, which have routes on the plain map.
void race_plain_map(const std::string& work, const Course& course, Grid (*shaped)(Grid)) {
  enter({work, "the plain map"}, course.name, [=] {
    const Grid plain = course.grid();
    const auto queries = course.queries(plain, {}, kShapedQueries);
    return Rivals{.baseline = answering(Pathfinder(plain), queries),
                  .ours = answering(Pathfinder(shaped(plain.clone())), queries),
                  .queries = queries.size(),
                  .same_answers = false};
  });
}

void race_plain_field(const std::string& work, const Course& course) {
  enter({work, "the plain map"}, course.name, [=] {
    const Grid plain = course.grid();
    const Query ends = course.queries(plain, {}, 1).at(0);
    const auto field = [&](const Grid& grid) -> std::function<double()> {
      return [ends, finder = Pathfinder(grid)]() mutable {
        return finder.field_from(ends.starts[0]).cost(ends.goals[0]);
      };
    };
    return Rivals{
        .baseline = field(plain), .ours = field(wrapped(plain.clone())), .same_answers = false};
  });
}

const Programme kShapes([] {
  const std::vector<Course> walls{
      {"city", [] { return city_map(kShapedSide); }},
      {"caves", [] { return caves_map(kShapedSide); }},
      {"rooms", [] { return rooms_map(kShapedSide, 16); }},
      {"wide maze", [] { return maze_map(kShapedSide, 32); }},
      {"10% noise", [] { return noise_map(kShapedSide, 0.1); }},
  };
  const std::vector<Course> costs{
      {"patches", [] { return cost_patches_map(kShapedSide); }},
      {"noise", [] { return cost_noise_map(kShapedSide); }},
  };
  for (const Course& course : walls) {
    race_on_hexagons("hexagonal walls", course);
    race_plain_map("walls with 100 links and 100 fences", course, with_links_and_fences);
    race_plain_map("wrapped walls", course, wrapped);
  }
  race_plain_field("wrapped field on walls", walls[0]);
  for (const Course& course : costs) {
    race_on_hexagons("hexagonal costs", course);
    race_plain_field("wrapped field on costs", course);
  }
});

}  // namespace
}  // namespace wayfield::bench
