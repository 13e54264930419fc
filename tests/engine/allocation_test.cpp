#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "engine/verify.hpp"
#include "engine/verify_fleet.hpp"

namespace {

std::size_t allocations = 0;
bool memory_is_short = false;
std::size_t failing_allocation = 0;  ///< The number of one that fails alone.

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  void* memory =
      memory_is_short || allocations == failing_allocation ? nullptr : std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

namespace wayfield::test {
namespace {

TEST(Allocation, AWarmQueryAllocatesOnlyItsPathUnlessThereAreLinks) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, walls_or_anything(random));
    if (!grid.links().empty()) return;
    const auto standing = Reference(grid, rules).standing_cells();
    Pathfinder finder(grid, rules);
    const Query query{random.some(standing, 2), random.some(standing, 2),
                      random.pick({Algorithm::automatic, Algorithm::astar, Algorithm::dijkstra})};
    std::ignore = finder.route(query);
    const std::size_t before = allocations;
    const Route route = finder.route(query);
    EXPECT_EQ(allocations - before, route ? 1U : 0U);
  });
}

TEST(Allocation, RunningOutOfMemoryIsAStatus) {
  Pathfinder finder(grid_of({"123", "456"}));
  const FieldQuery query{{{0, 0}}};
  memory_is_short = true;
  const Status route = finder.route({0, 0}, {2, 0}).status;
  const Status field = finder.field_to(query).status();
  memory_is_short = false;
  EXPECT_EQ(route, Status::out_of_memory);
  EXPECT_EQ(field, Status::out_of_memory);
  EXPECT_EQ(finder.route({0, 0}, {2, 0}).cost, 5);
}

TEST(Allocation, AFleetKeepsItsBestPlanWhenMemoryRunsOut) {
  const Grid grid(7, 7);
  Pathfinder finder(grid, {.moves = 4});
  const Reference reference(grid, finder.rules());
  Random random(1);
  FleetQuery query = solvable_fleet(random, reference, 24, 200);
  query.work_limit = 3;
  std::ignore = finder.fleet(query);
  const std::size_t before = allocations;
  std::ignore = finder.fleet(query);
  const std::size_t needed = allocations - before;
  int plans = 0;
  for (std::size_t failing = 1; failing < needed; failing += needed / 20) {
    failing_allocation = allocations + failing;
    const FleetPlan plan = finder.fleet(query);
    failing_allocation = 0;
    if (plan.status == Status::out_of_memory) continue;
    verify_fleet(reference, query, plan);
    ++plans;
  }
  EXPECT_GE(plans, 5);
}

}  // namespace
}  // namespace wayfield::test
