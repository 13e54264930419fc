// What corridors and networks refuse, beyond what a route or a field would.

#include <algorithm>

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

std::optional<std::string> refuse_network_zones(const NetworkQuery& query) {
  const std::string cells = std::to_string(query.places.size());
  if (query.zones.empty()) return std::nullopt;
  if (query.zones.size() != query.places.size()) {
    return "the number of `zones` is " + std::to_string(query.zones.size()) +
           ", but must be that of their cells, which is " + cells;
  }
  const std::uint32_t last = std::ranges::max(query.zones);
  if (last < query.places.size()) return std::nullopt;
  return "one of the `zones` is " + std::to_string(last) + ", but there are only " + cells +
         " cells; number the zones from 0";
}

}  // namespace

std::optional<Refusal> refuse_corridor(Model& model, const Query& query, Slack slack) {
  if (auto refusal = refuse_query(model, query)) return refusal;
  if (!query.via.empty() && model.profile().has(kTurns)) {
    return Refusal{Status::unsupported,
                   "a corridor cannot price the turn at a `via` place; leave out `turn_cost`, or "
                   "find a corridor for each leg"};
  }
  return refuse_slack(slack);
}

std::optional<Refusal> refuse_network(Model& model, const NetworkQuery& query) {
  if (auto refusal = refuse_field(
          model, {query.places, query.max_cost, query.blocked, false, query.step_rule})) {
    return refusal;
  }
  if (auto reason = refuse_network_zones(query)) {
    return Refusal{Status::invalid_query, std::move(*reason)};
  }
  return refuse_slack(query.slack.value_or(Slack{}));
}

}  // namespace wayfield::detail
