#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "commands/commands.hpp"
#include "flags/index_flag.hpp"
#include "flags/query_flags.hpp"
#include "io/lists.hpp"
#include "io/places/roll.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "io/write/layer_text.hpp"
#include "output/in_order.hpp"
#include "output/route_outputs.hpp"
#include "output/status.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/export.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

/// Enough that starting threads costs nothing, and few enough that the queries take little memory.
constexpr std::size_t kChunk = 16'384;

/// The columns that follow the steps of each row.
struct MoreColumns {
  bool names = false;
  bool moved = false;
  bool cut_short = false;
};

void append_csv(std::string& text, const io::ListedQuery& listed, const NamedRoute& named,
                MoreColumns more) {
  const Route& route = named.route;
  for (const double number : {listed.from.x, listed.from.y, listed.to.x, listed.to.y}) {
    io::append_number(text, number);
    text += ',';
  }
  io::append_number(text.append(name(route.status)).append(","), route ? route.cost : kInfinity);
  io::append_number(text.append(","), static_cast<double>(route.steps()));
  if (more.names) {
    text += io::concat(",", io::csv_text(named.name), ",", io::csv_text(named.from_name), ",",
                       io::csv_text(named.to_name));
  }
  if (more.moved)
    text += io::concat(",", named.from_moved.value_or(0), ",", named.to_moved.value_or(0));
  if (more.cut_short) text += route.cut_short ? ",true" : ",false";
  text += '\n';
}

/// In a file of routes, a place with no name is called by its numbers.
NamedRoute with_labels(NamedRoute named, const io::ListedQuery& listed) {
  named.from_name = label_of({.written = listed.from, .name = named.from_name});
  named.to_name = label_of({.written = listed.to, .name = named.to_name});
  return named;
}

/// Makes `cells` one end of a query, snapped. Returns how far that moved it, if it was to be tried.
std::optional<double> set_end(std::vector<Cell>& cells, Cell end, double snap, Pathfinder& finder,
                              const Grid& grid) {
  cells.assign(1, end);
  if (snap == 0) return std::nullopt;
  if (!grid.contains(end) || finder.can_stand(end)) return 0.0;
  Snapped snapped = finder.snapped({cells}, snap);
  cells = std::move(snapped.places.cells);
  return snapped.moved[0];
}

/// As `PlaceOptions::exact_names` has it for a file of places.
void check_names(const io::Source& source, const io::QueryList& list, bool exact) {
  for (std::size_t i = 0; i < list.names.size(); ++i) {
    for (const std::string* name : {&list.names[i].name, &list.names[i].from, &list.names[i].to}) {
      if (io::is_utf8(*name)) continue;
      const std::string problem =
          io::why_not_utf8(io::concat("line ", list.queries[i].line), *name);
      if (exact) source.fail(problem);
      return report_warning(io::concat(source.name(), ": ", problem));
    }
  }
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
  FileFlags files;
  RouteOutputs routes;
  std::string file;
  Algorithm algorithm = Algorithm::automatic;
  unsigned threads = 0;
  bool json = false;
  bool check = false;

  void declare(const Flags& flags) {
    flags.toggle("--json", "Print a JSON object with the path for each query, not CSV", json);
    flags.toggle("--check", "Compare each cost with the .scen file's", check);
    routes.declare(files, flags);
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
    if (list.has_other_columns) io::read_query_names(source, list);
    check_names(source, list, files.given("--output"));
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
  std::vector<double> answer(Pathfinder& finder, const Map& map, Query model,
                             const io::QueryList& list, const std::vector<Cell>& ends) {
    model.starts = model.goals = {Cell{0, 0}};
    if (const auto refusal = finder.refusal(model)) throw Error(*refusal);
    const double snap = std::exchange(model.snap, 0);
    const double snap_goal = goal_flags.snap_goal(map).value_or(0);
    const auto is_named = [](const io::QueryNames& own) {
      return !(own.name + own.from + own.to).empty();
    };
    const MoreColumns more{std::ranges::any_of(list.names, is_named), snap > 0 || snap_goal > 0,
                           map.cut_edges.any()};
    if (!json) {
      print(io::concat(
          "from_x,from_y,to_x,to_y,status,cost,steps", more.names ? ",name,from_name,to_name" : "",
          more.moved ? ",from_moved,to_moved" : "", more.cut_short ? ",cut_short" : "", "\n"));
    }
    WindowCheck window(finder, map);
    window.prepare(model, Progress("checking the window").work(threads));
    std::atomic<std::size_t> cut_short = 0;

    const std::size_t count = list.queries.size();
    std::vector<double> costs(count);
    std::vector<Query> chunk(std::min(kChunk, count), model);
    std::vector<NamedRoute> answers(chunk.size());
    Progress progress("routing");
    InOrder printer;
    for (std::size_t first = 0; first < count; first += kChunk) {
      chunk.resize(std::min(kChunk, count - first));
      for (std::size_t i = 0; i < chunk.size(); ++i) {
        const std::size_t row = first + i;
        if (more.names)
          answers[i] = {{}, list.names[row].from, list.names[row].to, list.names[row].name};
        answers[i].from_moved = set_end(chunk[i].starts, ends[2 * row], snap, finder, map.grid);
        answers[i].to_moved =
            set_end(chunk[i].goals, ends[2 * row + 1], snap_goal, finder, map.grid);
      }
      const auto each = [&](std::size_t i, Route& route) noexcept {
        thread_local std::string text;  // Reused, so that it stays in the cache.
        try {
          if (route.status == Status::out_of_memory) throw std::bad_alloc();
          route.cut_short = window.cuts_short(chunk[i], route);
          if (route.cut_short) ++cut_short;
          text.clear();
          costs[first + i] = route.cost;
          NamedRoute& named = answers[i];
          named.route = std::move(route);
          json ? append_json(text, named, map)
               : append_csv(text, list.queries[first + i], named, more);
          printer.put(first + i, text);
          if (!files.any()) named.route = {};
        } catch (...) {
          printer.fail(std::current_exception());
        }
      };
      const auto share = [&](std::size_t done) { return static_cast<double>(done) / count; };
      Work work = progress.work(threads, share(first), share(first + chunk.size()));
      if (isatty(STDOUT_FILENO) != 0) work.progress = nullptr;  // The answers are the progress.
      require_answer(finder.for_each_route(chunk, each, work));
      printer.rethrow();
      for (std::size_t i = 0; files.any() && i < chunk.size(); ++i) {
        routes.add(with_labels(std::exchange(answers[i], {}), list.queries[first + i]), map);
      }
    }
    report_warning(cut_short_warning(cut_short, count));
    return costs;
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    files.choose_formats();
    std::vector<std::string> markers;
    goal_flags.add_markers(markers);
    Map map = map_flags.load(markers, coords_flag.given());
    rule_flags.apply(map, goal_flags.smooths());
    const Locator locator = coords_flag.locator(map);
    Query model = goal_flags.query(map, locator);
    model.algorithm = algorithm;
    warn_if_waypoints_are_unseen(model, json || files.any());
    const auto [list, ends] = read_queries(map, locator);
    map.files.push_back(file);
    Pathfinder finder = index_flag.pathfinder(map);
    AnswerFiles outputs(files, map);
    const std::vector<double> costs = answer(finder, map, std::move(model), list, ends);
    outputs.write(threads);
    routes.warn_of_missing();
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
