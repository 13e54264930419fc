// What a query with `busy` refuses, and what one without it does.

#include "base/fail.hpp"
#include "finder/refusals.hpp"
#include "model/timetable.hpp"

namespace wayfield::detail {
namespace {

std::optional<std::string> refuse_ticks_and_waits(const Query& query) {
  if (auto reason = refuse_tick("start_time", query.start_time)) return reason;
  if (!(query.wait_cost >= 0 && query.wait_cost <= kMaxAmount)) {
    return "`wait_cost` is " + text(query.wait_cost) + ", but must be from 0 to 1e50";
  }
  if (query.at_goal > AtGoal::leave) return "`at_goal` must be stay or leave";
  if (query.busy != nullptr) return std::nullopt;
  // The table was most likely forgotten, and the route would walk through all that it holds.
  return std::string(query.start_time != 0 ? "`start_time`" : "`wait_cost`") +
         " is for a route among `busy` cells; give those too, or leave it out";
}

/// What keeps a query from taking one step at each tick, or from being searched over ticks.
const char* hindrance_to_time(const Model& model, const Query& query) {
  if (model.drives())
    return "a `turn_radius` makes a vehicle, which takes no steps; leave out one of the two";
  if (model.any_angle()) return "`moves` is any, which goes by straight legs; give 4, 8, 16 or 32";
  if (query.smooth)
    return "`smooth` makes straight legs, which have no ticks; leave out one of the two";
  if (query.algorithm == Algorithm::bfs || query.algorithm == Algorithm::jps) {
    return "bfs and jps cannot wait; use astar or auto as the `algorithm`";
  }
  if (!query.visit.empty() || query.round_trip) {
    return "the best order of the places to `visit` would change with the time; give them in order "
           "as `via`";
  }
  if (!query.via_zones.empty()) return "a `via` has several cells; give one of them";
  return nullptr;
}

}  // namespace

std::optional<Refusal> refuse_time(Model& model, const Query& query) {
  if (query.busy == nullptr && query.start_time == 0 && query.wait_cost == 1) return std::nullopt;
  if (!linked(kBusyCellsPart))
    return Refusal{Status::unsupported,
                   left_out("`busy` cells, with their `start_time` and `wait_cost`")};
  if (auto reason = refuse_ticks_and_waits(query))
    return Refusal{Status::invalid_query, std::move(*reason)};
  if (const char* but = hindrance_to_time(model, query)) {
    return Refusal{Status::unsupported,
                   std::string("`busy` needs a step or a wait at each tick, but ") + but};
  }
  // Until the last path has ended, each period must be searched anew.
  const Timetable& table = timetable_of(*query.busy);
  if (table.period() && table.horizon() - query.start_time > kMaxRouteTicks + 1) {
    return Refusal{Status::unsupported,
                   "`busy` has a `period`, and a reserved path that ends more than " +
                       std::to_string(kMaxRouteTicks) +
                       " ticks after the `start_time`; reserve that path when its time is nearer"};
  }
  return std::nullopt;
}

}  // namespace wayfield::detail
