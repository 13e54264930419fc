#include "output/plan_text.hpp"

#include <cmath>

#include "io/text/message.hpp"
#include "output/route_text.hpp"
#include "output/summary.hpp"

namespace wayfield::cli {
namespace {

std::string agent_text(std::size_t agent, const PlanLabels& labels) {
  const bool named = agent < labels.names.size() && !labels.names[agent].empty();
  return named ? io::quote(labels.names[agent]) : io::concat("agent ", agent);
}

}  // namespace

std::string plan_text(const FleetPlan& plan, const PlanLabels& labels) {
  const std::string text =
      io::concat("cost ", plan.cost, " for ", io::count_of(plan.paths.size(), "agent"),
                 plan.paths.size() == 1 ? ", which arrives" : ", of which the last arrives",
                 " at tick ", labels.start_time + plan.makespan, "\n");
  if (plan.exact) return text + "it is proven to be the cheapest\n";
  const auto excess = double(plan.cost - plan.lower_bound);
  return io::concat(
      text,
      plan.lower_bound > 0
          ? io::concat("it is within ", std::ceil(excess * 1e4 / double(plan.lower_bound)) / 100,
                       "% of the cheapest, which costs at least ", plan.lower_bound)
          : "it is not proven the cheapest",
      "\nthe first plan took ", time_text(plan.first_seconds), " of ", time_text(plan.seconds),
      "; --work-limit ", plan.work, " gives this one again\n");
}

std::string paths_text(const FleetPlan& plan, const PlanLabels& labels, const Locator& locator) {
  constexpr std::size_t kMostAgents = 20;
  if (plan.paths.size() > kMostAgents) return "for the paths, add --output FILE or --json\n";
  std::string text;
  for (std::size_t agent = 0; agent < plan.paths.size(); ++agent)
    text +=
        io::concat(agent_text(agent, labels), ": ", cells_text(plan.paths[agent], locator), "\n");
  return text;
}

std::string sharing_text(const PassOrder& order) {
  return io::concat(
      "the agents take turns at ", io::count_of(order.cells.size(), "cell"),
      order.crossings.empty() ? "" : " and " + io::count_of(order.crossings.size(), "crossing"),
      order.rings.empty() ? ", and no ring of them must move at once\n" : "\n");
}

std::string rings_text(const PassOrder& order, const PlanLabels& labels) {
  if (order.rings.empty()) return "";
  const AgentRing& first = order.rings[0];
  std::vector<std::string> agents;
  agents.reserve(first.agents.size());
  for (const std::size_t agent : first.agents) agents.push_back(agent_text(agent, labels));
  return io::concat(io::count_of(order.rings.size(), "ring"), " of agents must move at once",
                    order.rings.size() == 1 ? ": " : "; the first is ", io::list(agents),
                    ", after tick ", labels.start_time + first.time);
}

}  // namespace wayfield::cli
