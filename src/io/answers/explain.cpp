#include "wayfield/explain.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "io/answers/causes.hpp"
#include "io/answers/time_advice.hpp"
#include "io/answers/vehicle_advice.hpp"
#include "io/answers/volume_advice.hpp"
#include "io/text/message.hpp"
#include "wayfield/names.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield {
namespace {

/// Puts into words why a query has no route.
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
    if (query_.busy != nullptr && status == Status::unsupported) return kTooManyTicks;
    if (query_.busy != nullptr && status <= Status::goal_blocked) return explain_in_time(status);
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
        const std::string reason = cause(query_);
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
      case Status::timed_out:
        return "none was found in time";
      case Status::out_of_memory:
        return "there is not enough memory";
      default:
        return std::string(name(status));
    }
  }

 private:
  /// The busy cells are to blame only if there is a route without them.
  [[nodiscard]] std::string explain_in_time(Status status) {
    const Query untimed = io::without_time(query_);
    const Route route = finder_.route(untimed, options_.work);
    return route ? io::time_advice(status, query_, route, finder_, locator(), options_.work)
                 : Explainer(untimed, map_, options_).explain(route.status);
  }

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
      return "the goal is unreachable" + cause(direct);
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
      return " is unreachable" + (unreached.size() <= 8 ? cause(there) : "");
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

  /// Of places where the agent cannot stand.
  [[nodiscard]] std::string what_blocks(std::span<const Cell> places) {
    std::string advice = io::why_no_footing(places, query_, finder_, map_, locator());
    if (!advice.empty()) return advice;
    const std::string body = io::body_rules(map_.rules);
    const bool walled = std::ranges::all_of(places, [&](Cell cell) {
      return map_.grid.cost_at(cell, map_.rules) == kInfinity ||
             std::ranges::count(query_.blocked, cell) > 0;
    });
    return walled || body.empty() ? " is blocked" : " has too little room for " + body;
  }

  /// Empty if no one thing is to blame.
  [[nodiscard]] std::string cause(const Query& query) {
    const std::string text = io::why_unreachable(query, finder_, map_, locator(), options_.work);
    return text.empty() ? "" : ", as " + text;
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
