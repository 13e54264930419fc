// Release 1.0 wrote these files, which must always load. Never write them again.

#include <gtest/gtest.h>

#include "engine/verify.hpp"
#include "wayfield/io.hpp"

namespace wayfield::test {
namespace {

void check_stored(const char* name, const Rules& rules) {
  const std::filesystem::path folder = WAYFIELD_STORED_INDEXES;
  const Map map = load(folder / "maze.txt");
  const auto [index, warnings] = load_index(folder / name, map.grid, rules);
  EXPECT_TRUE(warnings.empty());
  const Reference reference(map.grid, rules);
  Pathfinder finder(index);
  for (const Cell start : reference.standing_cells()) {
    for (const Cell goal : reference.standing_cells()) {
      const Route route = finder.route(start, goal);
      EXPECT_TRUE(route.algorithm == Algorithm::index || route.expanded == 0);
      verify_route(reference, {{start}, {goal}}, route);
    }
  }
}

TEST(StoredIndex, HierarchyOfVersion1) { check_stored("hierarchy.index", {.moves = 8}); }
TEST(StoredIndex, LandmarksOfVersion1) { check_stored("landmarks.index", {.moves = 16}); }

}  // namespace
}  // namespace wayfield::test
