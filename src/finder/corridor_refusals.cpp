// What corridors and networks refuse, beyond what a route or a field would.

#include "base/fail.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {
namespace {

std::optional<Refusal> refuse_slack(Slack slack) {
  if (!(slack.cost >= 0)) {
    return Refusal{Status::invalid_query,
                   "`slack` is " + text(slack.cost) + ", but must be 0 or more"};
  }
  if (slack.percent >= 0 && slack.percent <= kMaxAmount) return std::nullopt;
  return Refusal{Status::invalid_query,
                 "`slack` is " + text(slack.percent) + "%, but must be from 0% to 1e50%"};
}

}  // namespace

std::optional<Refusal> refuse_corridor(Model& model, const Query& query, Slack slack) {
  if (auto refusal = refuse_for_vehicle(model.rules(), "a corridor")) return refusal;
  if (query.busy != nullptr) {
    return Refusal{
        Status::unsupported,
        "a corridor has no ticks, so it cannot heed `busy`; leave that out, or ask for a route"};
  }
  if (auto refusal = refuse_query(model, query)) return refusal;
  if (!query.visit.empty()) {
    return Refusal{Status::unsupported,
                   "a corridor cannot weigh every order of the places to `visit`; find their order "
                   "by a route, and give them as `via`"};
  }
  if (!query.via_zones.empty()) {
    return Refusal{Status::unsupported,
                   "a corridor cannot pass a `via` of several cells; give one of its cells"};
  }
  return refuse_slack(slack);
}

std::optional<Refusal> refuse_network(Model& model, const NetworkQuery& query) {
  if (auto refusal = refuse_for_vehicle(model.rules(), "a network")) return refusal;
  const FieldQuery parts{.places = query.places,
                         .max_cost = query.max_cost,
                         .blocked = query.blocked,
                         .step_rule = query.step_rule,
                         .offsets = query.offsets,
                         .zones = query.zones};
  if (auto refusal = refuse_field(model, parts)) return refusal;
  return refuse_slack(query.slack.value_or(Slack{}));
}

}  // namespace wayfield::detail
