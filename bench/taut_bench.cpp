// Routes and fields at any angle among walls.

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

Rivals field_of_legs_against_steps(const Course& course) {
  const Grid grid = course.grid();
  const Query ends = course.queries(grid, {}, 3).back();
  const auto field = [&](const Rules& rules) {
    return [finder = Pathfinder(grid, rules), ends]() mutable {
      return finder.field_to(ends.goals[0]).cost(ends.starts[0]);
    };
  };
  return {.baseline = field({}), .ours = field(kByLegs), .same_answers = false};
}

Rivals disc_against_point(const Course& course) {
  const Grid grid = course.grid();
  const auto queries = course.queries(grid, {}, 5);
  const Rules disc{.moves = kAnyAngle, .radius = 0.4};
  return {.baseline = answering(Pathfinder(grid, kByLegs), queries),
          .ours = answering(Pathfinder(grid, disc), queries),
          .queries = queries.size(),
          .same_answers = false};
}

const Programme kTaut([] {
  for (const Course& course : wall_courses()) {
    enter({"walls, any angle", "textbook A*, 8 moves"}, course.name,
          [&] { return legs_against_steps(course); });
    enter({"any angle, with a blocked cell", "the same with none"}, course.name,
          [&] { return legs_round_a_blocked_cell(course); });
    enter({"field on walls, any angle", "the same with 8 moves"}, course.name,
          [&] { return field_of_legs_against_steps(course); });
    enter({"any angle, with a radius", "the same with none"}, course.name,
          [&] { return disc_against_point(course); });
  }
});

}  // namespace
}  // namespace wayfield::bench
