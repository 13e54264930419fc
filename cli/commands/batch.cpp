#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "commands/commands.hpp"
#include "flags/index_flag.hpp"
#include "flags/query_flags.hpp"
#include "flags/time_flags.hpp"
#include "io/answers/floors.hpp"
#include "io/lists.hpp"
#include "io/places/own_bank.hpp"
#include "io/query_headings.hpp"
#include "io/text/message.hpp"
#include "output/batch_rows.hpp"
#include "output/in_order.hpp"
#include "output/route_outputs.hpp"
#include "output/status.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "terminal/system.hpp"
#include "wayfield/export.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

/// Enough that starting threads costs nothing, and few enough that the queries take little memory.
constexpr std::size_t kChunk = 16'384;

/// In a file of routes, a place with no name is called by its numbers.
NamedRoute with_labels(NamedRoute named, const io::QueryList& list, std::size_t row) {
  named.from_name = list.label(2 * row, named.from_name);
  named.to_name = list.label(2 * row + 1, named.to_name);
  return named;
}

/// The start or the goal of each query in a chunk.
class ChunkEnds {
 public:
  ChunkEnds(SnapUse use, double snap) : use_(use), snap_(snap) {}

  /// `ends` are the start and then the goal of each.
  void assign(std::span<const Cell> ends, std::span<const io::ListedQuery> listed,
              std::span<const Query> queries, const Locator& locator, Pathfinder& finder,
              const Map& map) {
    ends_ = ends;
    blocked_.clear();
    if (snap_ == 0 && !map.grid.has_fences()) return;
    numbers_.assign(listed.size(), kStays);
    std::vector<Point> points;
    for (std::size_t i = 0; i < listed.size(); ++i) {
      if (!map.grid.contains(cell(i))) continue;
      const auto heading =
          use_ == SnapUse::start ? queries[i].start_heading : queries[i].goal_heading;
      const bool fits = heading ? finder.can_stand(cell(i), *heading) : finder.can_stand(cell(i));
      if (fits ? !io::may_be_of_one_bank(map, cell(i)) : snap_ == 0) continue;
      numbers_[i] = blocked_.size();
      points.push_back(use_ == SnapUse::start ? listed[i].from : listed[i].to);
      Place& place = blocked_.emplace_back(place_at(cell(i), map.grid));
      place.written = points.back();
      place.heading = heading;
    }
    if (points.empty()) return;
    const std::vector<Point> offsets = locator.offsets(points);
    for (std::size_t i = 0; i < offsets.size(); ++i) blocked_[i].offset = offsets[i];
    snap_places(blocked_, finder, map, snap_, use_);
    if (snap_ == 0) print_aside(moved_text(blocked_, map));
  }

  /// Fills a query's cells. Returns how far snapping moved them, if it was to be tried.
  std::optional<double> fill(std::size_t i, std::vector<Cell>& cells) const {
    const Place* const place = snapped(i);
    cells.assign(1, place != nullptr ? place->cell : cell(i));
    if (place != nullptr && !place->cells.empty()) cells = place->cells;
    return snap_ == 0 ? std::nullopt : std::optional(place != nullptr ? place->moved : 0);
  }
  [[nodiscard]] bool is_cut(std::size_t i) const {
    return snapped(i) != nullptr && snapped(i)->cut;
  }

 private:
  static constexpr std::size_t kStays = kChunk;

  [[nodiscard]] Cell cell(std::size_t i) const {
    return ends_[2 * i + (use_ == SnapUse::start ? 0 : 1)];
  }
  [[nodiscard]] const Place* snapped(std::size_t i) const {
    return blocked_.empty() || numbers_[i] == kStays ? nullptr : &blocked_[numbers_[i]];
  }

  SnapUse use_;
  double snap_;
  std::span<const Cell> ends_;
  std::vector<Place> blocked_;
  std::vector<std::size_t> numbers_;  ///< For each query, its position in `blocked_`.
};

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
  TimeFlags time_flags;
  IndexFlag index_flag;
  CoordsFlag coords_flag;
  FileFlags files;
  RouteOutputs routes;
  std::string file;
  Algorithm algorithm = Algorithm::automatic;
  unsigned threads = 0;
  bool json = false;
  bool check = false;

  std::vector<io::QueryHeadings> headings;  ///< None, or those of each query.
  std::vector<Tick> start_times;            ///< Likewise.

  void declare(const Flags& flags) {
    flags.toggle("--json", "Print a JSON object with the path for each query, not CSV", json);
    flags.toggle("--check", "Compare each cost with that of a .scen or a .3dscen file", check);
    routes.declare(files, flags);
    declare_algorithm(flags, algorithm);
    index_flag.declare(flags);
    declare_threads(flags, threads);
    coords_flag.declare(flags.group("Places (in the table of queries)"));
    goal_flags.declare(flags);
    time_flags.declare(flags);
    map_flags.declare(flags);
    flags.argument("QUERIES",
                   "A .scen or .3dscen file, or a table with from_x, from_y, to_x, to_y and any "
                   "from_z and to_z",
                   file);
    rule_flags.declare(flags);
  }

  /// With the start and then the goal of each.
  [[nodiscard]] std::pair<io::QueryList, std::vector<Cell>> read_queries(const Map& map,
                                                                         const Locator& locator,
                                                                         const Query& model) {
    io::Source source(file);
    io::QueryList list = io::read_queries(source, map.grid.is_volume());
    if (!list.other_columns.empty()) io::read_query_names(source, list);
    headings = io::read_query_headings(source, list, model, map);
    if (model.busy != nullptr) start_times = io::read_start_times(source, list, model.start_time);
    io::check_query_names(source, list, files.given("--output"));
    for (const std::string& warning : list.warnings) report_warning(warning);
    if (check && !list.has_lengths)
      source.fail("has no lengths for --check; it needs a .scen or a .3dscen file");
    std::vector<Point> points(2 * list.queries.size());
    for (std::size_t end = 0; end < points.size(); ++end) {
      points[end] = list.point(end);
      if (const auto reason = locator.refusal(points[end], list.z(end)))
        source.fail(list.queries[end / 2].line, *reason);
    }
    std::vector<Cell> cells = locator.cells(points, list.floors);
    report_warning(io::check_map_of(list, source, cells, map));
    io::fit_query_poses(headings, cells, locator, map);
    return {std::move(list), std::move(cells)};
  }

  void face(Query& query, std::size_t row) const {
    query.start_heading = headings[row].start;
    query.goal_heading = headings[row].goal;
  }

  /// Refuses what no query, or some row's headings, can be asked with.
  void check_queries(const Pathfinder& finder, Query query, const io::QueryList& list) const {
    if (const auto refusal = finder.refusal(query)) throw Error(*refusal);
    for (std::size_t row = 0; row < headings.size(); ++row) {
      face(query, row);
      if (const auto refusal = finder.refusal(query)) {
        throw Error(
            io::concat(name_of_input(file), ", line ", list.queries[row].line, ": ", *refusal));
      }
    }
  }

  /// Prints every answer, and returns the costs.
  std::vector<double> answer(Pathfinder& finder, const Map& map, const Locator& locator,
                             Query model, bool via_cut, const io::QueryList& list,
                             const std::vector<Cell>& ends) {
    model.starts = model.goals = {Cell{0, 0}};
    check_queries(finder, model, list);
    const double snap = std::exchange(model.snap, 0);
    const double snap_goal = goal_flags.snap_goal(map).value_or(0);
    const auto is_named = [](const io::QueryNames& own) {
      return !(own.name + own.from + own.to).empty();
    };
    const MoreColumns more{std::ranges::any_of(list.names, is_named), snap > 0 || snap_goal > 0,
                           map.cut_edges.any(), model.busy != nullptr};
    if (!json) print(csv_headings(list, more));
    WindowCheck window(finder, map);
    window.prepare(model, Progress("checking the window").work(threads));
    std::atomic<std::size_t> cut_short = 0;

    const std::size_t count = list.queries.size();
    std::vector<double> costs(count);
    std::vector<Query> chunk(std::min(kChunk, count), model);
    std::vector<NamedRoute> answers(chunk.size());
    ChunkEnds starts(SnapUse::start, snap);
    ChunkEnds goals(SnapUse::place, snap_goal);
    Progress progress("routing");
    InOrder printer;
    for (std::size_t first = 0; first < count; first += kChunk) {
      chunk.resize(std::min(kChunk, count - first));
      for (std::size_t i = 0; i < chunk.size() && !headings.empty(); ++i) face(chunk[i], first + i);
      for (ChunkEnds* side : {&starts, &goals}) {
        side->assign(std::span(ends).subspan(2 * first),
                     std::span(list.queries).subspan(first, chunk.size()), chunk, locator, finder,
                     map);
      }
      for (std::size_t i = 0; i < chunk.size(); ++i) {
        const std::size_t row = first + i;
        if (!start_times.empty()) chunk[i].start_time = start_times[row];
        if (more.names)
          answers[i] = {{}, list.names[row].from, list.names[row].to, list.names[row].name};
        answers[i].from_moved = starts.fill(i, chunk[i].starts);
        answers[i].to_moved = goals.fill(i, chunk[i].goals);
      }
      const auto each = [&](std::size_t i, Route& route) noexcept {
        try {
          if (route.status == Status::out_of_memory) throw std::bad_alloc();
          route.cut_short =
              window.cuts_short(chunk[i], route, {}, {starts.is_cut(i), goals.is_cut(i), via_cut});
          if (route.cut_short) ++cut_short;
          std::string text;
          text.reserve(256 + (json ? 16 * route.path.size() : 0));
          costs[first + i] = route.cost;
          NamedRoute& named = answers[i];
          named.route = std::move(route);
          json ? append_json(text, named, map) : append_csv(text, list, first + i, named, more);
          printer.put(first + i, text);
          if (!files.any()) named.route = {};
        } catch (...) {
          printer.fail(std::current_exception());
        }
      };
      const auto share = [&](std::size_t done) { return static_cast<double>(done) / count; };
      Work work = progress.work(threads, share(first), share(first + chunk.size()));
      if (device_of(stdout).terminal) work.progress = nullptr;  // The answers are the progress.
      require_answer(finder.for_each_route(chunk, each, work));
      printer.rethrow();
      for (std::size_t i = 0; files.any() && i < chunk.size(); ++i) {
        routes.add(with_labels(std::exchange(answers[i], {}), list, first + i), map);
      }
    }
    report_warning(cut_short_warning(cut_short, count));
    return costs;
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    time_flags.check();
    files.choose_formats();
    Map map = map_flags.load(markers_of(goal_flags), coords_flag.given());
    rule_flags.apply(map, goal_flags.smooths());
    const Locator locator = coords_flag.locator(map);
    auto [model, via_cut] = goal_flags.query(map, locator);
    model.algorithm = algorithm;
    time_flags.apply(model, map, locator);
    warn_if_waypoints_are_unseen(model, json || files.any());
    const auto [list, ends] = read_queries(map, locator, model);
    map.files.push_back(file);
    Pathfinder finder = index_flag.pathfinder(map, algorithm);
    AnswerFiles outputs(files, map);
    const std::vector<double> costs =
        answer(finder, map, locator, std::move(model), via_cut, list, ends);
    outputs.write(threads);
    routes.warn_of_missing();
    if (std::ranges::count(costs, kInfinity) > 0) report_warning(io::no_stairs_warning(map));
    return check ? check_costs(name_of_input(file), list, costs) : kSuccess;
  }
};

}  // namespace

void add_batch(const Flags& parent) {
  add_command<BatchCommand>(parent,
                            {"batch",
                             "Find many routes, on every core",
                             {"# Answer each row of a table",
                              "wayfield batch costs.csv queries.csv --as costs > answers.csv",
                              "# Check the costs of a Moving AI scenario",
                              "wayfield batch arena.map arena.map.scen --check"}});
}

}  // namespace wayfield::cli
