// A corridor: one search, or the union of one for each leg.

#include "finder/corridor_search.hpp"
#include "finder/finder.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {
namespace {

/// Whether the first search can yield the route as well. Where there are ties to break, turns or
/// legs, only a search of its own knows which route is wanted.
bool traces_its_route(Model& model, const Query& query) {
  return (features_with(model, query) & (kTies | kTurns | kLegs)) == 0 &&
         query.algorithm == Algorithm::automatic && !query.smooth && !query.closest &&
         query.via.empty();
}

/// After a search in that workspace has reached the cell.
std::vector<Arrival> states_at(const Workspace& space, Cell cell) {
  return arrivals_at(*space.relay.finisher().states(), cell);
}

/// One leg of a query's route as a query of its own. The last ends where a `closest` route does.
Query leg_of(const Query& query, const Route& route, std::size_t leg) {
  Query one{.blocked = query.blocked, .step_rule = query.step_rule};
  const bool last = leg == query.via.size();
  one.start_heading = query.start_heading;
  one.goal_heading = query.goal_heading;
  if (last && route.status == Status::found) {
    one.goals = query.goals;
    one.goal_offsets = query.goal_offsets;
    one.within = query.within;
    one.in_sight = query.in_sight;
    one.closest = query.closest;  // It decides when a large body has arrived.
  } else {
    one.goals = {last ? route.path.back() : query.via[leg]};
  }
  if (leg == 0) {
    one.starts = query.starts;
    one.start_offsets = query.start_offsets;
    one.snap = query.snap;
  } else {
    one.starts = {query.via[leg - 1]};
  }
  return one;
}

}  // namespace

Corridor Finder::corridor(const Query& query, const Slack& slack, const Work& work) {
  if (const auto refusal = refuse_corridor(model(), query, slack)) {
    return {refusal->status, {refusal->status}};
  }
  if (!partner_) partner_ = sibling();
  CorridorSearch search(space, partner_->space, query, slack);
  if (traces_its_route(model(), query)) return search.run({}, work);
  Route cheapest = route(query, part_of(work, 0, 0.3));
  const Status status = cheapest.status;
  if (!cheapest) return {.status = status, .route = cheapest, .exact = cheapest.exact};
  if (query.via.empty() && status == Status::found) {
    return search.run(std::move(cheapest), part_of(work, 0.3, 1));
  }

  // A route by way of a cell strays on just one of its legs, which may use up all the slack.
  const double limit = corridor_limit(query, slack, cheapest.cost);
  CorridorUnion legs(model(), cheapest.cost);
  const bool turns = (features_with(model(), query) & kTurns) != 0;
  std::vector<Handover> handovers(query.via.size() + 1);
  for (std::size_t leg = query.via.size(); turns && leg > 0; --leg) {
    const Query one = leg_of(query, cheapest, leg);
    const Status end = CorridorSearch(space, partner_->space, one, {}, handovers[leg])
                           .search_to_goals(limit, part_of(work, 0.3, 0.3));
    if (end != Status::found) return {end, {end}};
    handovers[leg - 1].after = states_at(partner_->space, query.via[leg - 1]);
  }
  const double share = 0.7 / double(query.via.size() + 1);
  for (std::size_t leg = 0; leg <= query.via.size(); ++leg) {
    const Query one = leg_of(query, cheapest, leg);
    const Slack spare{limit - cheapest.cost};
    const Work some = part_of(work, 0.3 + share * double(leg), 0.3 + share * double(leg + 1));
    if (turns && leg > 0) handovers[leg].before = states_at(space, query.via[leg - 1]);
    const Corridor part =
        turns
            ? CorridorSearch(space, partner_->space, one, spare, handovers[leg]).run(cheapest, some)
            : corridor(one, spare, some);
    if (!part) return {part.status, {part.status}};
    legs.add(part);
  }
  Corridor whole{.status = status, .route = std::move(cheapest), .limit = limit};
  legs.finish(whole.costs, whole.covered);
  whole.exact = whole.route.exact && whole.costs.exact();
  return whole;
}

}  // namespace wayfield::detail
