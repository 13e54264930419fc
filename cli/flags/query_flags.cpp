#include "flags/query_flags.hpp"

#include <algorithm>
#include <utility>

#include "flags/values.hpp"
#include "io/answers/route_layers.hpp"
#include "io/places/own_bank.hpp"
#include "io/text/encoding.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/explain.hpp"

namespace wayfield::cli {
namespace {

double heading_flag(const char* option, const std::string& text) {
  const double degrees = to_heading(text);
  if (const std::string warning = radians_warning(option, degrees); !warning.empty()) {
    report_warning(io::in_flags(warning));
  }
  return degrees;
}

}  // namespace

void GoalFlags::declare(const Flags& command) {
  const Flags ends = command.group("Starting and arriving");
  within_.declare(ends, "Stop at any open cell within R of a goal, or of a place to visit");
  ends.toggle("--in-sight", "With --within: stop only where the goal is in sight", query_.in_sight);
  ends.toggle("--closest", "If no goal can be reached, get as near to one as possible",
              query_.closest);
  snap_.declare(ends, "Move a blocked start to the nearest open cell within R, such as 1km");
  snap_goal_.declare(ends, "Move a blocked goal to the nearest open cell within R");
  declare_headings(ends, query_.start_heading, query_.goal_heading);

  const Flags way = command.group("On the way");
  via_.declare(way, "Pass this place. Repeat it to pass several in the order given");
  visit_.declare(way, "Pass all these places in the best order. The map's own goals are not used");
  way.toggle("--round-trip", "With --visit: end at the start", query_.round_trip);
  way.toggle("--smooth", "Add waypoints, joined by straight lines", query_.smooth);
  max_cost_.declare(command);
}

std::pair<Query, bool> GoalFlags::query(Map& map, const Locator& locator,
                                        const PlaceOptions& options,
                                        std::vector<Place>* visit) const {
  via_.require_single_cells(map);
  Query query = query_;
  if (within_.given()) query.within = within_.on(map);
  query.snap = snap_.on(map);
  query.max_cost = max_cost_.on(map);
  std::vector<Place> places = via_.places(map, locator, options);
  io::keep_to_own_banks(places, map);
  print_aside(moved_text(places, map));
  PlaceCells via = cells_and_zones(places);
  query.via = std::move(via.cells);
  if (query.via.size() > places.size()) query.via_zones = std::move(via.zones);
  bool cut = any_cut(places);

  places = visit_.places(map, locator, options);
  io::keep_to_own_banks(places, map);
  print_aside(moved_text(places, map));
  for (const Place& place : places) {
    if (place.is_point || place.cells.size() <= 1) continue;
    throw Error("--visit: " + io::quote(label_of(place)) +
                " has several cells, but a place to visit is one cell; give a point in it");
  }
  if (visit_.given() && places.empty()) throw Error("--visit: none of its places is on the map");
  query.visit = cells_of(places);
  cut = cut || any_cut(places);
  if (visit != nullptr) *visit = std::move(places);
  return {std::move(query), cut};
}

void Problem::prepare(Pathfinder& finder) {
  snap_places(starts, finder, map, snap, SnapUse::start);
  snap_places(goals, finder, map, snap_goal);
  cut.starts = any_cut(starts);
  cut.goals = any_cut(goals);
  query.starts = cells_and_zones(starts).cells;
  query.goals = cells_and_zones(goals).cells;
  if (const auto refusal = finder.refusal(query)) throw Error(*refusal);
}

std::pair<const Place*, const Place*> Problem::ends_of(const Route& route) const {
  const auto place = [&](const std::vector<Place>& places, std::size_t step) -> const Place* {
    if (places.size() <= 1) return places.empty() ? nullptr : places.data();
    return route ? &places[place_near(route.path[step], cells_and_zones(places), map.grid)]
                 : nullptr;
  };
  return {place(starts, 0), place(goals, route.steps())};
}

NamedRoute Problem::named(Route route) const {
  const auto [start, goal] = ends_of(route);
  NamedRoute named{std::move(route), start != nullptr ? start->name : "",
                   goal != nullptr ? goal->name : ""};
  const double from_moved = start != nullptr ? start->moved : 0;
  const double to_moved = goal != nullptr ? goal->moved : 0;
  if (snap > 0 || from_moved > 0) named.from_moved = from_moved;
  if (snap_goal > 0 || to_moved > 0) named.to_moved = to_moved;
  if (start != nullptr) named.from_feature = io::key_of(start->feature);
  if (goal != nullptr) named.to_feature = io::key_of(goal->feature);
  named.visit = visit;
  return named;
}

std::string Problem::reason_for(Status status) const {
  Query asked = query;
  asked.snap = snap;
  std::string reason =
      wayfield::why_no_route(status, asked, map,
                             {&locator, Progress("searching").work(), snap_goal > 0, visit,
                              anchors_of(starts), anchors_of(goals)});
  // A heading that came as a yaw is called what its user typed.
  const auto blame_yaw = [&](const std::vector<Place>& ends, std::string_view heading,
                             const char* yaw) {
    const std::size_t at = reason.find(heading);
    if (at != reason.npos && std::ranges::any_of(ends, &Place::has_yaw))
      reason.replace(at, heading.size(), yaw);
  };
  blame_yaw(starts, "`start_heading`", "the yaw of `starts`");
  blame_yaw(goals, "`goal_heading`", "the yaw of `goals`");
  return io::in_flags(reason);
}

std::string Problem::why_no_route(Status status) const {
  return "no route: " + reason_for(status) + "\n";
}

void Problem::check_window(const Pathfinder& finder, Route& route) const {
  route.cut_short = WindowCheck(finder, map)
                        .cuts_short(query, route, Progress("checking the window").work(), cut);
  report_warning(cut_short_warning(route));
}

void ProblemFlags::declare(const Flags& command) {
  const Flags flags = command.group(kPlacesHeading);
  from_.declare(
      flags,
      "The start (the map's own). Repeat it to start from the best of several. X,Y,YAW also gives "
      "a heading, in radians");
  to_.declare(flags, "The goal (the map's own). Repeat it to go to the nearest of several");
  coords_.declare(flags);
  declare_place_options(flags, options_);
  goals_.declare(command);
  map_.declare(command);
  rules_.declare(command);
}

Problem ProblemFlags::load() const {
  Map map = map_.load(markers_of(from_, to_, goals_), coords_.given());
  rules_.apply(map, goals_.smooths());
  const Locator locator = coords_.locator(map);
  std::vector<Place> visit;
  auto [query, via_cut] = goals_.query(map, locator, options_, &visit);
  const bool needs_goal = visit.empty() && !query.round_trip;
  const auto places_of = [&](const PlaceFlag& flag, const std::vector<Cell>& marked,
                             std::optional<double>& heading) {
    if (flag.given()) return flag.ends(map, locator, options_, heading, {}, goals_.smooths());
    std::vector<Place> places = places_at(marked, map);
    for (Place& place : places) place.heading = heading;
    return places;
  };
  std::vector<Place> starts = places_of(from_, map.starts, query.start_heading);
  std::vector<Place> goals =
      places_of(to_, needs_goal ? map.goals : std::vector<Cell>(), query.goal_heading);
  const std::string form = map.grid.is_volume() ? "X,Y,Z" : "X,Y";
  if (starts.empty() && goals.empty() && needs_goal) {
    throw Error(map_.name() + ": marks no start or goal. Name them with --from " + form +
                " and --to " + form);
  }
  if (starts.empty()) throw Error(map_.name() + ": marks no start. Name one with --from " + form);
  if (goals.empty() && needs_goal)
    throw Error(map_.name() + ": marks no goal. Name one with --to " + form);
  const double snap = std::exchange(query.snap, 0);
  const double snap_goal = goals_.snap_goal(map).value_or(0);
  if (goals.empty() && snap_goal > 0)
    throw Error("--snap-goal moves only a goal, and there is no --to");
  return {std::move(map), std::move(query), locator,          std::move(starts), std::move(goals),
          snap,           snap_goal,        {.via = via_cut}, std::move(visit)};
}

void warn_if_waypoints_are_unseen(const Query& query, bool json) {
  if (!query.smooth || json) return;
  report_warning("the table has no waypoints, so nothing comes of --smooth there. Add --json");
}

void declare_algorithm(const Flags& flags, Algorithm& target) {
  flags.group(kSearchHeading)
      .value("--algorithm", form_of(kNames<Algorithm>),
             "Which search to use. auto picks the fastest one that is exact, and ucs is another "
             "name for dijkstra",
             [&target](const std::string& text) {
               if (io::lower_case(text) == "dfs") {
                 throw Error("an exact search ('wayfield solve pacman' has dfs)");
               }
               target = to_choice<Algorithm>(io::lower_case(text) == "ucs" ? "dijkstra" : text);
             });
}

void declare_headings(const Flags& flags, std::optional<double>& start,
                      std::optional<double>& goal) {
  flags.value(
      "--start-heading", "H",
      "The way that the agent faces at the start: north, NE, or degrees anticlockwise from east",
      [&start](const std::string& text) { start = heading_flag("start_heading", text); });
  flags.value("--goal-heading", "H", "The direction of the last step, given in the same way",
              [&goal](const std::string& text) { goal = heading_flag("goal_heading", text); });
}

void declare_threads(const Flags& flags, unsigned& target) {
  flags.group(kSearchHeading)
      .value("--threads", "N", "The most threads to use (one for each core)",
             [&target](const std::string& text) { target = to_whole(text, 0, 1024); });
}

}  // namespace wayfield::cli
