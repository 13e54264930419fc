#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "commands/commands.hpp"
#include "flags/index_flag.hpp"
#include "flags/query_flags.hpp"
#include "io/lists.hpp"
#include "io/text/message.hpp"
#include "output/in_order.hpp"
#include "output/route_outputs.hpp"
#include "output/status.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/export.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {
namespace {

/// Enough that starting threads costs nothing, and few enough that the queries take little memory.
constexpr std::size_t kChunk = 16'384;

void append_csv(std::string& text, const io::ListedQuery& listed, const Route& route) {
  for (const double number : {listed.from.x, listed.from.y, listed.to.x, listed.to.y}) {
    io::append_number(text, number);
    text += ',';
  }
  io::append_number(text.append(name(route.status)).append(","), route ? route.cost : kInfinity);
  io::append_number(text.append(","), static_cast<double>(route.steps()));
  text += '\n';
}

NamedRoute with_names(Route route, const io::QueryList& list, std::size_t i) {
  const io::QueryNames& names = list.names[i];
  return {std::move(route), label_of({.written = list.queries[i].from, .name = names.from}),
          label_of({.written = list.queries[i].to, .name = names.to}), names.name};
}

/// Scenario files round their lengths, some to two decimals.
ExitStatus check_costs(const std::string& file, const io::QueryList& list,
                       const std::vector<double>& costs) {
  constexpr std::size_t kMostListed = 10;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const io::ListedQuery& listed = list.queries[i];
    if (std::abs(costs[i] - listed.length) <= 0.01 + 1e-5 * listed.length) continue;
    if (++wrong > kMostListed) continue;
    report_error(io::concat(file, ", line ", listed.line, ": the cost is ", costs[i],
                            ", but the file says ", listed.length));
  }
  print_aside(io::concat(costs.size() - wrong, " of ", costs.size(), " costs match\n"));
  return wrong == 0 ? kSuccess : kNoRoute;
}

struct BatchCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  GoalFlags goal_flags;
  IndexFlag index_flag;
  CoordsFlag coords_flag;
  RouteOutputs files;
  std::string file;
  Algorithm algorithm = Algorithm::automatic;
  unsigned threads = 0;
  bool json = false;
  bool check = false;

  void declare(const Flags& flags) {
    flags.toggle("--json", "Print a JSON object with the path for each query, not CSV", json);
    flags.toggle("--check", "Compare each cost with the .scen file's", check);
    files.declare(flags);
    declare_algorithm(flags, algorithm);
    index_flag.declare(flags);
    declare_threads(flags, threads);
    coords_flag.declare(flags);
    goal_flags.declare(flags);
    map_flags.declare(flags);
    flags.argument("QUERIES", "A .scen file, or a table with from_x, from_y, to_x and to_y", file);
    rule_flags.declare(flags);
  }

  /// With the start and then the goal of each.
  [[nodiscard]] std::pair<io::QueryList, std::vector<Cell>> read_queries(
      const Map& map, const Locator& locator) const {
    io::Source source(file);
    io::QueryList list = io::read_queries(source);
    if (files.given()) io::read_query_names(source, list);
    if (check && !list.has_lengths)
      source.fail("has no lengths for --check; it needs a .scen file");
    const Point size{static_cast<double>(map.grid.width()), static_cast<double>(map.grid.height())};
    if (list.map_size.value_or(size) != size) {
      source.fail(io::concat("was made for a map of ", list.map_size->x, " x ", list.map_size->y,
                             " cells, not ", size.x, " x ", size.y,
                             ". Use that map, or list the queries in a table"));
    }
    std::vector<Point> points;
    for (const io::ListedQuery& listed : list.queries) {
      for (const Point point : {listed.from, listed.to}) {
        if (const auto reason = locator.refusal(point)) source.fail(listed.line, *reason);
        points.push_back(point);
      }
    }
    return {std::move(list), locator.cells(points)};
  }

  /// Prints every answer, and returns the costs.
  std::vector<double> answer(Map& map, Query model, const io::QueryList& list,
                             const std::vector<Cell>& ends) {
    Pathfinder finder = index_flag.pathfinder(map);
    model.starts = model.goals = {Cell{0, 0}};
    if (const auto refusal = finder.refusal(model)) throw Error(*refusal);
    if (!json) print("from_x,from_y,to_x,to_y,status,cost,steps\n");

    const std::size_t count = list.queries.size();
    std::vector<double> costs(count);
    std::vector<Query> chunk(std::min(kChunk, count), model);
    std::vector<Route> kept(files.given() ? chunk.size() : 0);
    Progress progress("routing");
    InOrder printer;
    for (std::size_t first = 0; first < count; first += kChunk) {
      chunk.resize(std::min(kChunk, count - first));
      for (std::size_t i = 0; i < chunk.size(); ++i) {
        chunk[i].starts[0] = ends[2 * (first + i)];
        chunk[i].goals[0] = ends[2 * (first + i) + 1];
      }
      const auto each = [&](std::size_t i, Route& route) noexcept {
        thread_local std::string text;  // Reused, so that it stays in the cache.
        try {
          if (route.status == Status::out_of_memory) throw std::bad_alloc();
          text.clear();
          json ? append_json(text, route, map) : append_csv(text, list.queries[first + i], route);
          costs[first + i] = route.cost;
          printer.put(first + i, text);
          if (!kept.empty()) kept[i] = std::move(route);
        } catch (...) {
          printer.fail(std::current_exception());
        }
      };
      const auto share = [&](std::size_t done) { return static_cast<double>(done) / count; };
      Work work = progress.work(threads, share(first), share(first + chunk.size()));
      if (isatty(STDOUT_FILENO) != 0) work.progress = nullptr;  // The answers are the progress.
      require_answer(finder.for_each_route(chunk, each, work));
      printer.rethrow();
      for (std::size_t i = 0; i < std::min(kept.size(), chunk.size()); ++i) {
        files.add(with_names(std::move(kept[i]), list, first + i));
      }
    }
    return costs;
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    std::vector<std::string> markers;
    goal_flags.add_markers(markers);
    Map map = map_flags.load(markers, coords_flag.given());
    rule_flags.apply(map, goal_flags.smooths());
    const Locator locator = coords_flag.locator(map);
    Query model = goal_flags.query(map, locator);
    model.algorithm = algorithm;
    warn_if_waypoints_are_unseen(model, json || files.given());
    const auto [list, ends] = read_queries(map, locator);
    map.files.push_back(file);
    Outputs outputs(map.files);
    files.open(outputs, map);
    const std::vector<double> costs = answer(map, std::move(model), list, ends);
    files.write(threads);
    outputs.commit();
    return check ? check_costs(name_of_input(file), list, costs) : kSuccess;
  }
};

}  // namespace

void add_batch(const Flags& parent) {
  add_command<BatchCommand>(parent,
                            {"batch",
                             "Find many routes, on every core",
                             {"wayfield batch costs.csv queries.csv --as costs > answers.csv",
                              "wayfield batch arena.map arena.map.scen --check"}});
}

}  // namespace wayfield::cli
