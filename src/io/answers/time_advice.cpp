#include "io/answers/time_advice.hpp"

#include <algorithm>

#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// It gives up on a long period, since this only chooses the words of a message.
bool is_busy_for_good(const Reservations& busy, Cell cell) {
  constexpr Tick kLongestPeriod = 1 << 22;
  const Tick period = busy.period().value_or(1);
  if (period > kLongestPeriod) return false;
  for (Tick back = 0; back < period; ++back) {
    if (busy.is_free(cell, kMaxTick - back)) return false;
  }
  return true;
}

}  // namespace

Query without_time(Query query) {
  const Query plain;
  query.busy = nullptr;
  query.start_time = plain.start_time;
  query.wait_cost = plain.wait_cost;
  query.at_goal = plain.at_goal;
  return query;
}

std::string time_advice(Status status, const Query& query, const Route& untimed, Pathfinder& finder,
                        const Locator& locator, const Work& work) {
  const auto for_good = [&](Cell cell) { return is_busy_for_good(*query.busy, cell); };
  if (status == Status::start_blocked)
    return concat("the start is busy at tick ", query.start_time, "; give another `start_time`");
  if (status == Status::beyond_max_cost)
    return "none was found within `max_cost`, though there is one without the `busy` cells";
  if (!query.goals.empty() && !query.within && std::ranges::all_of(query.goals, for_good)) {
    return concat("the goal is busy for good",
                  query.at_goal != AtGoal::stay ? " by the time that the agent can be there" : "",
                  query.closest ? "" : "; `closest` or `within` gets near it");
  }
  if (query.at_goal != AtGoal::leave) {
    Query passing = query;
    passing.at_goal = AtGoal::leave;
    if (const Route route = finder.route(passing, work)) {
      return concat("the agent can be at the goal at tick ", query.start_time + Tick(route.steps()),
                    query.at_goal
                        ? ", but cannot stay there for good, as `at_goal` asks"
                        : ", but a reserved path is still to come there; set `at_goal` to leave");
    }
  }
  std::string text = "the `busy` cells close every way, however the agent waits";
  if (const auto shut = std::ranges::find_if(untimed.path, for_good); shut != untimed.path.end())
    text += concat("; ", locator.texts({&*shut, 1})[0], " is busy for good");
  return text;
}

}  // namespace wayfield::io
