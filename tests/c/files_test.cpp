// Maps, indexes and answers as files, and the words of the command.

#include "c/calls.hpp"

namespace wayfield::test {
namespace {

using ::testing::HasSubstr;

TEST_F(CInterface, AMapKeepsItsUsualRulesWhereNoneIsSet) {
  wayfield_load_options* options = made(wayfield_load_options_new);
  ok(wayfield_set_text(options, "markers", "k"));
  ok(wayfield_set_text(options, "legend", "~=5"));
  const wayfield_grid* map =
      made(wayfield_map_load, write("地図 ü.txt", "S~.\n.k.\n#.E\n").c_str(), options);
  EXPECT_EQ(text_of(map, "format"), "maze");
  EXPECT_EQ(text_of(map, "markers"), "k\n");
  EXPECT_EQ(filled<wayfield_cell>(wayfield_map_marker, map, "k"), (CCells{{1, 1, 0}}));
  EXPECT_EQ(numbers_of(map, "charges"), (Numbers{1, 5, 1, 1, 1, 1, kInfinity, 1, 1}));
  const auto cost_under = [&](const wayfield_rules* rules) {
    return number_of(
        route_of(finder_on(map, rules), cells_of(map, "starts")[0], cells_of(map, "goals")[0]),
        "cost");
  };
  wayfield_rules* rules = made(wayfield_rules_new);
  ok(wayfield_set_number(rules, "turn_cost", 10));
  EXPECT_EQ(cost_under(rules), 18);
  EXPECT_DOUBLE_EQ(cost_under(moving(8)), 2 * std::sqrt(2));
}

TEST_F(CInterface, AnIndexAndAnswersAreSavedUnderAnyName) {
  wayfield_grid* grid = parsed("S..#\n.#..\n...E\n");
  ok(wayfield_index_save(made(wayfield_index_new, grid, nullptr, 1), "索引.index"));
  wayfield_index* index = made(wayfield_index_load, "索引.index", grid, nullptr);
  wayfield_index* other = nullptr;
  EXPECT_THAT(refused(wayfield_index_load("索引.index", grid, moving(8), &other)),
              HasSubstr("`moves`"));
  const auto* route = route_of(made(wayfield_pathfinder_from_index, index), {0, 0, 0}, {3, 2, 0});
  ok(wayfield_save(route, "путь.csv"));
  const auto bytes = filled<char>(wayfield_encode, route, "csv");
  EXPECT_EQ(read("путь.csv"), std::string(bytes.begin(), bytes.end()));
  EXPECT_EQ(std::ranges::count(bytes, '\n'), 7);
}

TEST_F(CInterface, NoRouteIsExplainedInTheWordsOfEitherFrontEnd) {
  wayfield_query* query = made(wayfield_query_new);
  set_cells(query, "starts", {{0, 0, 0}});
  set_cells(query, "goals", {{2, 0, 0}});
  const std::string why = text_from(wayfield_why_no_route, finder_on(parsed("S#E\n.#.\n")), query,
                                    WAYFIELD_UNREACHABLE);
  EXPECT_THAT(why, HasSubstr("`closest`"));
  EXPECT_THAT(text_from(wayfield_message_in_flags, why.c_str()), HasSubstr("--closest"));
}

TEST_F(CInterface, RulesAreReadAndWrittenAsTheirFlags) {
  wayfield_rules* rules = made(wayfield_rules_new);
  ok(wayfield_rules_parse(rules, "leaps", "9,9"));
  ok(wayfield_rules_parse(rules, "leaps", " 2,0,3  0,-2,1.5"));
  EXPECT_THAT(refused(wayfield_rules_parse(rules, "leaps", "1,1 x")), HasSubstr("`leaps` is 'x'"));
  EXPECT_EQ(numbers_of(rules, "leaps"), (Numbers{2, 0, 3, 0, -2, 1.5}));
  EXPECT_EQ(text_from(wayfield_rules_format, rules, "leaps"), "2,0,3 0,-2,1.5");
}

TEST_F(CInterface, APictureTellsItsDepth) {
  const std::string deep = "P2 2 1 1000 0 900\n";
  const auto* facts = made(wayfield_inspect_picture, deep.data(), int(deep.size()), nullptr);
  EXPECT_EQ(number_of(facts, "deep"), 1);
  EXPECT_EQ(number_of(facts, "coloured"), 0);
  EXPECT_EQ(number_of(made(wayfield_inspect_picture, "S.E", 3, nullptr), "is_picture"), 0);
}

#if WAYFIELD_HAS_GDAL
TEST_F(CInterface, TheLibraryFindsTheModuleForGisFiles) {
  wayfield_load_options* options = made(wayfield_load_options_new);
  ok(wayfield_set_text(options, "as", "heights"));
  ok(wayfield_set_text(options, "crs", "EPSG:32613"));
  auto* map = made(wayfield_map_load, WAYFIELD_SOURCE "/examples/terrain/dem.asc", options);
  const wayfield_cell place{3, 4, 0};
  std::array<double, 2> lonlat{};
  ok(wayfield_map_points(map, "lonlat", &place, 1, lonlat.data()));
  EXPECT_NEAR(lonlat[0], -105, 3);
  wayfield_field_query* query = made(wayfield_field_query_new);
  set_cells(query, "places", {place});
  ok(wayfield_save(made(wayfield_find_field, finder_on(map), query), "times.tif"));

  ok(wayfield_reset(options));
  ok(wayfield_set_text(options, "as", "costs"));
  const wayfield_grid* times = made(wayfield_map_load, "times.tif", options);
  wayfield_cell cell{};
  ok(wayfield_map_cell_at(times, "lonlat", lonlat[0], lonlat[1], 0, &cell));
  EXPECT_EQ(cell, place);
  double cost = -1;
  ok(wayfield_grid_get(times, "costs", &cell, &cost));
  EXPECT_EQ(cost, 0);
}
#endif

}  // namespace
}  // namespace wayfield::test
