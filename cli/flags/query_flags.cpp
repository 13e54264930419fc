#include "flags/query_flags.hpp"

#include <utility>

#include "flags/values.hpp"
#include "io/text/encoding.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {

void GoalFlags::declare(const Flags& command) {
  const Flags flags = command.group("Goals");
  flags.value("--within", "R", "Any open cell this near to a goal will do",
              [this](auto& text) { query_.within = to_amount(text); });
  flags.toggle("--in-sight", "With --within: only a cell that has the goal in sight will do",
               query_.in_sight);
  flags.toggle("--closest", "If no goal can be reached, get as near to one as can be",
               query_.closest);
  flags.value("--snap", "R", "Move a blocked start to the nearest open cell within R",
              [this](auto& text) { query_.snap = to_amount(text); });
  via_.declare(flags, "Pass this place; repeat it for several, in order");
  declare_max_cost(flags, query_.max_cost);
  flags.toggle("--smooth", "Add waypoints, joined by straight legs", query_.smooth);
}

Query GoalFlags::query(Map& map, const Locator& locator) const {
  via_.require_single_cells(map);
  Query query = query_;
  query.via = via_.cells(map, locator);
  return query;
}

void ProblemFlags::declare(const Flags& command) {
  const Flags flags = command.group(kPlacesHeading);
  from_.declare(flags, "The start; repeat it for any of several (the map's own)");
  to_.declare(flags, "The goal; repeat it for any of several (the map's own)");
  coords_.declare(flags);
  goals_.declare(command);
  map_.declare(command);
  rules_.declare(command);
}

Problem ProblemFlags::load() const {
  std::vector<std::string> markers;
  from_.add_markers(markers);
  to_.add_markers(markers);
  goals_.add_markers(markers);
  Map map = map_.load(markers, coords_.given());
  rules_.apply(map, goals_.smooths());
  const Locator locator = coords_.locator(map);
  Query query = goals_.query(map, locator);
  query.starts = from_.given() ? from_.cells(map, locator) : map.starts;
  query.goals = to_.given() ? to_.cells(map, locator) : map.goals;
  if (query.starts.empty() && query.goals.empty()) {
    throw Error(map_.name() + ": marks no start or goal. Name them with --from X,Y and --to X,Y");
  }
  if (query.starts.empty()) throw Error(map_.name() + ": marks no start. Name one with --from X,Y");
  if (query.goals.empty()) throw Error(map_.name() + ": marks no goal. Name one with --to X,Y");
  return {std::move(map), std::move(query), locator};
}

void warn_if_waypoints_are_unseen(const Query& query, bool json) {
  if (!query.smooth || json) return;
  report_warning("the table has no waypoints, so nothing comes of --smooth there. Add --json");
}

void declare_algorithm(const Flags& flags, Algorithm& target) {
  flags.value("--algorithm", form_of(kNames<Algorithm>),
              "auto is the fastest that is exact; ucs is dijkstra",
              [&target](const std::string& text) {
                target = to_choice<Algorithm>(io::lower_case(text) == "ucs" ? "dijkstra" : text);
              });
}

void declare_max_cost(const Flags& flags, double& target) {
  flags.value("--max-cost", "C", "Look no further than this cost",
              [&target](const std::string& text) { target = to_limit(text); });
}

void declare_threads(const Flags& flags, unsigned& target) {
  flags.value("--threads", "N", "The most threads to use (one for each core)",
              [&target](const std::string& text) { target = to_whole(text, 0, 1024); });
}

}  // namespace wayfield::cli
