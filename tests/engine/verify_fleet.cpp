#include "engine/verify_fleet.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <queue>
#include <unordered_map>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Twice the middle of a diagonal step, for each short way round. Any other step has none.
std::vector<Voxel> middles_of(const Geometry& geometry, Cell from, Cell to) {
  std::vector<Voxel> middles;
  if (geometry.hexagons()) return middles;
  const Voxel start = geometry.between({0, 0}, from);
  const Voxel end = geometry.between({0, 0}, to);
  const int up = end.z - start.z;
  for (const Cell by : {Cell{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
    const Cell column = plus({start.x, start.y}, by);
    const int axes = int(start.x != end.x) + int(start.y != end.y) + int(up != 0);
    if (geometry.wrapped(column) != Cell{end.x, end.y} || std::abs(up) > 1 || axes < 2) continue;
    if ((by.x != 0 && start.x == end.x) || (by.y != 0 && start.y == end.y)) continue;
    const Cell corner =
        geometry.wrapped({std::min(start.x, column.x), std::min(start.y, column.y)});
    middles.push_back(
        {2 * corner.x + std::abs(by.x), 2 * corner.y + std::abs(by.y), start.z + end.z});
  }
  return middles;
}

/// The cell itself comes first.
std::vector<Cell> cells_after(const Reference& reference, Cell from) {
  std::vector<Cell> cells{from};
  for (const Arc& arc : reference.arcs_from(from)) {
    if (std::ranges::count(cells, arc.to) == 0) cells.push_back(arc.to);
  }
  return cells;
}

bool may_end_at(const FleetQuery& query, std::size_t agent, Cell cell) {
  for (std::size_t goal = 0; goal < query.goals.size(); ++goal) {
    const std::size_t owner = query.goal_agents.empty() ? goal : query.goal_agents[goal];
    if (query.goals[goal] == cell && (query.any_goal || owner == agent)) return true;
  }
  return false;
}

bool is_busy_at(const Traffic& traffic, Cell cell, Tick tick) {
  return std::ranges::any_of(traffic.busy, [&](const Busy& busy) {
    return busy.cell == cell && traffic.row_takes(busy, tick);
  });
}

bool is_taken(const Traffic& traffic, Cell cell, Tick tick) {
  const auto is_there = [&](const Traffic::Path& other) { return other.at(tick) == cell; };
  return is_busy_at(traffic, cell, tick) || std::ranges::any_of(traffic.paths, is_there);
}

/// For a step or a wait that begins at this tick.
bool meets(const Traffic& traffic, const Geometry& geometry, Cell from, Cell to, Tick tick) {
  return is_taken(traffic, to, tick + 1) ||
         std::ranges::any_of(traffic.paths, [&](const Traffic::Path& other) {
           return other.at(tick) && other.at(tick + 1) &&
                  steps_collide(geometry, from, to, *other.at(tick), *other.at(tick + 1));
         });
}

bool stays_free(const Traffic& traffic, Cell cell, Tick since) {
  for (const Traffic::Path& other : traffic.paths) {
    const Tick first = std::max(since, other.start_time);
    for (Tick tick = first; tick <= first + Tick(other.cells.size()); ++tick) {
      if (other.at(tick) == cell) return false;
    }
  }
  return std::ranges::none_of(traffic.busy, [&](const Busy& busy) {
    return busy.cell == cell && (traffic.period || busy.until.value_or(busy.time) >= since);
  });
}

void verify_clear_of(const Traffic& traffic, const Geometry& geometry, const Traffic::Path& path) {
  ASSERT_FALSE(is_taken(traffic, path.cells[0], path.start_time)) << "the start is busy";
  const Tick arrival = path.start_time + Tick(path.cells.size()) - 1;
  for (Tick tick = path.start_time; tick < arrival; ++tick) {
    ASSERT_FALSE(meets(traffic, geometry, *path.at(tick), *path.at(tick + 1), tick))
        << "the traffic meets the step from " << *path.at(tick) << " at " << tick;
  }
  ASSERT_TRUE(stays_free(traffic, path.cells.back(), arrival)) << "the goal is busy later";
}

/// A tick from which nothing changes but by the period.
Tick steady_from(const Traffic& traffic) {
  Tick tick = 0;
  for (const Busy& busy : traffic.busy) {
    if (!traffic.period) tick = std::max(tick, busy.until.value_or(busy.time) + 1);
  }
  for (const Traffic::Path& path : traffic.paths) {
    tick = std::max(tick, path.start_time + Tick(path.cells.size()));
  }
  return tick;
}

/// Calls `visit()` with each way to fill `after` from this agent on. Those in `parked` wait.
void for_each_joint_move(const Reference& reference, std::span<const Cell> before, unsigned parked,
                         std::vector<Cell>& after, std::size_t agent, const auto& visit) {
  if (agent == before.size()) return visit();
  for (const Cell to : cells_after(reference, before[agent])) {
    bool clear = (parked >> agent & 1) == 0 || to == before[agent];
    for (std::size_t other = 0; clear && other < agent; ++other) {
      clear = !steps_collide(reference.geometry(), before[agent], to, before[other], after[other]);
    }
    after[agent] = to;
    if (clear) for_each_joint_move(reference, before, parked, after, agent + 1, visit);
  }
}

std::vector<Cell> distinct_cells(Random& random, std::vector<Cell> cells, int count) {
  const int kept = std::min(count, int(cells.size()));
  for (int next = 0; next < kept; ++next) {
    std::swap(cells[std::size_t(next)],
              cells[std::size_t(random.between(next, int(cells.size()) - 1))]);
  }
  cells.resize(std::size_t(kept));
  return cells;
}

}  // namespace

bool steps_collide(const Geometry& geometry, Cell from, Cell to, Cell other_from, Cell other_to) {
  if (to == other_to || (to == other_from && from == other_to)) return true;
  if (from.y == to.y || other_from.y == other_to.y) return false;
  const std::vector<Voxel> middles = middles_of(geometry, from, to);
  if (middles.empty()) return false;
  const std::vector<Voxel> others = middles_of(geometry, other_from, other_to);
  return std::ranges::find_first_of(middles, others) != middles.end();
}

void verify_tick(const Reference& reference, std::span<const Cell> before,
                 std::span<const Cell> after) {
  ASSERT_EQ(before.size(), after.size());
  for (std::size_t agent = 0; agent < before.size(); ++agent) {
    const Cell from = before[agent];
    const Cell to = after[agent];
    ASSERT_TRUE(from == to || !reference.arcs_between(from, to).empty())
        << "agent " << agent << " cannot step from " << from << " to " << to;
    for (std::size_t other = 0; other < agent; ++other) {
      if (!steps_collide(reference.geometry(), from, to, before[other], after[other])) continue;
      FAIL() << "agent " << agent << " from " << from << " to " << to << " collides with agent "
             << other << " from " << before[other] << " to " << after[other];
    }
  }
}

void verify_fleet(const Reference& reference, const FleetQuery& query, const FleetPlan& plan,
                  const Traffic& traffic) {
  ASSERT_EQ(plan.status, Status::found);
  ASSERT_EQ(plan.paths.size(), query.starts.size());
  ASSERT_TRUE(query.busy != nullptr || (traffic.busy.empty() && traffic.paths.empty()));
  Tick cost = 0;
  Tick makespan = 0;
  for (std::size_t agent = 0; agent < plan.paths.size(); ++agent) {
    SCOPED_TRACE(testing::Message() << "agent " << agent);
    const std::vector<Cell>& path = plan.paths[agent];
    ASSERT_FALSE(path.empty());
    ASSERT_EQ(path.front(), query.starts[agent]);
    ASSERT_TRUE(reference.stands(path.front()));
    ASSERT_TRUE(may_end_at(query, agent, path.back())) << "it ends at " << path.back();
    ASSERT_TRUE(path.size() == 1 || path.end()[-2] != path.back()) << "it ends with a wait";
    verify_clear_of(traffic, reference.geometry(), {path, query.start_time});
    cost += Tick(path.size()) - 1;
    makespan = std::max(makespan, Tick(path.size()) - 1);
  }
  std::vector<Cell> before = query.starts;
  for (Tick tick = 1; tick <= makespan + 1 && !testing::Test::HasFatalFailure(); ++tick) {
    SCOPED_TRACE(testing::Message() << "tick " << tick);
    std::vector<Cell> after(before.size());
    std::ranges::transform(plan.paths, after.begin(), [&](const std::vector<Cell>& path) {
      return path[std::min(std::size_t(tick), path.size() - 1)];
    });
    verify_tick(reference, before, after);
    before = std::move(after);
  }
  EXPECT_EQ(plan.cost, cost);
  EXPECT_EQ(plan.makespan, makespan);
  EXPECT_LE(plan.lower_bound, cost);
  EXPECT_GE(plan.lower_bound, 0);
  EXPECT_EQ(plan.exact, plan.lower_bound == cost);
  EXPECT_LE(plan.first_seconds, plan.seconds);
  EXPECT_TRUE(plan.stuck.empty());
}

void verify_no_excursions(const FleetQuery& query, const FleetPlan& plan, const Traffic& traffic) {
  const auto is_taken = [&](Cell cell, std::size_t tick) {
    const Tick time = query.start_time + Tick(tick);
    const auto has_agent = [&](const std::vector<Cell>& path) {
      return path[std::min(tick, path.size() - 1)] == cell;
    };
    const auto has_patrol = [&](const Traffic::Path& path) { return path.at(time) == cell; };
    return std::ranges::any_of(plan.paths, has_agent) || is_busy_at(traffic, cell, time) ||
           std::ranges::any_of(traffic.paths, has_patrol);
  };
  for (const std::vector<Cell>& path : plan.paths) {
    for (std::size_t left = 0; left + 1 < path.size(); ++left) {
      if (path[left + 1] == path[left]) continue;
      std::size_t tick = left + 1;
      while (tick < path.size() && !is_taken(path[left], tick)) ++tick;
      ASSERT_FALSE(tick < path.size() && path[tick] == path[left])
          << "an agent could stay at " << path[left] << " from tick " << left << " to " << tick;
    }
  }
}

std::optional<Tick> cheapest_fleet(const Reference& reference, const FleetQuery& query,
                                   const Traffic& traffic) {
  // A state is the tick, as far as it matters, where each agent is, and which have parked at a goal
  // for good and pay no more.
  using State = std::uint64_t;
  const std::size_t agents = query.starts.size();
  const std::vector<Cell>& cells = reference.cells();
  const Tick steady = std::max(steady_from(traffic), query.start_time);
  const auto state_of = [&](Tick tick, std::span<const Cell> places, unsigned parked) {
    auto state = State(tick == steady + traffic.period.value_or(1) ? steady : tick);
    for (const Cell place : places) state = state * cells.size() + reference.index(place);
    return state << agents | parked;
  };
  std::priority_queue<std::pair<Tick, State>, std::vector<std::pair<Tick, State>>, std::greater<>>
      frontier;
  std::unordered_map<State, Tick> costs;
  const auto reach = [&](State state, Tick cost) {
    const auto [known, is_new] = costs.try_emplace(state, cost);
    if (is_new || cost < known->second) frontier.emplace(known->second = cost, state);
  };
  reach(state_of(query.start_time, query.starts, 0), 0);
  std::vector<Cell> before(agents);
  std::vector<Cell> after(agents);
  while (!frontier.empty()) {
    const Tick cost = frontier.top().first;
    const State state = frontier.top().second;
    frontier.pop();
    if (cost > costs[state]) continue;
    const unsigned parked = unsigned(state) & ((1U << agents) - 1);
    State rest = state >> agents;
    Tick moving = 0;
    for (std::size_t agent = agents; agent-- > 0; rest /= cells.size()) {
      before[agent] = cells[rest % cells.size()];
      moving += (parked >> agent & 1) == 0 ? 1 : 0;
    }
    const auto tick = Tick(rest);
    for (std::size_t agent = 0; agent < agents; ++agent) {
      if (may_end_at(query, agent, before[agent]) && stays_free(traffic, before[agent], tick)) {
        reach(state | State{1} << agent, cost);
      }
    }
    if (moving == 0) return cost;
    for_each_joint_move(reference, before, parked, after, 0, [&] {
      for (std::size_t agent = 0; agent < agents; ++agent) {
        if (meets(traffic, reference.geometry(), before[agent], after[agent], tick)) return;
      }
      reach(state_of(tick + 1, after, parked), cost + moving);
    });
  }
  return std::nullopt;
}

World random_fleet_world(Random& random, unsigned features) {
  World world = random_world(random, features & ~(kTerrain | kBodies | kTurns | kAnalysis));
  Rules& rules = world.rules;
  if (rules.moves == 16) rules.moves = 8;
  if (rules.headroom) rules.moves = 4;
  rules.charge = Charge::entered;
  rules.diagonal_cost.reset();
  rules.climb_cost = 0;
  for (Leap& leap : rules.leaps) leap.length.reset();
  for (double& cost : rules.class_costs) cost = cost == kInfinity ? cost : 1;
  return world;
}

FleetQuery random_fleet(Random& random, const Reference& reference, int agents) {
  FleetQuery query;
  std::vector<bool> taken(reference.cells().size());
  for (const Cell start : distinct_cells(random, reference.standing_cells(), agents)) {
    std::vector<Cell> reached{start};
    std::vector<bool> seen(taken.size());
    seen[reference.index(start)] = true;
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const Arc& arc : reference.arcs_from(reached[next])) {
        if (!seen[reference.index(arc.to)]) reached.push_back(arc.to);
        seen[reference.index(arc.to)] = true;
      }
    }
    std::erase_if(reached, [&](Cell cell) { return bool(taken[reference.index(cell)]); });
    if (reached.empty()) continue;
    query.starts.push_back(start);
    query.goals.push_back(random.pick(reached));
    taken[reference.index(query.goals.back())] = true;
  }
  return query;
}

FleetQuery solvable_fleet(Random& random, const Reference& reference, int agents, int ticks) {
  FleetQuery query{.starts = distinct_cells(random, reference.standing_cells(), agents)};
  query.goals = query.starts;
  // One agent moves at a time, to a free cell, so that nothing can collide.
  for (int tick = 0; tick < ticks; ++tick) {
    for (Cell& cell : query.goals) {
      const Cell to = random.pick(cells_after(reference, cell));
      if (std::ranges::count(query.goals, to) == 0) cell = to;
    }
  }
  return query;
}

}  // namespace wayfield::test
