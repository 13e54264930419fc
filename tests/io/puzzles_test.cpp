#include "wayfield/puzzles.hpp"

#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Hill, HasBothPartsFromOneField) {
  const auto solved = [](std::string_view text) { return solve_hill_climb(parse(text)); };
  EXPECT_THAT(solved("SaabcdefghijklmnopqrstuvwxyE"), FieldsAre(27, 25));
  EXPECT_THAT(solved("SbcdefghijklmnopqrstuvwxyE"), FieldsAre(25, 25));
  EXPECT_THAT(solved("SzabcdefghijklmnopqrstuvwxyE"), FieldsAre(kInfinity, 25));
  EXPECT_THAT(solved("SabE"), FieldsAre(kInfinity, kInfinity));
}

TEST(Hill, IsRefusedByNameIfItIsNone) {
  const auto message = [](std::string_view text) {
    return error_of([&] { return solve_hill_climb({parse(text), "day12"}); });
  };
  EXPECT_THAT(message("S.#E"), HasSubstr("day12: is no hill of letters"));
  EXPECT_THAT(message("abcE"), HasSubstr("has no start"));
  EXPECT_THAT(message("Sabc"), HasSubstr("has no goal"));
}

TEST(PacmanSearches, ListWhatTheyExpand) {
  const Map board = parse("0 1\n0 3\n1 4\n-P-.\n");
  const PacmanAnswer wide = solve_pacman(board, PacmanSearch::bfs);
  EXPECT_THAT(wide.expanded, ElementsAre(Cell{1, 0}, Cell{0, 0}, Cell{2, 0}, Cell{3, 0}));
  EXPECT_EQ(pacman_listing(wide), "4\n0 1\n0 0\n0 2\n0 3\n2\n0 1\n0 2\n0 3\n");
  EXPECT_EQ(solve_pacman(board, PacmanSearch::dfs).expanded, wide.path);
  EXPECT_EQ(pacman_listing(solve_pacman(board)), "2\n0 1\n0 2\n0 3\n");

  const PacmanAnswer shut = solve_pacman(parse("0 1\n0 3\n1 4\n-P%.\n"), PacmanSearch::bfs);
  EXPECT_THAT(shut.path, IsEmpty());
  EXPECT_EQ(pacman_listing(shut), "");
}

TEST(PacmanSearches, RefuseWhatTheyWouldIgnore) {
  const auto message = [](std::string_view text, const LoadOptions& options = {}) {
    return error_of([&] { return solve_pacman(parse(text, options)); });
  };
  EXPECT_THAT(message("S.E#E"), HasSubstr("one start and one goal"));
  EXPECT_THAT(message("S.#E", {.wrap = Wrap::x}), HasSubstr("wrapped edges"));
  EXPECT_THAT(message("S.~E", with_legend("~=5")), HasSubstr("has costs"));
}

}  // namespace
}  // namespace wayfield::testing
