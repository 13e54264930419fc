#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "engine/verify.hpp"

namespace {

std::size_t allocations = 0;
bool memory_is_short = false;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  void* memory = memory_is_short ? nullptr : std::malloc(bytes);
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

}  // namespace
}  // namespace wayfield::test
