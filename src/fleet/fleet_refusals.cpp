#include "fleet/fleet_refusals.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "base/fail.hpp"
#include "fleet/fleet_graph.hpp"
#include "model/timetable.hpp"

namespace wayfield::detail::fleet {
namespace {

std::string agent_named(std::size_t agent) { return "agent " + std::to_string(agent); }

std::string outside_of(const Lattice& lattice) {
  return " is outside the grid, whose cells run from " + lattice.name_of({}) + " to " +
         lattice.name_of({lattice.shape.width - 1, lattice.shape.height - 1});
}

/// For a query with sets of goals.
std::optional<std::string> refuse_goal_amounts(const FleetQuery& query) {
  const std::string agents = std::to_string(query.starts.size());
  const std::string goals = std::to_string(query.goals.size());
  if (query.any_goal) {
    if (!query.goal_agents.empty()) {
      return "`any_goal` lets every agent end at every goal, but `goal_agents` gives each its own; "
             "leave one out";
    }
    if (query.goals.size() >= query.starts.size()) return std::nullopt;
    return "with `any_goal` no two agents end at one goal, but the number of agents is " + agents +
           " and that of goals is " + goals + "; give more goals";
  }
  if (query.goal_agents.size() != query.goals.size()) {
    return "the number of `goal_agents` is " + std::to_string(query.goal_agents.size()) +
           ", but must be that of the `goals`, which is " + goals;
  }
  std::vector<bool> served(query.starts.size());
  for (const std::uint32_t agent : query.goal_agents) {
    if (agent >= served.size()) {
      return "`goal_agents` names " + agent_named(agent) +
             ", but agents are counted from 0 and their number is " + agents;
    }
    served[agent] = true;
  }
  const auto idle = std::find(served.begin(), served.end(), false);
  if (idle == served.end()) return std::nullopt;
  return agent_named(std::size_t(idle - served.begin())) +
         " has no goal; give it one, which may be its start";
}

std::optional<std::string> refuse_fleet_amounts(const FleetQuery& query) {
  const auto one_each = [&](const char* name, std::size_t count) {
    return "the number of " + quoted(name) + " is " + std::to_string(count) +
           ", but must be that of the `starts`, which is " + std::to_string(query.starts.size());
  };
  if (!query.previous.empty() && query.previous.size() != query.starts.size()) {
    return one_each("previous", query.previous.size()) + "; give a new agent an empty path";
  }
  if (query.any_goal || !query.goal_agents.empty()) {
    if (auto reason = refuse_goal_amounts(query)) return reason;
  } else if (query.goals.size() != query.starts.size()) {
    return one_each("goals", query.goals.size());
  }
  if (query.time_limit && !(*query.time_limit >= 0)) {
    return "`time_limit` is " + text(*query.time_limit) + ", but must be 0 or more";
  }
  if (auto reason = refuse_tick("start_time", query.start_time)) return reason;
  if (query.start_time != 0 && query.busy == nullptr) {
    return "`start_time` is a tick of the `busy` cells, but there are none; leave it out";
  }
  return std::nullopt;
}

/// For one cell of each agent. `end` is "start" or "goal".
std::optional<FleetRefusal> refuse_agent_ends(const Lattice& lattice, const Obstacles& obstacles,
                                              std::span<const Cell> cells, const std::string& end,
                                              Status when_blocked) {
  std::unordered_map<std::size_t, std::size_t> owners;
  owners.reserve(cells.size());
  for (std::size_t agent = 0; agent < cells.size(); ++agent) {
    const Cell cell = cells[agent];
    const auto refusal = [&](Status status, bool named, const std::string& fault) {
      const std::string place = named ? ", " + lattice.name_of(cell) + "," : "";
      return FleetRefusal{
          status, "the " + end + " of " + agent_named(agent) + place + fault, {agent}};
    };
    if (!lattice.shape.contains(cell)) {
      return refusal(Status::out_of_bounds, !lattice.volume, outside_of(lattice));
    }
    if (!obstacles.can_stand(cell)) {
      return refusal(when_blocked, true, " is blocked; move it to a cell where it can stand");
    }
    const std::size_t owner = owners.emplace(lattice.shape.id(cell), agent).first->second;
    if (owner == agent) continue;
    return FleetRefusal{Status::invalid_query,
                        "agents " + std::to_string(owner) + " and " + std::to_string(agent) +
                            " have the same " + end + ", " + lattice.name_of(cell) +
                            "; give each its own",
                        {owner, agent}};
  }
  return std::nullopt;
}

/// As for a route, a set may have blocked goals as long as it has an open one.
std::optional<FleetRefusal> refuse_goal_sets(const Lattice& lattice, const Obstacles& obstacles,
                                             const FleetQuery& query) {
  const auto refusal = [&](Status status, std::size_t set, const char* which,
                           const std::string& fault) {
    if (query.any_goal) return FleetRefusal{status, which + fault};
    return FleetRefusal{status, which + (" of " + agent_named(set)) + fault, {set}};
  };
  std::vector<bool> open(query.any_goal ? 1 : query.starts.size());
  for (std::size_t goal = 0; goal < query.goals.size(); ++goal) {
    const Cell cell = query.goals[goal];
    const std::size_t set = query.any_goal ? 0 : query.goal_agents[goal];
    if (!lattice.shape.contains(cell)) {
      const std::string place = lattice.volume ? "" : ", " + lattice.name_of(cell) + ",";
      return refusal(Status::out_of_bounds, set, "a goal", place + outside_of(lattice));
    }
    if (obstacles.can_stand(cell)) open[set] = true;
  }
  const auto shut = std::find(open.begin(), open.end(), false);
  if (shut == open.end() || query.starts.empty()) return std::nullopt;
  return refusal(Status::goal_blocked, std::size_t(shut - open.begin()), "every goal",
                 " is blocked; give one where an agent can stand");
}

std::optional<FleetRefusal> refuse_busy_starts(const Lattice& lattice, const FleetQuery& query) {
  for (std::size_t agent = 0; agent < query.starts.size(); ++agent) {
    if (query.busy->is_free(query.starts[agent], query.start_time)) continue;
    return FleetRefusal{Status::start_blocked,
                        "the start of " + agent_named(agent) + ", " +
                            lattice.name_of(query.starts[agent]) + ", is `busy` at tick " +
                            std::to_string(query.start_time) + "; move it, or change `start_time`",
                        {agent}};
  }
  return std::nullopt;
}

std::optional<FleetRefusal> refuse_fleet_size(Model& model, std::uint64_t agents) {
  if (agents * model.shape().cells() <= kMostTableEntries) return std::nullopt;
  const BitPlane& footing = model.footing();
  std::uint64_t open = 0;
  for (int y = 0; y < model.shape().height; ++y) {
    for (int word = 0; word < footing.row_words(); ++word) {
      open += std::popcount(footing.row(y)[word]);
    }
  }
  if (agents * open <= kMostTableEntries) return std::nullopt;
  return FleetRefusal{Status::unsupported,
                      "each agent needs a table of the " + std::to_string(open) +
                          " open cells, so there is room for " +
                          std::to_string(kMostTableEntries / open) + " agents, but there are " +
                          std::to_string(agents) + "; plan for fewer, or crop the map"};
}

}  // namespace

std::optional<Refusal> refuse_fleet_rules(Model& model) {
  const Rules& rules = model.given_rules();
  const auto refusal = [](const char* because, std::string_view rule, std::string_view fault) {
    return Refusal{Status::unsupported,
                   (std::string(because) + ", but " + quoted(rule)).append(fault)};
  };
  const char* const by_ticks = "a fleet goes by one step or wait in each tick";
  if (rules.turn_radius)
    return refusal(by_ticks, "turn_radius",
                   " makes a vehicle; give only a `radius` that covers it");
  if (model.any_angle()) return refusal(by_ticks, "moves", " is any; use 4 or 8");
  if (rules.moves == 16 || rules.moves == 32) {
    return refusal(by_ticks, "moves", " has knight's moves, which pass other cells; use 4 or 8");
  }
  if (const std::string_view rule = turn_rule_in(rules); !rule.empty()) {
    return refusal("the agents of a fleet turn freely", rule, " is about turns; leave it out");
  }

  const char* const one_cell = "each agent of a fleet takes one cell";
  const GridData& grid = model.grid();
  const double narrowest = std::min({grid.least_cell_size.x, grid.least_cell_size.y,
                                     model.flies() ? grid.cell_depth : kInfinity});
  if (rules.agent_size > 1) {
    return refusal(one_cell, "agent_size", " is larger; use a map whose cells each hold an agent");
  }
  if (2 * rules.radius > narrowest) {
    // An agent that follows another round a corner comes within 1 / sqrt(2) cells of it.
    return refusal(one_cell, "radius",
                   " is more than half of one. Cells of " + text(2 * rules.radius) +
                       " hold an agent, and cells of " + text(2.83 * rules.radius) +
                       " also keep agents apart at corners; load a ROS map or a GIS raster with "
                       "that `resolution`");
  }

  const char* const in_ticks = "a fleet's cost counts ticks";
  if (rules.walk != Walk::distance) {
    return refusal(in_ticks, "walk", " gives a time on foot; set it to distance");
  }
  const std::pair<bool, const char*> prices[] = {
      {rules.diagonal_cost.has_value(), "diagonal_cost"},
      {!rules.walk_table.empty(), "walk_table"},
      {keeps_away(rules), "keep_away"},
      {rules.climb_cost > 0, "climb_cost"},
  };
  for (const auto& [present, rule] : prices) {
    if (present) return refusal(in_ticks, rule, " puts a price on steps; leave it out");
  }
  if (auto bad = refuse_in_volume(model, std::nullopt, std::nullopt)) return bad;
  if (auto reason = FleetGraph::refusal(model)) return Refusal{Status::unsupported, *reason};
  return std::nullopt;
}

std::optional<std::string> refuse_fleet_cell(const Lattice& lattice, Cell cell, const char* what,
                                             std::size_t agent) {
  if (lattice.shape.contains(cell)) return std::nullopt;
  const std::string place = lattice.volume ? "" : ", " + text(cell) + ",";
  return what + (" of " + agent_named(agent)) + place + outside_of(lattice);
}

std::optional<FleetRefusal> refuse_fleet_starts(Model& model, std::span<const Cell> starts) {
  Obstacles none(model);
  none.assign({});
  return refuse_agent_ends(model.grid(), none, starts, "start", Status::start_blocked);
}

std::optional<FleetRefusal> refuse_fleet(Model& model, const FleetQuery& query) {
  if (auto bad = refuse_fleet_rules(model)) return FleetRefusal{bad->status, bad->reason};
  if (auto bad = refuse_fleet_amounts(query)) return FleetRefusal{Status::invalid_query, *bad};
  const Lattice& lattice = model.grid();
  for (const Cell cell : query.blocked) {
    if (lattice.shape.contains(cell)) continue;
    return FleetRefusal{Status::out_of_bounds, (lattice.volume ? "a place" : text(cell)) +
                                                   " in `blocked`" + outside_of(lattice)};
  }
  Obstacles obstacles(model);
  obstacles.assign(query.blocked);
  auto bad = refuse_agent_ends(lattice, obstacles, query.starts, "start", Status::start_blocked);
  if (!bad && query.busy != nullptr) bad = refuse_busy_starts(lattice, query);
  if (bad) return bad;
  bad = query.any_goal || !query.goal_agents.empty()
            ? refuse_goal_sets(lattice, obstacles, query)
            : refuse_agent_ends(lattice, obstacles, query.goals, "goal", Status::goal_blocked);
  return bad ? bad : refuse_fleet_size(model, query.starts.size());
}

}  // namespace wayfield::detail::fleet
