// Routes among the walls of a volume.

#include <fmt/format.h>

#include <memory>

#include "courses.hpp"
#include "peak_memory.hpp"
#include "textbook_flight.hpp"
#include "volumes.hpp"

namespace wayfield::bench {
namespace {

Rivals flights(const Course& course) {
  const Grid grid = course.grid();
  const Rules rules{.moves = 26};
  const auto queries = course.queries(grid, rules, 12);
  std::vector<std::pair<Voxel, Voxel>> ends;
  ends.reserve(queries.size());
  for (const Query& query : queries) {
    ends.emplace_back(grid.voxel(query.starts[0]), grid.voxel(query.goals[0]));
  }
  const auto baseline = [ends, textbook = std::make_shared<TextbookFlight>(grid)] {
    double total = 0;
    for (const auto& [start, goal] : ends) total += textbook->astar(start, goal);
    return total;
  };
  return {baseline, answering(Pathfinder(grid, rules), queries), queries.size()};
}

struct Crossing {
  const char* name;
  void (*build)(Grid&);
  Voxel start{10, 500, 480};
  Voxel goal{1010, 530, 520};
};

void add_wall_with_a_door(Grid& grid) {
  grid.set_blocked({512, 0, 0, 2, 1024, 1024}, true);
  grid.set_blocked({512, 900, 100, 2, 4, 4}, false);
}

void add_cups(Grid& grid) {
  add_shell(grid, {150, 512, 512}, 150, 146);
  add_shell(grid, {870, 512, 512}, 150, 146);
  grid.set_blocked({0, 360, 360, 150, 304, 304}, false);
  grid.set_blocked({870, 360, 360, 154, 304, 304}, false);
}

const Crossing kCrossings[] = {
    {"2,000 asteroids", [](Grid& grid) { add_asteroids(grid, 2000, 14); }},
    {"a wall with a far door", add_wall_with_a_door},
    {"a sphere 600 across", [](Grid& grid) { add_shell(grid, {512, 512, 512}, 300); }},
    {"two cups that face apart", add_cups, {250, 500, 500}, {780, 520, 540}},
    {"that wall among those asteroids",
     [](Grid& grid) {
       add_asteroids(grid, 2000, 14);
       add_wall_with_a_door(grid);
     }},
};

/// Each route is a new pathfinder's first. It also tells how much memory that and the volume take.
Rivals across_a_vast_volume(const Crossing& crossing) {
  const auto open = [&crossing] {
    Grid grid(1024, 1024, 1024);
    crossing.build(grid);
    return grid;
  };
  const PeakMemory memory;
  const auto route = [&crossing, grid = std::make_shared<Grid>(open())] {
    const Route found = Pathfinder(*grid, {.moves = 26}).route(crossing.start, crossing.goal);
    if (!found) throw Error(std::string("there is no route past ") + crossing.name);
    return found.cost;
  };
  route();
  if (const double bytes = memory.bytes(); bytes > 0) {
    fmt::print(stderr, "1,024³ with {}, and a route: {:.0f} MB\n", crossing.name, bytes / 1e6);
  }
  return {
      .baseline = [open] { return double(open().depth()); }, .ours = route, .same_answers = false};
}

const Programme kSpace([] {
  for (const Course& course : volume_courses()) {
    enter({"walls in a volume, 26 moves", "textbook A*"}, course.name,
          [&] { return flights(course); });
  }
  for (const Crossing& crossing : kCrossings) {
    enter({std::string("across 1,024³: ") + crossing.name, "making the volume"}, "walls",
          [&] { return across_a_vast_volume(crossing); });
  }
});

}  // namespace
}  // namespace wayfield::bench
