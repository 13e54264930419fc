// A program as a user of release 1.0 would write it, with every public name. It checks only what
// is promised: so no count of expansions, and no path that has an equal.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <wayfield/io.hpp>
#include <wayfield/wayfield.hpp>

#if WAYFIELD_VERSION_MAJOR * 10000 + WAYFIELD_VERSION_MINOR * 100 + WAYFIELD_VERSION_PATCH < 10000
#error "this needs wayfield 1.0"
#endif

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

namespace {

using namespace wayfield;
using Cells = std::vector<Cell>;

void check(bool holds, const char* claim, int line) {
  if (holds) return;
  std::printf("line %d: %s\n", line, claim);
  std::exit(1);
}

bool near(double one, double other) { return std::abs(one - other) <= 1e-6 * std::abs(other); }

template <class Call>
bool refused(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return *static_cast<const std::runtime_error&>(error).what() != '\0';
  }
  return false;
}

//  ..#..
//  ..#..
//  .....
Grid room() {
  Grid grid(5, 3);
  grid.set_blocked({2, 0, 1, 2}, true);
  return grid;
}

void places() {
  constexpr Cell cell{.x = 1, .y = 2};
  constexpr Rect area{1, 2, 3, 4};
  static_assert(area.x == 1 && area.y == 2 && area.width == 3 && area.height == 4);
  static_assert(area.contains(cell) && Rect().empty() && area != Rect() && cell == Cell{1, 2});
  static_assert(kMaxCells >= 2147483648 && kMaxSide >= 1000000 && kMaxAmount >= 1e50);

  const Frame frame{.origin = {10, 20}, .column = {2, 0}, .row = {0, -2}, .unit = "m", .crs = ""};
  CHECK(frame.centre(cell) == Point{.x = 13, .y = 15});
  CHECK(frame.in_cells({13, 15}) == Point{1.5, 2.5});
  CHECK(frame.cell_at({9, 15}) == Cell{-1, 2});
  const Pose pose = poses(Cells{{0, 1}, {0, 0}}, frame).at(0);
  CHECK(pose.x == 11 && pose.y == 17 && near(pose.yaw, std::atan2(1, 0)));
}

void grids() {
  const Values costs = std::vector<float>{1, 2};
  const Layers layers{.width = 2,
                      .height = 1,
                      .walls = {0, 1},
                      .costs = costs,
                      .heights = std::vector<double>{3, 4},
                      .classes = {5, 6},
                      .cell_sizes = {CellSize{.x = 7, .y = 8}}};
  CHECK(!Grid::refusal(layers) && Grid::refusal({}) && refused([] { return Grid(0, 0); }));
  const Grid original(layers);
  Grid grid = original.clone();
  static_assert(std::is_nothrow_move_constructible_v<Grid>);
  CHECK(grid.width() == 2 && grid.height() == 1 && grid.contains({1, 0}) && grid.blocked({1, 0}));
  CHECK(grid.has_costs() && grid.has_heights() && grid.has_classes());
  CHECK(grid.cost_at({0, 0}) == 1 && grid.height_at({0, 0}) == 3 && grid.class_at({0, 0}) == 5);
  CHECK(grid.cell_size() == CellSize{7, 8} && grid.cell_size(0) == CellSize{7, 8});

  const std::uint64_t before = grid.revision();
  grid.set_blocked({1, 0}, false);
  grid.set_cost({0, 0, 2, 1}, 8);
  grid.set_height({0, 0, 2, 1}, 8);
  grid.set_class({0, 0, 2, 1}, 8);
  grid.set_cost({1, 0}, 9);
  grid.set_height({1, 0}, 9);
  grid.set_class({1, 0}, 9);
  CHECK(grid.revision() > before && !grid.blocked({1, 0}) && original.blocked({1, 0}));
  CHECK(grid.cost_at({0, 0}) + grid.height_at({1, 0}) + grid.class_at({1, 0}) == 26);
}

void rules() {
  const Rules defaults{.moves = 8,
                       .cut_corners = CutCorners::never,
                       .diagonal_cost = std::nullopt,
                       .charge = Charge::entered,
                       .class_costs = {},
                       .walk = Walk::distance,
                       .max_climb = kInfinity,
                       .max_drop = kInfinity,
                       .max_uphill = kInfinity,
                       .max_downhill = kInfinity,
                       .z_scale = 1,
                       .agent_size = 1,
                       .radius = 0,
                       .keep_away = KeepAway{.reach = 0, .weight = 0},
                       .turn_cost = 0};
  CHECK(defaults == Rules{} && Pathfinder(room()).rules() == defaults);
  CHECK(Pathfinder::refusal(room(), {.moves = 0}) && !Pathfinder::refusal(room(), defaults));
  CHECK(refused([] { return Pathfinder(room(), {.moves = 0}); }));

  const auto across = [](const Rules& with) {
    return Pathfinder(room(), with).route({0, 0}, {4, 0});
  };
  CHECK(near(across({}).cost, 4 + 2 * std::sqrt(2)));
  CHECK(across({.cut_corners = CutCorners::one, .diagonal_cost = 1}).cost == 4);
  CHECK(across({.cut_corners = CutCorners::always, .diagonal_cost = 1.5}).cost == 6);
  CHECK(across({.moves = 4, .charge = Charge::mean, .turn_cost = 1}).cost == 10);
  CHECK(near(across({.moves = 4, .walk = Walk::naismith}).cost, 8 * 0.72));
  CHECK(near(across({.moves = 4, .walk = Walk::tobler}).cost, 8 * 0.6 * std::exp(0.175)));
}

void routes() {
  Pathfinder finder(room(), {.moves = 4});
  const Query query{.starts = {{0, 0}},
                    .goals = {{4, 0}},
                    .algorithm = Algorithm::automatic,
                    .max_cost = 99,
                    .within = 1,
                    .closest = false,
                    .snap = 0,
                    .via = {{0, 2}},
                    .blocked = {{3, 1}},
                    .smooth = true,
                    .shortcuts = false};
  const Route route =
      finder.route(query, Work{.threads = 1, .progress = [](double) { return true; }});
  CHECK(route && route.status == Status::found && route.cost == 7 && route.steps() == 7);
  CHECK(route.path.back() == Cell{4, 1} && route.waypoints.back() == Cell{4, 1});
  CHECK(route.expanded < std::uint64_t(-1) && route.seconds >= 0 && !finder.refusal(query));
  for (const Algorithm by :
       {Algorithm::bfs, Algorithm::dijkstra, Algorithm::astar, Algorithm::jps}) {
    const Route named = Pathfinder(finder).route({{{0, 0}}, {{4, 0}}, by});
    CHECK(named.cost == 8 && named.algorithm == by);
  }
  CHECK(name(Algorithm::automatic) == "auto" && name(Status::out_of_memory) == "out_of_memory");

  const std::vector<Query> queries{{.starts = {{0, 0}}, .goals = {{2, 0}}, .closest = true},
                                   {.starts = {{0, 0}}, .goals = {{4, 0}}, .blocked = {{2, 2}}},
                                   {.starts = {{0, 0}}, .goals = {{4, 0}}, .max_cost = 7},
                                   {.starts = {{2, 0}}, .goals = {{4, 0}}},
                                   {.starts = {{0, 0}}, .goals = {{2, 0}}},
                                   {.starts = {{0, 0}}, .goals = {{5, 0}}},
                                   {}};
  const std::vector<Status> statuses{
      Status::closest,      Status::unreachable,   Status::beyond_max_cost, Status::start_blocked,
      Status::goal_blocked, Status::out_of_bounds, Status::invalid_query};
  CHECK(finder.routes(queries).at(1).cost == kInfinity);
  CHECK(finder.routes(queries, {.threads = 0}).size() == queries.size());
  const auto each = [&](std::size_t at, Route& answer) { CHECK(answer.status == statuses[at]); };
  CHECK(finder.for_each_route(queries, each) == Status::found);
  const Route uneven = Pathfinder(room()).route({{{0, 0}}, {{4, 0}}, Algorithm::bfs});
  CHECK(uneven.status == Status::unsupported || near(uneven.cost, 4 + 2 * std::sqrt(2)));

  CHECK(finder.can_stand({0, 0}) && !finder.can_stand({2, 0}));
  CHECK(!finder.first_blocked(route.path) && finder.first_blocked(route.path, Cells{{0, 2}}) == 2U);
  CHECK(finder.line_of_sight({0, 2}, {4, 2}) &&
        !finder.line_of_sight({0, 2}, {4, 2}, Cells{{2, 2}}));

  const MatrixQuery pairs{
      .starts = {{0, 0}}, .goals = {{0, 2}, {4, 0}}, .max_cost = 7, .blocked = {}};
  const Matrix matrix = finder.matrix(pairs);
  CHECK(matrix && matrix.status == Status::found && matrix.rows == 1 && matrix.columns == 2);
  CHECK(matrix.cost(0, 0) == 2 && matrix.costs[1] == kInfinity && !finder.matrix_refusal(pairs));
  CHECK(finder.matrix({{{0, 0}}, {{4, 0}}}, {.threads = 2}).cost(0, 0) == 8);
}

void fields() {
  Pathfinder finder(room(), {.moves = 4});
  CHECK(!Field() && finder.field_from({0, 0}).cost({4, 0}) == 8 &&
        finder.field_to({4, 0}).reached() == 13);
  const FieldQuery query{.places = {{0, 2}}, .max_cost = 1, .blocked = {{0, 1}}};
  CHECK(!finder.field_refusal(query) && finder.field_from(query).reached() == 2);
  const Field field = finder.field_to(query, {.threads = 2});
  CHECK(field && field.status() == Status::found && field.bounds() == Rect{0, 2, 2, 1});
  CHECK(field.max_cost() == 1 && field.next({1, 2}) == Cell{0, 2} && !field.next({0, 2}));
  CHECK(field.costs()[1] == 1 && field.directions()[1] == 5 && field.nearest().at(1) == 0);
  CHECK(field.costs_in({1, 2, 2, 1}) == std::vector<double>{1, kInfinity});
  CHECK(field.directions_in({1, 2, 2, 1}) == std::vector<std::uint8_t>{5, kNoDirection});
}

void searches() {
  Grid grid = room();
  const Query query{
      .starts = {{0, 0}}, .goals = {{4, 0}}, .algorithm = Algorithm::astar, .shortcuts = false};
  bool reached = false;
  bool expanded = false;
  const Watcher watcher = [&](const SearchEvent& event) {
    reached |= event.kind == SearchEvent::Kind::reached;
    expanded |= event.kind == SearchEvent::Kind::expanded;
    CHECK(grid.contains(event.cell) && event.cost >= 0 && event.estimate >= 0);
  };
  Search search(Pathfinder(grid, {.moves = 4}), query, watcher);
  while (!search.advance(2)) CHECK(!search.done());
  CHECK(search.route().cost == 8 && reached && expanded);
  search.restart(query);
  search.cancel();
  CHECK(search.done() && search.route().status == Status::cancelled);
  search = Search(Pathfinder(grid), query);
  grid.set_blocked({0, 1}, true);
  CHECK(search.advance(1000) && search.route().status == Pathfinder(grid).route(query).status);
  search = Search(Pathfinder(grid), query, watcher);
  grid.set_blocked({0, 1}, false);
  CHECK(search.advance(1) && search.route().status == Status::stale);
}

void maps(const std::filesystem::path& folder) {
  const LoadOptions defaults{.as = std::nullopt,
                             .legend = Legend{},
                             .costs = {},
                             .cell_size = std::nullopt,
                             .markers = {},
                             .unknown = UnknownSpace::wall,
                             .keep_out = {},
                             .wall_layer = {},
                             .cost_property = {},
                             .crs = {},
                             .band = std::nullopt};
  static_assert(UnknownSpace::open != UnknownSpace::wall);
  const Map maze = load(folder / "maze.txt", defaults);
  CHECK(maze.format == "maze" && maze.grid.width() == 6 && maze.rules.moves == 4 && !maze.frame);
  CHECK(maze.warnings.empty() && maze.files == std::vector{(folder / "maze.txt").string()});
  CHECK(Pathfinder(maze).route({maze.starts, maze.goals}).cost == 8);

  const LegendEntry entry = parse_legend("~=5").at(0);
  const Map marsh = parse("S~E\n#.#\n", {.legend = {entry}, .markers = {"~"}}, "a marsh");
  const Marker marker = marsh.markers.at(0);
  CHECK(entry.key == "~" && entry.cost == 5 && marker.name == "~" && marker.cells == Cells{{1, 0}});
  CHECK(Pathfinder(marsh).route({0, 0}, {2, 0}).cost == 6);
  CHECK(parse("0,2\n", {.as = Meaning::walls}).grid.blocked({1, 0}));
  CHECK(parse("0,2\n", {.as = Meaning::costs}).grid.cost_at({1, 0}) == 2);
  CHECK(parse("0,2\n", {.as = Meaning::heights}).grid.height_at({1, 0}) == 2);
  CHECK(refused([] { return parse("0,-2\n", {.as = Meaning::costs}); }));
}

void indexes(const std::filesystem::path& folder) {
  Map maze = load(folder / "maze.txt");
  const Index index(maze.grid, maze.rules);
  CHECK(index.rules() == maze.rules && index.bytes() > 0 && !Index::refusal(maze.grid, {}));
  CHECK(Pathfinder(index).route({0, 0}, {5, 3}).cost == 8 && name(Algorithm::index) == "index");
  save_index(Index::build(maze.grid, {}, {.threads = 2}).value(), "promised.index");
  const LoadedIndex loaded = load_index("promised.index", maze.grid);
  CHECK(loaded.warnings.empty() && loaded.index.rules() == Index(maze.grid).rules());

  // Release 1.0 wrote these two. A later one may rebuild them, with a warning.
  const auto across = [&](const char* file, const Rules& with) {
    return Pathfinder(load_index(folder / file, maze.grid, with).index).route({0, 0}, {5, 3}).cost;
  };
  CHECK(near(across("hierarchy.index", {}), 6 + std::sqrt(2)));
  CHECK(near(across("landmarks.index", {.moves = 16}),
             Pathfinder(maze.grid, {.moves = 16}).route({0, 0}, {5, 3}).cost));

  maze.grid.set_blocked({2, 0}, true);
  CHECK(index.outdated());
}

}  // namespace

/// Its argument is this file's folder.
int main(int count, char** arguments) {
  CHECK(count == 2);
  places();
  grids();
  rules();
  routes();
  fields();
  searches();
  maps(arguments[1]);
  indexes(arguments[1]);
}
