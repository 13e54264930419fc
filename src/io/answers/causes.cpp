#include "io/answers/causes.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "io/answers/floors.hpp"
#include "io/answers/volume_advice.hpp"
#include "io/text/message.hpp"
#include "wayfield/headings.hpp"

namespace wayfield::io {
namespace {

class Suspects {
 public:
  Suspects(const Query& query, Pathfinder& finder, MapView map, const Locator& locator,
           const Work& work)
      : query_(query), finder_(finder), map_(map), locator_(locator), work_(work) {}

  [[nodiscard]] std::string cause() {
    std::string plain = what_parts_them(query_, map_, locator_);
    if (!plain.empty()) return plain;
    constexpr std::array kSuspects{&Suspects::turns,        &Suspects::body,
                                   &Suspects::roofs,        &Suspects::one_way_link,
                                   &Suspects::blocked_link, &Suspects::one_way_cells,
                                   &Suspects::fences,       &Suspects::slopes};
    // A vehicle's own advice has cleared its turns and its body.
    for (const auto suspect : std::span(kSuspects).subspan(map_.rules.turn_radius ? 2 : 0)) {
      if (std::string text = (this->*suspect)(); !text.empty()) return text;
    }
    return "";
  }

 private:
  [[nodiscard]] std::string ends_text(Cell from, Cell to) const {
    const std::vector<std::string> texts = locator_.texts(std::array{from, to});
    return "from " + texts[0] + " to " + texts[1];
  }

  [[nodiscard]] Route route_on(const Grid& grid, const Rules& rules) const {
    return route_on(grid, rules, query_);
  }
  [[nodiscard]] Route route_on(const Grid& grid, const Rules& rules, Query query) const {
    query.algorithm = Algorithm::automatic;
    query.max_cost = kInfinity;
    query.smooth = false;
    return Pathfinder::unprepared(grid, rules).route(query, work_);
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
    return names.empty() ? "" : "no way keeps to " + list(names, "and");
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
    if (limits.empty() || !has_relief(map_) || !route_on(map_.grid, free)) return "";
    return "every way is too steep for " + list(limits, "or");
  }

  [[nodiscard]] std::string one_way_link() {
    const std::span<const Link> links = map_.grid.links();
    if (is_vast(map_.grid) || std::ranges::none_of(links, &Link::one_way)) return "";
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
    if (is_vast(map_.grid) || std::ranges::none_of(links, is_shut)) return "";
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
    if (is_vast(map_.grid) || !map_.grid.has_one_way_cells()) return "";
    Grid plain = map_.grid.clone();
    plain.set_one_way({0, 0, plain.width(), plain.rows()}, OneWay::none);
    return if_route_on(plain, "every way goes against a one-way cell");
  }

  [[nodiscard]] std::string fences() {
    if (is_vast(map_.grid) || !map_.grid.has_fences()) return "";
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
                                             work_);
    const auto beyond =
        std::ranges::find(route.path, kInfinity, [&](Cell at) { return reached.cost(at); });
    if (beyond == route.path.begin() || beyond == route.path.end()) return reason;
    return reason + ", such as " + ends_text(beyond[-1], *beyond);
  }

  const Query& query_;
  Pathfinder& finder_;
  MapView map_;
  const Locator& locator_;
  const Work& work_;
};

}  // namespace

std::string body_rules(const Rules& rules) {
  if (!rules.footprint.empty()) return "`footprint`";
  if (rules.agent_size == 1) return rules.radius > 0 ? "`radius`" : "";
  return rules.radius > 0 ? "`agent_size` and `radius`" : "`agent_size`";
}

std::string why_unreachable(const Query& query, Pathfinder& finder, MapView map,
                            const Locator& locator, const Work& work) {
  return Suspects(query, finder, map, locator, work).cause();
}

}  // namespace wayfield::io
