// Each answer through wayfield.h is the one that C++ gives, which tests/engine checks by Dijkstra.

#include "c/calls.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::test {
namespace {

using ::testing::HasSubstr;

/// One random grid with rules, made in both languages.
class CAnswers : public CInterface {
 protected:
  int below(int end) { return int(random() % unsigned(end)); }
  Cell any_cell() { return {below(grid.width()), below(grid.rows())}; }
  wayfield_cell in_c(Cell cell) const { return c_cells(grid, {&cell, 1})[0]; }

  Numbers layer_of(std::size_t cells, int least, int end) {
    Numbers values(cells);
    for (double& value : values) value = least + below(end - least);
    return values;
  }

  void make_grid(unsigned seed) {
    random.seed(seed);
    wayfield_layers* c_layers = made(wayfield_layers_new);
    Layers layers{8 + below(8), 8 + 2 * below(4)};
    if (seed % 3 == 0) ok(wayfield_set_number(c_layers, "depth", *(layers.depth = 3)));
    ok(wayfield_set_number(c_layers, "width", layers.width));
    ok(wayfield_set_number(c_layers, "height", layers.height));
    const auto cells = std::size_t(layers.width * layers.rows());
    for (std::size_t i = 0; i < cells; ++i) layers.walls.push_back(below(8) == 0);
    ok(wayfield_set_array(c_layers, "walls", WAYFIELD_UINT8, layers.walls.data(), int(cells)));
    for (const auto& [name, layer] : {std::pair{"costs", &layers.costs},
                                      {"heights", &layers.heights},
                                      {"friction", &layers.friction}}) {
      if (below(4) != 0 || (layers.depth && layer == &layers.heights)) continue;
      set_numbers(c_layers, name, layer->emplace<Numbers>(layer_of(cells, 1, 4)));
    }
    if (below(4) == 0) {
      const Numbers classes = layer_of(cells, 0, 3);
      layers.classes.assign(classes.begin(), classes.end());
      set_numbers(c_layers, "classes", classes);
      set_numbers(c_layers, "class_costs", layers.class_costs = {1, 2, 5});
    }
    if (seed % 6 == 1) {
      layers.hex = Hex::even_q;
      ok(wayfield_set_text(c_layers, "hex", "even-q"));
    } else if (seed % 6 == 2) {
      layers.wrap = Wrap::y;
      ok(wayfield_set_text(c_layers, "wrap", "y"));
    }
    const int top = layers.depth.value_or(1) - 1;
    layers.links = {{{1, 2}, {6, 5 + top * layers.height}, 2.5, true}};
    layers.fences = {{{3, 3}, {4, 3}}};
    set_numbers(c_layers, "links", {1, 2, 0, 6, 5, double(top), 2.5, 1});
    set_numbers(c_layers, "fences", {3, 3, 0, 4, 3, 0, 0});
    grid = Grid(layers);
    c_grid = made(wayfield_grid_from_layers, c_layers);
  }

  /// False if both refuse the rules.
  bool make_world(unsigned seed) {
    make_grid(seed);
    rules = {.moves = grid.is_volume() ? 26 : 8};
    c_rules = made(wayfield_rules_new);
    if (below(2) == 0) {
      ok(wayfield_set_number(c_rules, "moves", rules.moves = std::array{4, 16, 360}[below(3)]));
    }
    if (below(5) == 0) ok(wayfield_set_number(c_rules, "turn_cost", rules.turn_cost = 1));
    if (below(5) == 0) {
      rules.leaps = {{2, 0}, {0, 3, 1.5}};
      set_numbers(c_rules, "leaps", {2, 0, NAN, 0, 3, 1.5});
    }
    const wayfield_code code = wayfield_pathfinder_new(c_grid, c_rules, &c_finder);
    handles.push_back(c_finder);
    if (const auto refusal = Pathfinder::refusal(grid, rules)) {
      EXPECT_EQ(refused(code), *refusal);
      return false;
    }
    finder.emplace(grid, rules);
    return true;
  }

  void edit() {
    const Cell cell = any_cell();
    const wayfield_cell at = in_c(cell);
    const wayfield_box box{at.x, at.y, at.z, 2, 3, 1};
    grid.set_cost(Cuboid(at.x, at.y, at.z, 2, 3, 1), 3);
    ok(wayfield_grid_fill(c_grid, "costs", &box, 3));
    ok(wayfield_grid_set(c_grid, "walls", &at, !grid.blocked(cell)));
    grid.set_blocked(cell, !grid.blocked(cell));
  }

  std::pair<Query, wayfield_query*> any_query() {
    Query query{.starts = {any_cell()}, .goals = {any_cell(), any_cell()}};
    wayfield_query* c_query = made(wayfield_query_new);
    set_cells(c_query, "starts", c_cells(grid, query.starts));
    set_cells(c_query, "goals", c_cells(grid, query.goals));
    for (const auto& [name, cells] :
         {std::pair{"via", &query.via}, {"visit", &query.visit}, {"blocked", &query.blocked}}) {
      if (below(5) == 0) set_cells(c_query, name, c_cells(grid, *cells = {any_cell(), any_cell()}));
    }
    if (below(5) == 0) ok(wayfield_set_number(c_query, "smooth", query.smooth = true));
    if (below(5) == 0) ok(wayfield_set_number(c_query, "closest", query.closest = true));
    if (below(5) == 0) ok(wayfield_set_number(c_query, "max_cost", query.max_cost = 9));
    if (below(5) == 0) ok(wayfield_set_number(c_query, "within", *(query.within = 2)));
    return {query, c_query};
  }

  void expect_same(const wayfield_route* found, const Route& route) {
    EXPECT_EQ(text_of(found, "status"), name(route.status));
    EXPECT_EQ(text_of(found, "algorithm"), name(route.algorithm));
    EXPECT_EQ(number_of(found, "cost"), route.cost);
    EXPECT_EQ(number_of(found, "exact"), route.exact);
    EXPECT_EQ(cells_of(found, "path"), c_cells(grid, route.path));
    EXPECT_EQ(cells_of(found, "waypoints"), c_cells(grid, route.waypoints));
    EXPECT_EQ(numbers_of(found, "order"), Numbers(route.order.begin(), route.order.end()));
    EXPECT_EQ(numbers_of(found, "breaks"), Numbers(route.breaks.begin(), route.breaks.end()));
    Numbers rows;
    for (const auto [x, y, z] : points_on_floors(route, grid)) rows.insert(rows.end(), {x, y, z});
    EXPECT_EQ(numbers_of(found, "points"), rows);
    rows.clear();
    for (const auto [step, link] : route.links) rows.insert(rows.end(), {1.0 * step, 1.0 * link});
    EXPECT_EQ(numbers_of(found, "links"), rows);
    found_routes += route ? 1 : 0;
  }

  std::mt19937 random;
  Grid grid{1, 1};
  Rules rules;
  std::optional<Pathfinder> finder;
  wayfield_grid* c_grid = nullptr;
  wayfield_rules* c_rules = nullptr;
  wayfield_pathfinder* c_finder = nullptr;
  int found_routes = 0;
};

TEST_F(CAnswers, RoutesAndRefusalsAreThoseOfCpp) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    if (!make_world(seed)) continue;
    for (int round = 0; round < 4; ++round, edit()) {
      const auto [query, c_query] = any_query();
      if (const auto refusal = finder->refusal(query)) {
        EXPECT_EQ(refused(wayfield_check_query(c_finder, c_query)), *refusal);
        continue;
      }
      const Route route = finder->route(query);
      expect_same(made(wayfield_find_route, c_finder, nullptr, nullptr, c_query), route);
      CCells cells(1000);
      wayfield_path path{};
      ok(wayfield_find_path(c_finder, nullptr, nullptr, c_query, cells.data(), 1000, &path));
      cells.resize(path.count);
      EXPECT_EQ(cells, c_cells(grid, route.waypoints.empty() ? route.path : route.waypoints));
      EXPECT_EQ(path.cost, route.cost);
      expect_same(route_of(c_finder, in_c(query.starts[0]), in_c(query.goals[0])),
                  finder->route(query.starts[0], query.goals[0]));
    }
  }
  EXPECT_GT(found_routes, 300);
}

TEST_F(CAnswers, SearchesPlannersAndIndexesGiveTheCostOfARoute) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    if (!make_world(seed)) continue;
    const auto [query, c_query] = any_query();
    if (finder->refusal(query) || !query.visit.empty()) continue;
    const Route route = finder->route(query);
    wayfield_search* search = made(wayfield_search_new, c_finder, c_query, 0);
    for (int done = 0; done == 0;) ok(wayfield_advance(search, 3, &done));
    expect_same(made(wayfield_search_route, search), route);

    wayfield_planner* planner = made(wayfield_planner_new, c_finder);
    double ticket = 0;
    for (const double priority : {1, 3, 2}) {
      ok(wayfield_planner_request(planner, nullptr, nullptr, c_query, priority, nullptr));
    }
    ok(wayfield_run(planner, kInfinity, nullptr));
    ok(wayfield_planner_cancel(planner, 3, nullptr));
    for (const double expected : {2, 1}) {
      expect_same(made(wayfield_planner_collect, planner, &ticket), route);
      EXPECT_EQ(ticket, expected);
    }
    EXPECT_EQ(made(wayfield_planner_collect, planner, &ticket), nullptr);

    if (Index::refusal(grid, rules)) continue;
    const auto bytes =
        filled<char>(wayfield_index_encode, made(wayfield_index_new, c_grid, c_rules, 1));
    auto* index = made(wayfield_index_parse, bytes.data(), int(bytes.size()), c_grid, c_rules);
    expect_same(made(wayfield_find_route, made(wayfield_pathfinder_from_index, index), nullptr,
                     nullptr, c_query),
                Pathfinder(Index(grid, rules)).route(query));
  }
  EXPECT_GT(found_routes, 40);
}

TEST_F(CAnswers, FieldsAreThoseOfCppAndLiveOnesFollowEdits) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    if (!make_world(seed) || rules.turn_cost > 0) continue;
    const FieldQuery query{.places = {any_cell(), any_cell()}, .max_cost = 12};
    const bool outward = below(2) == 0;
    wayfield_field_query* c_query = made(wayfield_field_query_new);
    set_cells(c_query, "places", c_cells(grid, query.places));
    ok(wayfield_set_number(c_query, "max_cost", 12));
    ok(wayfield_set_number(c_query, "outward", outward));
    wayfield_field* live = made(wayfield_live_field_new, c_finder, c_query);
    ok(wayfield_advance(live, 20, nullptr));
    edit();
    ok(wayfield_advance(live, kInfinity, nullptr));

    const Field field = outward ? finder->field_from(query) : finder->field_to(query);
    const wayfield_field* fixed = made(wayfield_find_field, c_finder, c_query);
    const Numbers costs = field.costs_in({0, 0, grid.width(), grid.rows()});
    EXPECT_EQ(numbers_of(fixed, "costs"), costs);
    if (rules.moves != kAnyAngle) {
      EXPECT_THAT(numbers_of(live, "costs"),
                  ::testing::Pointwise(::testing::DoubleNear(1e-9), costs));
    }
    const Numbers next = numbers_of(fixed, "next");
    for (int round = 0; round < 5; ++round) {
      const Cell cell = any_cell();
      const wayfield_cell at = in_c(cell);
      const Cell onward = field.next(cell).value_or(cell);
      wayfield_field_cell held{};
      ok(wayfield_field_get(fixed, &at, &held));
      EXPECT_EQ(held.cost, field.cost(cell));
      EXPECT_EQ(held.next, in_c(onward));
      EXPECT_EQ(next[cell.y * grid.width() + cell.x],
                held.has_next ? onward.y * grid.width() + onward.x : -1);
      expect_same(made(wayfield_field_route, fixed, &at), field.route(cell));
    }
  }
  EXPECT_GT(found_routes, 40);
}

TEST_F(CAnswers, AGridReadsBackAsLayersThatMakeAnEqualOne) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    make_grid(seed);
    edit();
    wayfield_layers* layers = made(wayfield_layers_new);
    for (const std::string& name : names_after(wayfield_set_number(layers, "?", 0))) {
      if (name == "depth" && !grid.is_volume()) continue;
      set_numbers(layers, name.c_str(), numbers_of(c_grid, name.c_str()));
    }
    const Field field = Pathfinder(grid, {.moves = grid.is_volume() ? 26 : 8}).field_to(Cell{6, 5});
    wayfield_field_query* query = made(wayfield_field_query_new);
    set_cells(query, "places", {{6, 5, 0}});
    for (auto* copy :
         {made(wayfield_grid_from_layers, layers), made(wayfield_grid_clone, c_grid)}) {
      EXPECT_EQ(numbers_of(made(wayfield_find_field, finder_on(copy), query), "costs"),
                field.costs_in({0, 0, grid.width(), grid.rows()}));
    }
  }
}

TEST_F(CInterface, AVehicleHasPosesAndLinesToDraw) {
  wayfield_rules* rules = made(wayfield_rules_new);
  ok(wayfield_set_number(rules, "turn_radius", 2));
  set_numbers(rules, "footprint", {1, 0.5, -1, 0.5, -1, -0.5, 1, -0.5});
  wayfield_pathfinder* finder = finder_on(open_grid(20, 20), rules);
  const wayfield_route* found = route_of(finder, {4, 4, 0}, {15, 12, 0});
  const Rules same{.turn_radius = 2, .footprint = {{1, 0.5}, {-1, 0.5}, {-1, -0.5}, {1, -0.5}}};
  Numbers poses;
  for (const CellPose& pose : Pathfinder(Grid(20, 20), same).route({4, 4}, {15, 12}).poses) {
    poses.insert(poses.end(), {pose.x, pose.y, pose.heading, 0});
  }
  EXPECT_EQ(numbers_of(found, "poses"), poses);
  const wayfield_facts* facts = made(wayfield_inspect, found);
  EXPECT_EQ(numbers_of(facts, "drive_lengths"), Numbers{poses.size() / 4.0});
  EXPECT_NEAR(number_of(facts, "length"), number_of(found, "cost"), 0.01);
  EXPECT_EQ(numbers_of(made(wayfield_inspect, finder), "outline").size(), 5 * 3);
  EXPECT_EQ(numbers_of(made(wayfield_inspect, finder), "headings").size(), 16);
}

TEST_F(CInterface, AWatchedSearchHandsOverEachEventOnce) {
  wayfield_query* query = made(wayfield_query_new);
  set_cells(query, "starts", {{0, 0, 0}});
  set_cells(query, "goals", {{7, 5, 0}});
  ok(wayfield_set_text(query, "algorithm", "astar"));
  wayfield_search* search = made(wayfield_search_new, finder_on(open_grid(8, 8)), query, 1);
  wayfield_route* early = nullptr;
  EXPECT_THAT(refused(wayfield_search_route(search, &early)), HasSubstr("not done"));
  std::vector<double> costs;
  for (int done = 0; done == 0;) {
    ok(wayfield_advance(search, 2, &done));
    for (const auto& event : filled<wayfield_event>(wayfield_search_events, search)) {
      costs.push_back(event.cost + event.estimate);
    }
  }
  std::vector<double> expected;
  Search(Pathfinder(Grid(8, 8)), {{{0, 0}}, {{7, 5}}, Algorithm::astar}, [&](const auto& event) {
    expected.push_back(event.cost + event.estimate);
  }).advance(1000);
  EXPECT_GT(costs.size(), 10);
  EXPECT_EQ(costs, expected);
}

}  // namespace
}  // namespace wayfield::test
