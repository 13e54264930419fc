#include "engine/verify.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace wayfield {

std::ostream& operator<<(std::ostream& out, Cell cell) { return out << cell.x << ',' << cell.y; }
std::ostream& operator<<(std::ostream& out, Status status) { return out << name(status); }

}  // namespace wayfield

namespace wayfield::test {
namespace {

constexpr double kGapSlack = 1e-9;

bool has(std::span<const Cell> cells, Cell cell) { return std::ranges::count(cells, cell) != 0; }

/// Those of `cells` whose `gap` is the least, if that is within `limit`.
template <class Gap>
std::vector<Cell> nearest(std::vector<Cell> cells, const Gap& gap, double limit) {
  for (const Cell cell : cells) limit = std::min(limit, gap(cell));
  std::erase_if(cells, [&](Cell cell) { return gap(cell) > limit + kGapSlack; });
  return cells;
}

std::vector<double> limited(std::vector<double> costs, double max_cost) {
  std::ranges::replace_if(
      costs, [&](double cost) { return cost > max_cost * (1 + 1e-12); }, kInfinity);
  return costs;
}

struct Expected {
  Status status = Status::found;
  double cost = kInfinity;
  std::vector<Cell> starts;
  std::vector<Cell> goals;
};

Expected work_out(const Reference& reference, const Query& query) {
  Expected expected;
  auto& [status, cost, starts, goals] = expected;
  const std::vector<Cell>& standing = reference.standing_cells();
  for (const Cell start : query.starts) {
    const auto snapped = nearest(
        reference.stands(start) ? std::vector{start} : standing,
        [&](Cell cell) { return reference.snapping_distance(cell, start); }, query.snap);
    starts.insert(starts.end(), snapped.begin(), snapped.end());
  }
  const auto gap = [&](Cell place) {
    double least = kInfinity;
    for (const Cell goal : query.goals) least = std::min(least, reference.reach(place, goal));
    return least;
  };
  goals = query.within || query.closest ? standing : query.goals;
  std::erase_if(goals, [&](Cell cell) {
    return !reference.stands(cell) || gap(cell) > query.within.value_or(0) + kGapSlack;
  });
  if (starts.empty() || (goals.empty() && !query.closest)) {
    status = starts.empty() ? Status::start_blocked : Status::goal_blocked;
    return expected;
  }
  const auto costs = limited(reference.field(starts, false, query.via), query.max_cost);
  const auto unreached = [&](Cell cell) { return costs[reference.index(cell)] == kInfinity; };
  if (query.closest && std::ranges::all_of(goals, unreached)) {
    goals = standing;
    std::erase_if(goals, unreached);
    goals = nearest(goals, gap, kInfinity);
    status = Status::closest;
  }
  for (const Cell goal : goals) cost = std::min(cost, costs[reference.index(goal)]);
  if (cost == kInfinity) {
    status = query.max_cost < kInfinity ? Status::beyond_max_cost : Status::unreachable;
  }
  return expected;
}

/// Following `next` from any cell ends at its nearest place, and goes round no circle.
void verify_nearest(const Reference& reference, const FieldQuery& query, const Field& field) {
  const std::vector<std::int32_t> listed = field.nearest();
  const Rect bounds = field.bounds();
  ASSERT_EQ(listed.size(), field.costs().size());
  std::vector<std::optional<Cell>> ends(reference.cells().size());
  for (const Cell cell : reference.cells()) {
    if (!bounds.contains(cell)) continue;
    std::vector<Cell> trail{cell};
    while (!ends[reference.index(trail.back())] && field.next(trail.back())) {
      trail.push_back(*field.next(trail.back()));
      ASSERT_LE(trail.size(), ends.size()) << "a circle from " << cell;
    }
    const Cell end = ends[reference.index(trail.back())].value_or(trail.back());
    for (const Cell passed : trail) ends[reference.index(passed)] = end;
    const auto place = std::ranges::find(query.places, end) - query.places.begin();
    const int at = (cell.y - bounds.y) * bounds.width + cell.x - bounds.x;
    ASSERT_EQ(listed[std::size_t(at)], field.cost(cell) < kInfinity ? place : -1) << "at " << cell;
  }
}

}  // namespace

bool same_cost(double got, double expected) {
  return got == expected || (expected < kInfinity && std::abs(got - expected) <= 1e-7 * expected);
}

double expected_cost(const Reference& reference, const Query& query) {
  return work_out(reference, query).cost;
}

double cheapest_by_way_of(const Reference& reference, const Query& query, Cell cell) {
  double least = kInfinity;
  for (std::size_t leg = 0; leg <= query.via.size(); ++leg) {
    std::vector<Cell> via = query.via;
    via.insert(via.begin() + std::ptrdiff_t(leg), cell);
    const std::vector<double> costs = reference.field(query.starts, false, via);
    for (const Cell goal : query.goals) least = std::min(least, costs[reference.index(goal)]);
  }
  return least;
}

void verify_route(const Reference& reference, const Query& query, const Route& route) {
  const Expected expected = work_out(reference, query);
  SCOPED_TRACE(testing::Message() << name(route.algorithm) << " from " << query.starts[0] << " to "
                                  << query.goals[0]);
  ASSERT_EQ(route.status, expected.status);
  ASSERT_PRED2(same_cost, route.cost, expected.cost);
  ASSERT_EQ(route.path.empty(), !route);
  EXPECT_TRUE(route.exact);
  if (!route) return;
  EXPECT_TRUE(has(expected.starts, route.path.front()));
  EXPECT_TRUE(has(expected.goals, route.path.back()));
  EXPECT_PRED2(same_cost, reference.path_cost(route), expected.cost);
  auto passed = route.path.begin();
  for (const Cell via : query.via) passed = std::find(passed, route.path.end(), via);
  EXPECT_NE(passed, route.path.end()) << "a place is not passed";
  if (query.smooth) verify_waypoints(reference, query, route);
}

std::optional<Arc> arc_of(const Reference& reference, const Field& field, bool backward,
                          Cell cell) {
  const std::uint8_t direction = field.directions_in({cell.x, cell.y, 1, 1})[0];
  const Cell next = field.next(cell).value();
  if (!reference.grid().contains(next)) return std::nullopt;
  for (const Arc& arc : reference.arcs_from(backward ? cell : next)) {
    if (arc.to != (backward ? next : cell) || arc.link != field.link(cell)) continue;
    if (arc.link) return direction == kByLink ? std::optional(arc) : std::nullopt;
    if (arc.leap && direction == kFirstLeap + 2 * *arc.leap + (backward ? 0 : 1)) return arc;
    if (arc.leap || (direction >= kFirstLeap && direction < kFirstLongMove)) continue;
    if (reference.walks()) {
      const Cell by = backward ? arc.offset : minus({}, arc.offset);
      const int up = reference.geometry().between(cell, next).z;
      if (std::abs(up) > 1 ? direction == kFirstHighStep + int(up < 0)
          : up == 0        ? direction < kFirstLeap && kDirections[direction] == by
                    : kVerticalMoves.at(direction - kFirstVerticalMove) == Voxel{by.x, by.y, up}) {
        return arc;
      }
      continue;
    }
    if (direction >= kFirstVerticalMove) {
      if (kVerticalMoves.at(direction - kFirstVerticalMove) ==
          reference.geometry().between(cell, next))
        return arc;
      continue;
    }
    const Cell step =
        direction < kFirstLeap ? kDirections[direction] : kLongMoves.at(direction - kFirstLongMove);
    if (step == (backward ? arc.offset : minus({}, arc.offset))) return arc;
  }
  return std::nullopt;
}

void verify_field(const Reference& reference, const FieldQuery& query, bool backward,
                  const Field& field) {
  const auto costs = limited(reference.field(query.places, backward), query.max_cost);
  const auto reached = std::ranges::count_if(costs, [](double cost) { return cost < kInfinity; });
  ASSERT_EQ(bool(field), reached != 0) << field.status();
  for (const Cell cell : reference.cells()) {
    ASSERT_PRED2(same_cost, field.cost(cell), costs[reference.index(cell)]) << "at " << cell;
  }
  ASSERT_EQ(field.reached(), std::uint64_t(reached));
  if (field) {
    ASSERT_PRED2(same_cost, field.min_cost(), std::ranges::min(costs));
  }
  ASSERT_EQ(!field.directions().empty(), field && query.directions && !reference.turns_matter());
  if (field.directions().empty()) return;

  auto listed = field.links().begin();
  for (const Cell cell : reference.cells()) {
    const double cost = costs[reference.index(cell)];
    const auto next = field.next(cell);
    ASSERT_EQ(next.has_value(), cost < kInfinity && !has(query.places, cell)) << "at " << cell;
    if (!next) continue;
    const auto arc = arc_of(reference, field, backward, cell);
    ASSERT_TRUE(arc) << "no such step joins " << cell << " and " << *next;
    ASSERT_PRED2(same_cost, arc->cost + costs[reference.index(*next)], cost) << "at " << cell;
    if (!arc->link) continue;
    ASSERT_TRUE(listed != field.links().end() && listed->cell == cell && listed->next == *next &&
                listed->link == arc->link)
        << "the link at " << cell << " is not listed";
    ++listed;
  }
  EXPECT_TRUE(listed == field.links().end());
  verify_nearest(reference, query, field);
}

void expect_cost(const Grid& grid, const Rules& rules, Cell start, Cell goal, double cost) {
  const auto check = [&](Pathfinder& finder, Algorithm algorithm) {
    const Query query{{start}, {goal}, algorithm};
    if (finder.refusal(query)) return;
    const Route route = finder.route(query);
    ASSERT_EQ(route.cost, cost) << name(route.algorithm);
    EXPECT_EQ(route.path.front(), start);
    EXPECT_EQ(route.path.back(), goal);
    EXPECT_EQ(finder.first_blocked(route.path), std::nullopt) << name(route.algorithm);
  };
  if (!Index::refusal(grid, rules)) {
    Pathfinder indexed(Index{grid, rules});
    check(indexed, Algorithm::automatic);
  }
  Pathfinder finder(grid, rules);
  for (const Algorithm algorithm : kAlgorithms) check(finder, algorithm);
  EXPECT_EQ(finder.field_from(start).cost(goal), cost);
  EXPECT_EQ(finder.field_to(goal).cost(start), cost);
}

void verify_matrix(const Reference& reference, const MatrixQuery& query, const Matrix& matrix) {
  ASSERT_EQ(matrix.rows, query.starts.size());
  ASSERT_EQ(matrix.columns, query.goals.size());
  const bool backward = matrix.columns < matrix.rows;
  const auto& sources = backward ? query.goals : query.starts;
  const auto& others = backward ? query.starts : query.goals;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto costs = limited(reference.field({&sources[i], 1}, backward), query.max_cost);
    for (std::size_t j = 0; j < others.size(); ++j) {
      ASSERT_PRED2(same_cost, backward ? matrix.cost(j, i) : matrix.cost(i, j),
                   costs[reference.index(others[j])])
          << "between " << sources[i] << " and " << others[j];
    }
  }
}

Field field_of(Pathfinder& finder, const FieldQuery& query, bool backward, const Work& work) {
  return backward ? finder.field_to(query, work) : finder.field_from(query, work);
}

void expect_identical(const Field& one, const Field& other) {
  EXPECT_EQ(one.bounds(), other.bounds());
  EXPECT_TRUE(std::ranges::equal(one.costs(), other.costs()));
  EXPECT_TRUE(std::ranges::equal(one.directions(), other.directions()));
  EXPECT_TRUE(
      std::ranges::equal(one.links(), other.links(), {}, &FieldLink::link, &FieldLink::link));
}

void for_each_isa(const std::function<void()>& check) {
  if (std::getenv("WAYFIELD_ISA") != nullptr) return check();
  for (const char* isa : {"portable", "avx2", "avx512"}) {
    SCOPED_TRACE(isa);
    setenv("WAYFIELD_ISA", isa, 1);
    check();
  }
  unsetenv("WAYFIELD_ISA");
}

}  // namespace wayfield::test
