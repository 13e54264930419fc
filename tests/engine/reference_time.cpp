#include "engine/reference_time.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

std::vector<Cell> least_by(std::vector<Cell> cells, const auto& gap, double limit) {
  for (const Cell cell : cells) limit = std::min(limit, gap(cell));
  std::erase_if(cells, [&](Cell cell) { return gap(cell) > limit + 1e-9; });
  return cells;
}

}  // namespace

bool Traffic::row_takes(const Busy& row, Tick tick) const {
  const Tick until = row.until.value_or(row.time);
  if (!period) return tick >= row.time && tick <= until;
  if (until < row.time) return tick % *period >= row.time || tick % *period <= until;
  return ((tick - row.time) % *period + *period) % *period <= until - row.time;
}

std::optional<Cell> Traffic::Path::at(Tick tick) const {
  const Tick last = Tick(cells.size()) - 1;
  if (tick < start_time || (tick > start_time + last && at_goal == AtGoal::leave)) return {};
  return cells[std::size_t(std::min(tick - start_time, last))];
}

TimedReference::TimedReference(const Reference& reference, const Traffic& traffic,
                               const Query& query)
    : reference_(reference), traffic_(traffic), query_(query) {
  Tick last = query.start_time;
  for (const Busy& row : traffic.busy) {
    if (!traffic.period)
      last = std::max({last, row.time, row.until == kForever ? 0 : row.until.value_or(0)});
  }
  for (const auto& reserved : traffic.paths)
    last = std::max(last, reserved.start_time + std::ssize(reserved.cells));
  settled_ = std::size_t(last + 1 - query.start_time);
  ticks_ = settled_ + std::size_t(traffic.period.value_or(1));
  taken_.assign(ticks_, std::vector<int>(reference.cells().size()));

  std::map<std::pair<int, int>, std::vector<std::size_t>> over;
  const auto take = [&](Cell cell, std::size_t tick, int by) {
    const auto [places, is_new] = over.try_emplace({cell.x, cell.y});
    if (is_new) places->second = places_over(cell);
    for (const std::size_t place : places->second) taken_[tick][place] |= by;
  };
  for (std::size_t tick = 0; tick < ticks_; ++tick) {
    for (const Busy& row : traffic.busy) {
      if (traffic.row_takes(row, query.start_time + Tick(tick))) take(row.cell, tick, 1);
    }
    for (const auto& reserved : traffic.paths) {
      if (const auto cell = reserved.at(query.start_time + Tick(tick))) take(*cell, tick, 2);
    }
  }
}

// A body keeps off a busy cell just as it does off a blocked one.
std::vector<std::size_t> TimedReference::places_over(Cell cell) const {
  if (!reference_.grid().contains(cell)) return {};
  Rules rules = reference_.rules();
  if (rules.agent_size == 1 && rules.radius == 0 && !rules.headroom)
    return {reference_.index(cell)};
  rules.keep_away = {};
  const Reference beside(reference_.grid(), rules, {&cell, 1});
  std::vector<std::size_t> places;
  for (const Cell place : reference_.standing_cells()) {
    if (!beside.stands(place)) places.push_back(reference_.index(place));
  }
  return places;
}

bool TimedReference::is_free(Cell place, std::size_t tick) const {
  return reference_.stands(place) && taken_[tick][reference_.index(place)] == 0;
}

bool TimedReference::may_step(Cell from, Cell to, std::size_t tick) const {
  if (!is_free(to, next_tick(tick))) return false;
  const int rows = reference_.grid().height();
  const Cell flat_from{from.x, from.y % rows};
  const Cell flat_to{to.x, to.y % rows};
  const Grid& grid = reference_.grid();
  const auto beside = [](int one, int other, bool wraps, int size) {
    return std::abs(one - other) <= 1 || (wraps && std::abs(one - other) == size - 1);
  };
  const bool may_cross =
      grid.hex() == Hex::none && std::abs(from.y / rows - to.y / rows) <= 1 &&
      beside(from.x, to.x, grid.wrap() == Wrap::x || grid.wrap() == Wrap::xy, grid.width()) &&
      beside(flat_from.y, flat_to.y, grid.wrap() == Wrap::y || grid.wrap() == Wrap::xy, rows);
  return std::ranges::none_of(traffic_.paths, [&](const auto& reserved) {
    const auto a = reserved.at(query_.start_time + Tick(tick));
    const auto b = reserved.at(query_.start_time + Tick(tick) + 1);
    if (!a || !b || a == b) return false;
    if (a == to && b == from) return true;
    // Two steps cross if they span the same square or cube.
    return may_cross && std::minmax(a->x, b->x) == std::minmax(from.x, to.x) &&
           std::minmax({a->y % rows, b->y % rows}) == std::minmax({flat_from.y, flat_to.y}) &&
           std::minmax({a->y / rows, b->y / rows}) == std::minmax({from.y / rows, to.y / rows});
  });
}

bool TimedReference::may_end(Cell place, std::size_t tick) const {
  const int heeded = query_.at_goal == AtGoal::stay ? 3 : query_.at_goal ? 0 : 2;
  for (std::size_t later = std::min(tick, settled_); later < ticks_; ++later) {
    if ((taken_[later][reference_.index(place)] & heeded) != 0) return false;
  }
  return true;
}

std::optional<std::size_t> TimedReference::first_busy(std::span<const Cell> path) const {
  if (!is_free(path[0], 0)) return 0;
  std::size_t tick = 0;
  for (std::size_t i = 1; i < path.size(); ++i, tick = next_tick(tick)) {
    if (!may_step(path[i - 1], path[i], tick)) return i;
  }
  return may_end(path.back(), tick) ? std::nullopt : std::optional(path.size() - 1);
}

std::vector<Cell> TimedReference::starts() const {
  std::vector<Cell> free = reference_.standing_cells();
  std::erase_if(free, [&](Cell cell) { return !is_free(cell, 0); });
  std::vector<Cell> all;
  for (const Cell start : query_.starts) {
    const auto gap = [&](Cell cell) { return reference_.snapping_distance(cell, start); };
    const auto snapped = least_by(is_free(start, 0) ? std::vector{start} : free, gap, query_.snap);
    all.insert(all.end(), snapped.begin(), snapped.end());
  }
  return all;
}

std::vector<double> TimedReference::search(std::span<const Cell> from) const {
  const std::vector<Cell>& cells = reference_.cells();
  using State = std::tuple<std::size_t, std::size_t, std::size_t, Course>;
  using Entry = std::pair<double, State>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  // By the places passed, the tick and the cell.
  std::vector<std::vector<std::pair<Course, double>>> offered((query_.via.size() + 1) * ticks_ *
                                                              cells.size());
  const auto known = [&](const State& state) -> double& {
    const auto& [passed, tick, at, course] = state;
    auto& costs = offered[(passed * ticks_ + tick) * cells.size() + at];
    for (auto& [own, cost] : costs) {
      if (own == course) return cost;
    }
    return costs.emplace_back(course, kInfinity).second;
  };
  const auto offer = [&](double cost, std::size_t passed, std::size_t tick, Cell cell,
                         Course course) {
    while (passed < query_.via.size() && query_.via[passed] == cell) ++passed;
    const State state{passed, tick, reference_.index(cell), course};
    if (cost <= query_.max_cost * (1 + 1e-12) && cost < known(state))
      frontier.emplace(known(state) = cost, state);
  };
  for (const Cell start : from) offer(0, 0, 0, start, reference_.first_course());
  std::vector<double> best(cells.size(), kInfinity);
  while (!frontier.empty()) {
    const auto [cost, state] = frontier.top();
    frontier.pop();
    if (known(state) < cost) continue;
    const auto& [passed, tick, at, course] = state;
    if (cost < best[at] && passed == query_.via.size() && reference_.may_end(course) &&
        may_end(cells[at], tick)) {
      best[at] = cost;
    }
    if (is_free(cells[at], next_tick(tick)))
      offer(cost + query_.wait_cost, passed, next_tick(tick), cells[at], course);
    for (const Arc& arc : reference_.arcs_from(cells[at])) {
      if (!may_step(cells[at], arc.to, tick)) continue;
      const auto [next, further] = reference_.after(course, {cost, 0}, arc);
      offer(further.first, passed, next_tick(tick), arc.to, next);
    }
  }
  return best;
}

double TimedReference::retrace(const Route& route) const {
  std::map<Course, double> by_course{{reference_.first_course(), 0}};
  auto taken = route.links.begin();
  for (std::size_t step = 0; step < route.steps(); ++step) {
    std::optional<std::size_t> link;
    if (taken != route.links.end() && taken->step == step) link = (taken++)->link;
    std::map<Course, double> onward;
    const auto offer = [&](Course course, double cost) {
      double& known = onward.try_emplace(course, kInfinity).first->second;
      known = std::min(known, cost);
    };
    for (const auto& [course, cost] : by_course) {
      if (!link && route.path[step] == route.path[step + 1]) offer(course, cost + query_.wait_cost);
      for (const Arc& arc : reference_.arcs_from(route.path[step])) {
        if (arc.to != route.path[step + 1] || arc.link != link) continue;
        const auto [next, further] = reference_.after(course, {cost, 0}, arc);
        offer(next, further.first);
      }
    }
    by_course = std::move(onward);
  }
  double best = kInfinity;
  for (const auto& [course, cost] : by_course) {
    if (taken == route.links.end() && reference_.may_end(course)) best = std::min(best, cost);
  }
  return best;
}

void TimedReference::verify(const Route& route) const {
  const std::vector<Cell> from = starts();
  const auto gap = [&](Cell place) {
    double least = kInfinity;
    for (const Cell goal : query_.goals) least = std::min(least, reference_.reach(place, goal));
    return least;
  };
  std::vector<Cell> goals =
      query_.within || query_.closest ? reference_.standing_cells() : query_.goals;
  std::erase_if(goals, [&](Cell cell) {
    return !reference_.stands(cell) || gap(cell) > query_.within.value_or(0) + 1e-9;
  });
  if (from.empty() || (goals.empty() && !query_.closest)) {
    ASSERT_EQ(route.status, from.empty() ? Status::start_blocked : Status::goal_blocked);
    return;
  }
  const std::vector<double> costs = search(from);
  const auto unreached = [&](Cell cell) { return costs[reference_.index(cell)] == kInfinity; };
  Status status = Status::found;
  if (query_.closest && std::ranges::all_of(goals, unreached)) {
    goals = reference_.standing_cells();
    std::erase_if(goals, unreached);
    goals = least_by(goals, gap, kInfinity);
    status = Status::closest;
  }
  double cost = kInfinity;
  for (const Cell goal : goals) cost = std::min(cost, costs[reference_.index(goal)]);
  if (cost == kInfinity)
    status = query_.max_cost < kInfinity ? Status::beyond_max_cost : Status::unreachable;
  ASSERT_EQ(route.status, status);
  ASSERT_PRED2(same_cost, route.cost, cost);
  ASSERT_EQ(route.path.empty(), !route);
  if (!route) return;
  ASSERT_EQ(route.start_time, query_.start_time);
  ASSERT_NE(std::ranges::count(from, route.path.front()), 0);
  ASSERT_NE(std::ranges::count(goals, route.path.back()), 0);
  auto passed = route.path.begin();
  for (const Cell via : query_.via) {
    passed = std::find(passed, route.path.end(), via);
    ASSERT_NE(passed, route.path.end());
  }
  ASSERT_EQ(first_busy(route.path), std::nullopt);
  ASSERT_PRED2(same_cost, retrace(route), cost);
}

}  // namespace wayfield::test
