#include "wayfield/explain.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "io/answers/floors.hpp"
#include "io/answers/vehicle_advice.hpp"
#include "io/answers/volume_advice.hpp"
#include "io/text/message.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/names.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield {
namespace {

/// Empty for an agent that fills one cell.
std::string body_rules(const Rules& rules) {
  if (!rules.footprint.empty()) return "`footprint`";
  if (rules.agent_size == 1) return rules.radius > 0 ? "`radius`" : "";
  return rules.radius > 0 ? "`agent_size` and `radius`" : "`agent_size`";
}

/// Finds what stands in a query's way, by taking one thing at a time out of it.
class Explainer {
 public:
  Explainer(const Query& query, MapView map, const ExplainOptions& options)
      : query_(query),
        map_(map),
        options_(options),
        finder_(Pathfinder::unprepared(map.grid, map.rules)) {}

  [[nodiscard]] std::string explain(Status status) {
    if (const auto refusal = finder_.refusal(query_)) return *refusal;
    if (const Cell* via = blocked_via()) return "`via` " + text_of(*via) + what_blocks({via, 1});
    if (!query_.visit.empty() &&
        (status == Status::unreachable || status == Status::beyond_max_cost ||
         status == Status::unsupported)) {
      return explain_visits();
    }
    if (auto advice = io::vehicle_advice(status, query_, finder_, map_, options_);
        !advice.empty()) {
      return advice;
    }
    switch (status) {
      case Status::start_blocked:
        return io::concat("the start", what_blocks(query_.starts),
                          query_.snap > 0 ? ", and no cell near enough is free"
                                          : "; `snap` moves it to an open cell");
      case Status::goal_blocked:
        if (query_.in_sight) return "no free cell near enough has the goal in sight";
        if ((query_.snap > 0 || options_.goals_snapped) && !query_.within && !query_.closest) {
          return "the goal" + what_blocks(query_.goals) +
                 (options_.goals_snapped ? ", and no cell near enough is free"
                                         : "; `snap` moves only a start, and `snap_goal` a goal");
        }
        return io::concat("the goal", what_blocks(query_.goals),
                          query_.within ? ", and no cell near enough is free" : "",
                          query_.closest  ? ""
                          : query_.within ? "; `closest` gets near it"
                                          : "; `closest` or `within` gets near it");
      case Status::beyond_max_cost:
        return "none was found within `max_cost`";
      case Status::unreachable: {
        const std::string reason = cause();
        const bool has_way_out = reason.find(';') != std::string::npos;
        return io::concat(
            query_.via.empty() ? "the goal"
            : query_.closest   ? "a `via`"
                               : "a `via` or the goal",
            " is unreachable", reason,
            query_.closest || !query_.via.empty() || has_way_out ? "" : "; `closest` gets near it");
      }
      case Status::invalid_query:
        return "the `step_rule` gave a price that is below its least, or is not a number";
      case Status::stale:
        return "the grid was edited during the search";
      case Status::cancelled:
        return "the search was cancelled";
      case Status::out_of_memory:
      case Status::timed_out:
        return "there is not enough memory";
      default:
        return std::string(name(status));
    }
  }

 private:
  [[nodiscard]] std::string explain_visits() {
    const Route tour = finder_.route(query_, options_.work);
    if (tour.status == Status::unsupported && query_.within) {
      return "no route passes the nearest cell of each place to `visit`, and there are too many "
             "cells `within` reach to try them all; give a shorter distance, or fewer places";
    }
    if (tour.status == Status::unsupported) {
      return "the best order that was found breaks the rules on turns, and there are too many "
             "places to `visit` to try every order; give fewer, or pass them in your own order by "
             "`via`";
    }
    if (tour.status > Status::beyond_max_cost) return explain(tour.status);
    if (!tour.unreached.empty()) return explain_unreached(tour.unreached);
    if (tour.status == Status::beyond_max_cost) {
      return tour.exact ? "no order of the places to `visit` is within `max_cost`"
                        : "no order of the places to `visit` was found within `max_cost`, though "
                          "one may exist";
    }
    Query direct = query_;
    direct.visit.clear();
    if (!direct.goals.empty() && !finder_.route(direct, options_.work)) {
      return "the goal is unreachable" + Explainer(direct, map_, options_).cause();
    }
    return "no one route passes all the places to `visit` on its way to the end";
  }

  /// Names the places in groups, by what keeps each from the route.
  [[nodiscard]] std::string explain_unreached(std::span<const std::size_t> unreached) {
    Query there{.starts = query_.starts,
                .within = query_.within,
                .snap = query_.snap,
                .blocked = query_.blocked,
                .step_rule = query_.step_rule,
                .in_sight = query_.in_sight,
                .start_offsets = query_.start_offsets,
                .start_heading = query_.start_heading};
    const bool limited = query_.max_cost < kInfinity;
    std::map<std::string, std::vector<std::string>> groups;
    // Finding a cause takes several searches, so only a few places get one.
    const auto cut_off = [&] {
      return " is unreachable" +
             (unreached.size() <= 8 ? Explainer(there, map_, options_).cause() : "");
    };
    std::string way_out;
    for (const std::size_t position : unreached) {
      there.goals = {query_.visit[position]};
      const Status status = finder_.route(there, options_.work).status;
      if (status == Status::goal_blocked) {
        way_out = query_.within ? "; no cell near enough will do, so give a greater `within`"
                                : "; `within` lets the route pass near a place instead";
      }
      const std::string reason =
          status == Status::goal_blocked  ? what_blocks(there.goals)
          : status == Status::unreachable ? cut_off()
          : limited              ? " is on no route within `max_cost` that passes the others"
          : query_.round_trip    ? " is on no round trip that passes the others"
          : query_.goals.empty() ? " is on no route that passes the others"
                                 : " is on no route to the goal that passes the others";
      const bool named = position < options_.visit.size() && !options_.visit[position].name.empty();
      groups[reason].push_back((named ? io::quote(options_.visit[position].name) + " at " : "") +
                               text_of(there.goals[0]));
    }
    std::string text;
    for (const auto& [reason, places] : groups) {
      text += io::concat(text.empty() ? "" : "; ", places.size() > 1 ? "each of " : "", "`visit` ",
                         io::list(places), reason);
    }
    return text + way_out;
  }

  /// A cell of a `via` that is wholly blocked, or null.
  [[nodiscard]] const Cell* blocked_via() const {
    const auto zone = [&](std::size_t i) {
      return query_.via_zones.empty() ? i : query_.via_zones[i];
    };
    std::vector<bool> open(query_.via.size());
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (finder_.can_stand(query_.via[i])) open[zone(i)] = true;
    }
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (!open[zone(i)]) return &query_.via[i];
    }
    return nullptr;
  }

  [[nodiscard]] std::string text_of(Cell cell) const { return locator().texts({&cell, 1})[0]; }
  [[nodiscard]] Locator locator() const {
    return options_.locator != nullptr ? *options_.locator : Locator({map_.grid, map_.rules});
  }

  [[nodiscard]] std::string ends_text(Cell from, Cell to) const {
    return "from " + text_of(from) + " to " + text_of(to);
  }

  /// Of places where the agent cannot stand.
  [[nodiscard]] std::string what_blocks(std::span<const Cell> places) {
    std::string advice = io::why_no_footing(places, query_, finder_, map_, locator());
    if (!advice.empty()) return advice;
    const std::string body = body_rules(map_.rules);
    const bool walled = std::ranges::all_of(places, [&](Cell cell) {
      return map_.grid.cost_at(cell, map_.rules) == kInfinity ||
             std::ranges::count(query_.blocked, cell) > 0;
    });
    return walled || body.empty() ? " is blocked" : " has too little room for " + body;
  }

  [[nodiscard]] Route route_on(const Grid& grid, const Rules& rules) const {
    return route_on(grid, rules, query_);
  }
  [[nodiscard]] Route route_on(const Grid& grid, const Rules& rules, Query query) const {
    query.algorithm = Algorithm::automatic;
    query.max_cost = kInfinity;
    query.smooth = false;
    return Pathfinder::unprepared(grid, rules).route(query, options_.work);
  }

  /// Empty if no one thing is to blame.
  [[nodiscard]] std::string cause() {
    const std::string plain = io::what_parts_them(query_, map_, locator());
    if (!plain.empty()) return ", as " + plain;
    constexpr std::array kSuspects{&Explainer::turns,        &Explainer::body,
                                   &Explainer::roofs,        &Explainer::one_way_link,
                                   &Explainer::blocked_link, &Explainer::one_way_cells,
                                   &Explainer::fences,       &Explainer::slopes};
    // A vehicle's own advice has cleared its turns and its body.
    for (const auto suspect : std::span(kSuspects).subspan(map_.rules.turn_radius ? 2 : 0)) {
      if (const std::string text = (this->*suspect)(); !text.empty()) return ", as " + text;
    }
    return "";
  }

  /// Names the limits on turns and runs that are to blame: all that cannot be put back.
  [[nodiscard]] std::string turns() {
    if (turn_rule_in(map_.rules, query_).empty()) return "";
    Rules rules = map_.rules;
    Query query = query_;
    rules.max_turn = 180;
    rules.min_run = 1;
    rules.max_run.reset();
    query.start_heading = query.goal_heading = std::nullopt;
    if (!route_on(map_.grid, rules, query)) return "";
    std::vector<std::string> names;
    const auto put_back = [&](auto& free, const auto& given, const char* name) {
      if (free == given) return;
      const auto lifted = std::exchange(free, given);
      if (route_on(map_.grid, rules, query)) return;
      free = lifted;
      names.emplace_back(name);
    };
    put_back(rules.max_turn, map_.rules.max_turn, "`max_turn`");
    put_back(rules.max_run, map_.rules.max_run, "`max_run`");
    put_back(rules.min_run, map_.rules.min_run, "`min_run`");
    put_back(query.start_heading, query_.start_heading, "`start_heading`");
    put_back(query.goal_heading, query_.goal_heading, "`goal_heading`");
    return names.empty() ? "" : "no way keeps to " + io::list(names, "and");
  }

  [[nodiscard]] std::string body() {
    const std::string rules = body_rules(map_.rules);
    Rules small = map_.rules;
    small.agent_size = 1;
    small.radius = 0;
    return !rules.empty() && route_on(map_.grid, small) ? "no way is wide enough for " + rules : "";
  }

  [[nodiscard]] std::string roofs() {
    Rules low = map_.rules;
    if (std::exchange(low.headroom, 1) <= 1 || !route_on(map_.grid, low)) return "";
    return "every way has too low a roof for `headroom`";
  }

  [[nodiscard]] std::string slopes() {
    Rules free = map_.rules;
    std::vector<std::string> limits;
    for (const auto& [limit, name] : {std::pair{&free.max_climb, "`max_climb`"},
                                      {&free.max_drop, "`max_drop`"},
                                      {&free.max_uphill, "`max_uphill`"},
                                      {&free.max_downhill, "`max_downhill`"}}) {
      if (std::exchange(*limit, kInfinity) < kInfinity) limits.emplace_back(name);
    }
    // A walker must have some limit.
    if (free.headroom) free.max_climb = kMaxAmount;
    // A table bars the grades beyond its ends.
    if (!std::exchange(free.walk_table, {}).empty()) limits.emplace_back("the table of `walk`");
    if (limits.empty() || !io::has_relief(map_) || !route_on(map_.grid, free)) return "";
    return "every way is too steep for " + io::list(limits, "or");
  }

  [[nodiscard]] std::string one_way_link() {
    const std::span<const Link> links = map_.grid.links();
    if (io::is_vast(map_.grid) || std::ranges::none_of(links, &Link::one_way)) return "";
    Grid both_ways = map_.grid.clone();
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (links[i].one_way) both_ways.set_link(i, {links[i].from, links[i].to, links[i].cost});
    }
    const Route route = route_on(both_ways, map_.rules);
    for (const auto& [step, number] : route.links) {
      if (!links[number].one_way || route.path[step] == links[number].from) continue;
      return "the link " + ends_text(links[number].from, links[number].to) + " is one-way";
    }
    return "";
  }

  [[nodiscard]] std::string blocked_link() {
    const std::span<const Link> links = map_.grid.links();
    const auto is_shut = [&](const Link& link) {
      return link.cost < kInfinity && (map_.grid.blocked(link.from) || map_.grid.blocked(link.to));
    };
    if (io::is_vast(map_.grid) || std::ranges::none_of(links, is_shut)) return "";
    Grid opened = map_.grid.clone();
    for (const Link& link : links) {
      if (!is_shut(link)) continue;
      for (const Cell end : {link.from, link.to}) opened.set_blocked(end, false);
    }
    for (const LinkTaken& taken : route_on(opened, map_.rules).links) {
      const Link& link = links[taken.link];
      if (is_shut(link)) return "the link " + ends_text(link.from, link.to) + " has a blocked end";
    }
    return "";
  }

  [[nodiscard]] std::string one_way_cells() {
    if (io::is_vast(map_.grid) || !map_.grid.has_one_way_cells()) return "";
    Grid plain = map_.grid.clone();
    plain.set_one_way({0, 0, plain.width(), plain.rows()}, OneWay::none);
    return if_route_on(plain, "every way goes against a one-way cell");
  }

  [[nodiscard]] std::string fences() {
    if (io::is_vast(map_.grid) || !map_.grid.has_fences()) return "";
    Grid plain = map_.grid.clone();
    for (const Fence& fence : map_.grid.fences()) plain.remove_fence(fence);
    const bool has_barriers = map_.burnt_walls != nullptr && !map_.burnt_walls->sides.empty();
    return if_route_on(plain, has_barriers ? "every way crosses a fence or a barrier"
                                           : "every way crosses a fence");
  }

  /// The reason, with the step by which that route leaves the cells that can really be reached.
  [[nodiscard]] std::string if_route_on(const Grid& grid, const std::string& reason) {
    const Route route = route_on(grid, map_.rules);
    if (!route) return "";
    if (map_.rules.turn_radius) return reason;
    const Field reached = finder_.field_from({.places = {route.path[0]},
                                              .blocked = query_.blocked,
                                              .directions = false,
                                              .step_rule = query_.step_rule},
                                             options_.work);
    const auto beyond =
        std::ranges::find(route.path, kInfinity, [&](Cell at) { return reached.cost(at); });
    if (beyond == route.path.begin() || beyond == route.path.end()) return reason;
    return reason + ", such as " + ends_text(beyond[-1], *beyond);
  }

  const Query& query_;
  MapView map_;
  const ExplainOptions& options_;
  Pathfinder finder_;
};

}  // namespace

std::string why_no_route(Status status, const Query& query, MapView map,
                         const ExplainOptions& options) {
  if (status == Status::found || status == Status::closest) return "";
  return Explainer(query, map, options).explain(status);
}

}  // namespace wayfield
