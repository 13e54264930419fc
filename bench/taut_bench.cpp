// Exact routes at any angle among walls.

#include "courses.hpp"

namespace wayfield::bench {
namespace {

constexpr Rules kByLegs{.moves = kAnyAngle};

Rivals legs_against_steps(const Course& course) {
  const Grid grid = course.grid();
  const auto queries = course.queries(grid, {}, 30);
  Rivals rivals = against_textbook(grid, Pathfinder(grid), queries);
  rivals.ours = answering(Pathfinder(grid, kByLegs), queries);
  rivals.same_answers = false;
  return rivals;
}

/// A blocked cell brings in the scan that also serves for fences, links and wrapping.
Rivals legs_round_a_blocked_cell(const Course& course) {
  const Grid grid = course.grid();
  Pathfinder finder(grid, kByLegs);
  const auto queries = course.queries(grid, {}, 30);
  auto blocked = queries;
  for (std::size_t i = 1; i < blocked.size(); ++i) blocked[i].blocked = queries[i - 1].starts;
  return {.baseline = answering(finder, queries),
          .ours = answering(finder, blocked),
          .queries = queries.size(),
          .same_answers = false};
}

const Programme kTaut([] {
  for (const Course& course : wall_courses()) {
    enter({"walls, any angle", "textbook A*, 8 moves"}, course.name,
          [&] { return legs_against_steps(course); });
    enter({"any angle, with a blocked cell", "the same with none"}, course.name,
          [&] { return legs_round_a_blocked_cell(course); });
  }
});

}  // namespace
}  // namespace wayfield::bench
