#include "output/advice.hpp"

#include <algorithm>
#include <new>

#include "io/text/message.hpp"
#include "terminal/progress.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

/// Empty for an agent that fills one cell.
std::string body_flags(const Rules& rules) {
  if (rules.agent_size == 1) return rules.radius > 0 ? "--radius" : "";
  return rules.radius > 0 ? "--agent-size and --radius" : "--agent-size";
}

/// Of places where the agent cannot stand.
std::string what_blocks(std::span<const Cell> places, const Map& map) {
  const std::string body = body_flags(map.rules);
  const bool walled =
      std::ranges::all_of(places, [&](Cell cell) { return map.grid.blocked(cell); });
  return walled || body.empty() ? " is blocked" : " has too little room for " + body;
}

bool body_is_the_cause(Query query, const Map& map) {
  if (body_flags(map.rules).empty()) return false;
  Rules rules = map.rules;
  rules.agent_size = 1;
  rules.radius = 0;
  query.algorithm = Algorithm::automatic;
  query.max_cost = kInfinity;
  return static_cast<bool>(Pathfinder(map.grid, rules).route(query, Progress("searching").work()));
}

}  // namespace

std::string why_no_route(Status status, const Problem& problem, const Pathfinder& finder) {
  const Map& map = problem.map;
  const Query& query = problem.query;
  for (const Cell& via : query.via) {
    if (finder.can_stand(via)) continue;
    return "--via " + problem.coordinates.texts({&via, 1}, map)[0] + what_blocks({&via, 1}, map);
  }
  switch (status) {
    case Status::start_blocked:
      return io::concat("the start", what_blocks(query.starts, map),
                        query.snap > 0 ? ", and no cell near enough is free"
                                       : "; --snap R moves it to an open cell");
    case Status::goal_blocked:
      return io::concat("the goal", what_blocks(query.goals, map),
                        query.within ? ", and no cell near enough is free" : "",
                        query.closest  ? ""
                        : query.within ? "; --closest gets near it"
                                       : "; --closest or --within R gets near it");
    case Status::beyond_max_cost:
      return "none was found within --max-cost";
    case Status::unreachable:
      return io::concat(query.via.empty() ? "the goal"
                        : query.closest   ? "a --via"
                                          : "a --via or the goal",
                        " is unreachable",
                        body_is_the_cause(query, map)
                            ? ", as no way is wide enough for " + body_flags(map.rules)
                            : "",
                        query.closest || !query.via.empty() ? "" : "; --closest gets near it");
    default:
      return std::string(name(status));
  }
}

void require_answer(Status status) {
  if (status == Status::out_of_memory) throw std::bad_alloc();
  if (status == Status::invalid_query || status == Status::unsupported ||
      status == Status::cancelled || status == Status::stale) {
    throw Error(io::concat("the query cannot be answered under these rules (", name(status), ")"));
  }
}

}  // namespace wayfield::cli
