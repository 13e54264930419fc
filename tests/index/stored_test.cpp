// Files of version 1 must load for as long as that is the version. Never write them again.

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
      EXPECT_EQ(route.algorithm, Algorithm::index);
      verify_route(reference, {{start}, {goal}}, route);
    }
  }
}

TEST(StoredIndex, HierarchyOfVersion1) { check_stored("hierarchy.index", {.moves = 8}); }
TEST(StoredIndex, LandmarksOfVersion1) { check_stored("landmarks.index", {.moves = 16}); }

}  // namespace
}  // namespace wayfield::test
