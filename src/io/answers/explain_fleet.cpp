#include <algorithm>
#include <set>
#include <utility>

#include "io/answers/volume_advice.hpp"
#include "io/text/message.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield {
namespace {

/// Puts into words why a fleet has no plan.
class FleetExplainer {
 public:
  FleetExplainer(const FleetPlan& plan, const FleetQuery& query, MapView map,
                 const Locator& locator)
      : stuck_(plan.stuck),
        query_(query),
        map_(map),
        locator_(locator),
        finder_(Pathfinder::unprepared(map.grid, map.rules)) {}

  [[nodiscard]] std::string explain(Status status) {
    if (status == Status::cancelled) return "the planning was cancelled before its first plan";
    if (status == Status::unreachable) return why_stuck();
    std::string text = stuck_.empty() ? "" : what_is_wrong(status);
    if (!text.empty()) return text;
    return finder_.fleet_refusal(query_).value_or(
        why_no_route(status, {.starts = {Cell{}}, .goals = {Cell{}}}, map_));
  }

  /// Why the first of the stuck agents has no route even alone. It is empty if it has one.
  [[nodiscard]] std::string why_cut_off() {
    const Query own = alone(stuck_[0]);
    const Route route = finder_.route(own);
    if (route) return "";
    std::string text = why_no_route(route.status, own, map_, {&locator_});
    // The ways out that one route has are not a fleet's.
    for (const char* advice : {"; `closest`", ", as `at_goal`"})
      text = text.substr(0, text.find(advice));
    return "even with no other agent in the way, " + text;
  }

 private:
  [[nodiscard]] std::string text_of(Cell cell) const { return locator_.texts({&cell, 1})[0]; }

  /// One agent's query, as if there were no others.
  [[nodiscard]] Query alone(std::size_t agent) const {
    Query own{.starts = {query_.starts[agent]}, .blocked = query_.blocked};
    for (std::size_t i = 0; i < query_.goals.size(); ++i) {
      if (query_.any_goal || (query_.goal_agents.empty() ? i : query_.goal_agents.at(i)) == agent)
        own.goals.push_back(query_.goals[i]);
    }
    if (query_.busy == nullptr) return own;
    own.busy = query_.busy;
    own.start_time = query_.start_time;
    own.at_goal = AtGoal::stay;
    return own;
  }

  /// Of a place where no agent can stand. It is empty for any other.
  [[nodiscard]] std::string what_blocks(const char* place, Cell cell) {
    const bool listed = std::ranges::count(query_.blocked, cell) > 0;
    if (!map_.grid.contains(cell) || (!listed && finder_.can_stand(cell))) return "";
    const std::string footing =
        listed ? "" : io::why_no_footing({&cell, 1}, {}, finder_, map_, locator_);
    return io::concat(place, text_of(cell),
                      listed            ? " is among the `blocked` cells"
                      : footing.empty() ? " is in a wall"
                                        : footing,
                      ". Give the agent an open cell");
  }

  /// What the first of the stuck agents should not have been asked. It is empty if that is unknown.
  [[nodiscard]] std::string what_is_wrong(Status status) {
    if (status == Status::unsupported) {
      return "even with no other agent in the way, it waits longer among the `busy` cells than a "
             "fleet can plan ahead, which is a million ticks at most and fewer on a large map. "
             "Give "
             "a later `start_time`, or find its route alone";
    }
    const Query first = alone(stuck_[0]);
    if (status == Status::start_blocked) {
      const std::string wall = what_blocks("the start ", first.starts[0]);
      if (!wall.empty() || query_.busy == nullptr) return wall;
      return io::concat("the start ", text_of(first.starts[0]), " is busy at tick ",
                        query_.start_time, ". Give another start, or another `start_time`");
    }
    for (const Cell goal : first.goals) {
      if (status != Status::goal_blocked) break;
      if (std::string wall = what_blocks("the goal ", goal); !wall.empty()) return wall;
    }
    if (status != Status::invalid_query || stuck_.size() < 2) return "";
    const Query second = alone(stuck_[1]);
    if (first.starts == second.starts)
      return "two agents have the start " + text_of(first.starts[0]) +
             ". Give each a cell of its own";
    if (first.goals.size() != 1 || first.goals != second.goals) return "";
    return "two agents have the goal " + text_of(first.goals[0]) +
           ", where only one can stay. Give each a cell of its own";
  }

  [[nodiscard]] std::string why_stuck() const {
    std::set<std::pair<int, int>> goals;
    for (const std::size_t agent : stuck_) {
      for (const Cell goal : alone(agent).goals) goals.emplace(goal.x, goal.y);
      if (query_.any_goal) break;  // The others have the same.
    }
    if (goals.size() < stuck_.size()) {
      return io::concat("these ", stuck_.size(), " agents have ",
                        io::count_of(goals.size(), "goal"),
                        " among them, and no two can end at one; give them more");
    }
    const bool has_sets = query_.any_goal || !query_.goal_agents.empty();
    return io::concat(
        stuck_.empty() ? "the" : "these", " agents cannot all get past one another",
        has_sets ? " to goals of their own" : "",
        query_.busy != nullptr ? " among the `busy` cells" : "",
        ", however long they take; give them room to pass, other goals, or fewer agents");
  }

  std::span<const std::size_t> stuck_;
  const FleetQuery& query_;
  MapView map_;
  const Locator& locator_;
  Pathfinder finder_;
};

/// "robots.csv, lines 2 and 5", or without a table "agents 0 and 3".
std::string agents_text(std::span<const std::size_t> agents, const AgentTable* table) {
  constexpr std::size_t kMostNamed = 4;  // More would bury the reason.
  std::vector<std::string> items;
  items.reserve(kMostNamed + 1);
  for (const std::size_t agent : agents.first(std::min(agents.size(), kMostNamed))) {
    const bool named = table != nullptr && !table->names.empty() && !table->names.at(agent).empty();
    items.push_back(io::concat(table != nullptr ? table->lines.at(agent) : agent,
                               named ? " (" + io::quote(table->names[agent]) + ")" : ""));
  }
  if (agents.size() > kMostNamed) items.push_back(io::concat(agents.size() - kMostNamed, " more"));
  return io::concat(table != nullptr ? table->file + ", line" : "agent",
                    items.size() == 1 ? " " : "s ", io::list(items));
}

std::string why_timed_out(const FleetPlan& plan, const FleetQuery& query) {
  // The search for a first plan outlasts a small work limit, so a little more would not help.
  const bool by_work = query.time_limit.value_or(0) == 0 || plan.seconds < *query.time_limit;
  return io::concat(
      "none was found ",
      by_work ? io::concat("in ", plan.work, " units of work") : "within the `time_limit`",
      ", though there may be one; give ", by_work ? "a `work_limit` above that" : "a greater one",
      ", another `seed`, or fewer agents");
}

}  // namespace

std::string why_no_plan(const FleetPlan& plan, const FleetQuery& query, MapView map,
                        const AgentTable* table, const Locator* locator) {
  if (plan) return "";
  if (plan.status == Status::timed_out) return why_timed_out(plan, query);
  const Locator cells({map.grid, map.rules});
  FleetExplainer explainer(plan, query, map, locator != nullptr ? *locator : cells);
  if (plan.status == Status::unreachable && !plan.stuck.empty()) {
    // The others may be cut off by something else.
    if (const std::string text = explainer.why_cut_off(); !text.empty()) {
      const std::size_t count = plan.stuck.size();
      return io::concat(agents_text(std::span(plan.stuck).first(1), table),
                        count > 1 ? io::concat(", the first of ", count, " that are stuck") : "",
                        ": ", text);
    }
  }
  const std::string reason = explainer.explain(plan.status);
  return plan.stuck.empty() ? reason : agents_text(plan.stuck, table) + ": " + reason;
}

}  // namespace wayfield
