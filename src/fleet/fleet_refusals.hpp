#pragma once

#include "finder/refusals.hpp"
#include "wayfield/fleet_plan.hpp"

namespace wayfield::detail::fleet {

/// Why no fleet can move on this model, if none can. Each agent takes one cell, and each step one
/// tick. Edits may have brought in what the rules refuse, so every call asks again.
[[nodiscard]] std::optional<Refusal> refuse_fleet_rules(Model& model);

struct FleetRefusal {
  Status status;
  std::string reason;
  std::vector<std::size_t> agents{};  ///< Those that the reason names, in order.
};

/// All that can be told without a search, the rules included.
[[nodiscard]] std::optional<FleetRefusal> refuse_fleet(Model& model, const FleetQuery& query);

}  // namespace wayfield::detail::fleet
