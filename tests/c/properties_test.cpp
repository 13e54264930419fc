// Properties, buffers and the table of rules.

#include "c/calls.hpp"

namespace wayfield::test {
namespace {

using ::testing::HasSubstr;

std::string rule_fact(int rule, const char* fact) {
  return text_from(wayfield_rule_describe, rule, fact);
}

TEST_F(CInterface, ADescriptionIsEnoughToSetAndReadEachRule) {
  wayfield_rules* rules = made(wayfield_rules_new);
  const Rules usual;
  int rule = 0;
  for_each_rule(usual, [&](const RuleInfo& info, const auto&) {
    EXPECT_EQ(rule_fact(rule++, "name"), info.name);
  });
  ASSERT_EQ(rule, wayfield_rule_count());
  while (rule-- > 0) {
    const std::string name = rule_fact(rule, "name");
    const std::string kind = rule_fact(rule, "kind");
    SCOPED_TRACE(name);
    if (kind == "choice") {
      EXPECT_EQ(text_of(rules, name.c_str()), rule_fact(rule, "default"));
      const std::string choices = rule_fact(rule, "choices");
      const std::string last = choices.substr(choices.rfind(',') + 1);
      ok(wayfield_set_text(rules, name.c_str(), last.c_str()));
      EXPECT_EQ(text_from(wayfield_rules_format, rules, name.c_str()), last);
      continue;
    }
    const std::string columns = rule_fact(rule, "columns");
    const Numbers values((1 + std::ranges::count(columns, ',')) * (kind == "rows" ? 2 : 1), 2);
    set_numbers(rules, name.c_str(), values);
    EXPECT_EQ(numbers_of(rules, name.c_str()), values);
    EXPECT_EQ(wayfield_set_number(rules, name.c_str(), 1.5) == WAYFIELD_OK, kind == "number");
    if (rule_fact(rule, "optional") == "0") continue;
    ok(wayfield_set_text(rules, name.c_str(), "none"));
    EXPECT_EQ(text_from(wayfield_rules_format, rules, name.c_str()), "none");
  }
}

TEST_F(CInterface, TheHeaderNamesEveryProperty) {
  const std::string header = read(WAYFIELD_SOURCE "/include/wayfield.h");
  wayfield_grid* grid = open_grid(3, 3);
  wayfield_pathfinder* finder = finder_on(grid);
  wayfield_field_query* places = made(wayfield_field_query_new);
  set_cells(places, "places", {{0, 0, 0}});
  wayfield_fleet_query* agents = made(wayfield_agents_scatter, finder, 1, 0);
  made(wayfield_layers_new);
  made(wayfield_query_new);
  made(wayfield_route_parts_new);
  made(wayfield_load_options_new);
  made(wayfield_inspect, route_of(finder, {0, 0, 0}, {1, 1, 0}));
  made(wayfield_inspect, finder);
  made(wayfield_find_field, finder, places);
  made(wayfield_live_field_new, finder, places);
  made(wayfield_find_plan, finder, agents);
  made(wayfield_fleet_new, finder, nullptr, 0, 0);
  made(wayfield_index_new, grid, nullptr, 1);
  std::set<std::string> names;
  for (void* handle : handles) {
    for (auto& name : names_after(wayfield_set_number(handle, "?", 0))) names.insert(name);
    for (auto& name : names_after(wayfield_get_number(handle, "?", nullptr))) names.insert(name);
  }
  EXPECT_GT(names.size(), 100);
  for (const std::string& name : names)
    EXPECT_NE(header.find("`" + name + "`"), header.npos) << name;
}

TEST_F(CInterface, AValueOfTheWrongFormIsRefusedAndChangesNothing) {
  wayfield_query* query = made(wayfield_query_new);
  const wayfield_cell cell{1, 2, 0};
  const Numbers half{1, 2.5, 0};
  set_cells(query, "via", {cell});
  EXPECT_THAT(refused(wayfield_set_number(query, "max_cots", 1)), HasSubstr("max_cost"));
  EXPECT_THAT(refused(wayfield_set_text(query, "algorithm", "A*")), HasSubstr("astar"));
  refused(wayfield_set_text(query, "max_cost", "3"));
  refused(wayfield_set_number(query, "smooth", 2));
  refused(wayfield_set_number(query, "via", 2));
  refused(wayfield_set_cells(query, "via_zones", &cell, 1));
  refused(wayfield_set_array(query, "via", WAYFIELD_FLOAT64, half.data(), 3));
  refused(wayfield_set_array(query, "via", WAYFIELD_FLOAT64, half.data(), 1));
  refused(wayfield_set_array(query, "snap", WAYFIELD_FLOAT64, half.data(), 0));
  refused(wayfield_set_text(query, "wait_cost", "none"));
  refused(wayfield_get_number(query, "via", nullptr));
  EXPECT_EQ(cells_of(query, "via"), CCells{cell});
  ok(wayfield_reset(query));
  EXPECT_EQ(cells_of(query, "via"), CCells{});
}

TEST_F(CInterface, ABufferIsNeverOverrunAndNoNumberIsCutShort) {
  wayfield_grid* grid = open_grid(5, 1);
  const wayfield_cell start{0, 0, 0}, goal{4, 0, 0};
  CCells cells(5, {9, 9, 9});
  wayfield_path path{};
  refused(wayfield_find_path(finder_on(grid), &start, &goal, nullptr, cells.data(), 4, &path),
          WAYFIELD_ERROR_CAPACITY);
  EXPECT_EQ(path.count, 5);
  EXPECT_EQ(path.cost, 4);
  EXPECT_EQ(cells, CCells(5, {9, 9, 9}));
  std::array<char, 8> bytes{};
  refused(wayfield_get_text(grid, "hex", bytes.data(), 4, nullptr), WAYFIELD_ERROR_CAPACITY);
  ok(wayfield_grid_set(grid, "costs", &goal, 256));
  refused(wayfield_get_array(grid, "costs", WAYFIELD_UINT8, bytes.data(), 8, nullptr));
}

TEST_F(CInterface, ACellOffTheGridIsNamedAndIsNeverTakenForAnother) {
  wayfield_layers* layers = made(wayfield_layers_new);
  for (const char* side : {"width", "height", "depth"}) ok(wayfield_set_number(layers, side, 3));
  wayfield_pathfinder* finder = finder_on(made(wayfield_grid_from_layers, layers));
  const wayfield_cell start{0, 0, 0}, beyond{0, 3, 0}, above{1, 0, 1};
  wayfield_path path{};
  EXPECT_THAT(refused(wayfield_find_path(finder, &start, &beyond, nullptr, nullptr, 0, &path)),
              HasSubstr("0,3,0 in `goal` is outside"));
  refused(
      wayfield_find_path(finder_on(open_grid(3, 3)), &start, &above, nullptr, nullptr, 0, &path));
}

TEST_F(CInterface, AClosedHandleStaysClosedWhileItsSlotIsReused) {
  wayfield_query* closed = made(wayfield_query_new);
  ok(wayfield_close(closed));
  for (int i = 0; i < 1000; ++i) {
    ok(wayfield_set_number(made(wayfield_query_new), "snap", i));
    refused(wayfield_reset(closed), WAYFIELD_ERROR_HANDLE);
  }
  for (int i = 0; i < 1000; ++i) EXPECT_EQ(number_of(handles[i + 1], "snap"), i);
}

}  // namespace
}  // namespace wayfield::test
