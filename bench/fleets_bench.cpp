// Many agents: a first plan, a better one, and a fleet that never stops beside plain PIBT.

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <deque>
#include <memory>
#include <numeric>
#include <random>

#include "courses.hpp"
#include "maps.hpp"
#include "peak_memory.hpp"
#include "textbook_fleet.hpp"

namespace wayfield::bench {
namespace {

struct Site {
  const char* name;
  Grid (*grid)();
  std::size_t agents;
};

Grid large_warehouse() { return warehouse_map(20, 40, 2); }
constexpr Site kVastCrowd{"large warehouse", large_warehouse, 10'000};
constexpr std::array<Site, 3> kCrowds{{
    {"narrow warehouse", [] { return warehouse_map(10, 20, 1); }, 1000},
    {"rooms 64", [] { return rooms_map(64, 8); }, 500},
    {"city 256", [] { return city_map(256); }, 1000},
}};

/// A map, and agents with distinct starts and goals in its main region.
struct Yard {
  explicit Yard(const Site& site) : grid(site.grid()), finder(grid, {.moves = 4}) {
    const int width = grid.width();
    const int cells = width * grid.height();
    for (int seed = cells / 2; std::ssize(open) < cells / 4; ++seed) {
      const Field field = finder.field_from(Cell{seed % width, seed / width});
      open.clear();
      for (int id = 0; id < cells && field; ++id) {
        if (field.cost({id % width, id / width}) < kInfinity)
          open.push_back({id % width, id / width});
      }
    }
    for (std::vector<Cell>* ends : {&query.starts, &query.goals}) {
      for (std::size_t i = 0; i < site.agents; ++i) {
        std::swap(open[i], open[i + random() % (open.size() - i)]);
        ends->push_back(open[i]);
      }
    }
  }

  Cell anywhere() { return open[random() % open.size()]; }
  FleetPlan plan(std::uint64_t work) {
    query.work_limit = work;
    return finder.fleet(query);
  }

  Grid grid;
  Pathfinder finder;
  std::mt19937 random{1};
  std::vector<Cell> open;
  FleetQuery query;
};

double over_bound(const FleetPlan& plan) { return double(plan.cost) / double(plan.lower_bound); }

/// Any planner that is guided by true distances needs such tables before its first step.
Rivals first_plan(const Site& site) {
  const auto yard = std::make_shared<Yard>(site);
  const PeakMemory memory;
  const FleetPlan plan = yard->plan(0);
  fmt::print("{} agents in the {}: a first plan of {:.3f} times the bound, in {:.0f} MB\n",
             site.agents, site.name, over_bound(plan), memory.bytes() / 1e6);
  return {.baseline =
              [=] {
                TextbookFleet fleet(yard->grid, yard->query.starts);
                for (std::size_t i = 0; i < site.agents; ++i)
                  fleet.set_goal(i, yard->query.goals[i]);
                return 0.0;
              },
          .ours = [=] { return double(yard->plan(0).cost); },
          .same_answers = false};
}

Rivals better_plan(const Site& site) {
  constexpr std::uint64_t kWork = 1000;
  const auto yard = std::make_shared<Yard>(site);
  fmt::print("{} agents in the {}: {:.3f} times the bound after {} units of work\n", site.agents,
             site.name, over_bound(yard->plan(kWork)), kWork);
  return {.baseline = [=] { return double(yard->plan(0).cost); },
          .ours = [=] { return double(yard->plan(kWork).cost); },
          .same_answers = false};
}

/// Gives each agent that arrives another goal at once.
template <class AnyFleet>
struct Shift {
  explicit Shift(const Site& site, auto make) : yard(site), fleet(make(yard)) {
    for (std::size_t i = 0; i < site.agents; ++i) fleet.set_goal(i, yard.query.goals[i]);
  }

  double tick(const auto&... budget) {
    fleet.tick(budget...);
    const std::vector<std::size_t> arrived(fleet.arrived().begin(), fleet.arrived().end());
    for (const std::size_t agent : arrived) fleet.set_goal(agent, yard.anywhere());
    return double(arrived.size());
  }

  Yard yard;
  AnyFleet fleet;
};

/// Prints the deliveries of 1,000 ticks, and the processor's time for each.
void watch(const std::string& title, const std::function<double()>& tick) {
  std::vector<double> times(1000);
  double delivered = 0;
  for (double& time : times) {
    const std::clock_t began = std::clock();
    delivered += tick();
    time = 1e3 * double(std::clock() - began) / CLOCKS_PER_SEC;
  }
  std::ranges::sort(times);
  fmt::print("{}: {} deliveries; a tick takes {:.1f} ms, 99% within {:.1f}, and at worst {:.1f}\n",
             title, delivered, std::accumulate(times.begin(), times.end(), 0.0) / 1000, times[989],
             times.back());
}

Rivals endless(const Site& site) {
  // Unlike a time limit, this gives the same deliveries on any machine.
  static constexpr TickBudget kBudget{.work_limit = 14};
  static constexpr std::size_t kTicks = 20;
  const std::string title = fmt::format("{} agents in the {}", site.agents, site.name);
  const auto our_shift = [&] {
    return std::make_shared<Shift<Fleet>>(
        site, [](Yard& yard) { return Fleet(yard.finder, yard.query.starts); });
  };
  // This one stays. The allocator would hand back a dead fleet's memory during a later one's tick.
  const auto ours = our_shift();
  watch(title, [&] { return ours->tick(kBudget); });
  // A pallet falls in each tick, and is taken away 20 ticks later.
  watch(title + ", with edits", [shift = our_shift(), fallen = std::deque<Cell>()]() mutable {
    shift->yard.grid.set_blocked(fallen.emplace_back(shift->yard.anywhere()), true);
    if (fallen.size() > 20) {
      shift->yard.grid.set_blocked(fallen.front(), false);
      fallen.pop_front();
    }
    return shift->tick(kBudget);
  });
  const auto plain = std::make_shared<Shift<TextbookFleet>>(
      site, [](Yard& yard) { return TextbookFleet(yard.grid, yard.query.starts); });
  watch(title + ", by plain PIBT", [&] { return plain->tick(); });

  const auto ticks = [](const auto& shift, auto... budget) {
    return [=] {
      double delivered = 0;
      for (std::size_t tick = 0; tick < kTicks; ++tick) delivered += shift->tick(budget...);
      return delivered;
    };
  };
  return {ticks(plain), ticks(ours, kBudget), kTicks, false};
}

const Programme kFleets([] {
  const char* const tables = "a breadth-first table for each agent, and no plan";
  for (const Site& site : kCrowds) {
    enter({"a fleet's first plan", tables}, site.name, [=] { return first_plan(site); });
    enter({"a fleet's plan after 1,000 units of work", "its first plan"}, site.name,
          [=] { return better_plan(site); });
    enter({"a tick of a fleet", "plain PIBT"}, site.name, [=] { return endless(site); });
  }
  enter({"a first plan for a fleet of 10,000", tables}, kVastCrowd.name,
        [] { return first_plan(kVastCrowd); });
  enter({"a tick of a fleet of 10,000", "plain PIBT"}, kVastCrowd.name,
        [] { return endless(kVastCrowd); });
});

}  // namespace
}  // namespace wayfield::bench
