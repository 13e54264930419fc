#pragma once

// A fleet's plan in words.

#include <string>

#include "wayfield/fleet_files.hpp"

namespace wayfield::cli {

/// Its cost, and how near to the cheapest that is.
[[nodiscard]] std::string plan_text(const FleetPlan& plan, const PlanLabels& labels);
/// A line for each agent of a small fleet.
[[nodiscard]] std::string paths_text(const FleetPlan& plan, const PlanLabels& labels,
                                     const Locator& locator);

/// One line with how many cells the agents share.
[[nodiscard]] std::string sharing_text(const PassOrder& order);
/// A sentence on the rings that must move at once. It is empty if there are none.
[[nodiscard]] std::string rings_text(const PassOrder& order, const PlanLabels& labels);

}  // namespace wayfield::cli
