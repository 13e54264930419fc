#include "wayfield/explain.hpp"

#include <algorithm>
#include <span>

#include "io/text/message.hpp"
#include "wayfield/names.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield {
namespace {

/// Empty for an agent that fills one cell.
std::string body_rules(const Rules& rules) {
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
    for (const Cell& via : query_.via) {
      if (!finder_.can_stand(via)) return "`via` " + text_of(via) + what_blocks({&via, 1});
    }
    switch (status) {
      case Status::start_blocked:
        return io::concat("the start", what_blocks(query_.starts),
                          query_.snap > 0 ? ", and no cell near enough is free"
                                          : "; `snap` moves it to an open cell");
      case Status::goal_blocked:
        return io::concat("the goal", what_blocks(query_.goals),
                          query_.within ? ", and no cell near enough is free" : "",
                          query_.closest  ? ""
                          : query_.within ? "; `closest` gets near it"
                                          : "; `closest` or `within` gets near it");
      case Status::beyond_max_cost:
        return "none was found within `max_cost`";
      case Status::unreachable:
        return io::concat(query_.via.empty() ? "the goal"
                          : query_.closest   ? "a `via`"
                                             : "a `via` or the goal",
                          " is unreachable", cause(),
                          query_.closest || !query_.via.empty() ? "" : "; `closest` gets near it");
      case Status::invalid_query:
        return "the `step_rule` gave a price that is below its least, or is not a number";
      case Status::stale:
        return "the grid was edited during the search";
      case Status::cancelled:
        return "the search was cancelled";
      case Status::out_of_memory:
        return "there is not enough memory";
      default:
        return std::string(name(status));
    }
  }

 private:
  [[nodiscard]] std::string text_of(Cell cell) const {
    if (options_.locator == nullptr) return io::concat(cell.x, ",", cell.y);
    return options_.locator->texts({&cell, 1})[0];
  }

  /// Of places where the agent cannot stand.
  [[nodiscard]] std::string what_blocks(std::span<const Cell> places) const {
    const std::string body = body_rules(map_.rules);
    const bool walled = std::ranges::all_of(places, [&](Cell cell) {
      return map_.grid.cost_at(cell, map_.rules) == kInfinity ||
             std::ranges::count(query_.blocked, cell) > 0;
    });
    return walled || body.empty() ? " is blocked" : " has too little room for " + body;
  }

  [[nodiscard]] Route route_on(const Grid& grid, const Rules& rules) const {
    Query query = query_;
    query.algorithm = Algorithm::automatic;
    query.max_cost = kInfinity;
    query.smooth = false;
    return Pathfinder::unprepared(grid, rules).route(query, options_.work);
  }

  [[nodiscard]] std::string cause() {
    if (const std::string body = body_rules(map_.rules); !body.empty()) {
      Rules small = map_.rules;
      small.agent_size = 1;
      small.radius = 0;
      if (route_on(map_.grid, small)) return ", as no way is wide enough for " + body;
    }
    return "";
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
