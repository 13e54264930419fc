#pragma once

#include "finder/refusals.hpp"
#include "wayfield/fleet_plan.hpp"

namespace wayfield::detail::fleet {

/// Each agent has a table with an entry for each open cell.
inline constexpr std::uint64_t kMostTableEntries = std::uint64_t{1}
                                                   << (sizeof(void*) < 8 ? 28 : 31);

/// Why no fleet can move on this model, if none can. Each agent takes one cell, and each step one
/// tick. Edits may have brought in what the rules refuse, so every call asks again.
[[nodiscard]] std::optional<Refusal> refuse_fleet_rules(Model& model);

struct FleetRefusal {
  Status status;
  std::string reason;
  std::vector<std::size_t> agents{};  ///< Those that the reason names, in order.
};

/// For a cell outside the grid. `what` is such as "a goal".
[[nodiscard]] std::optional<std::string> refuse_fleet_cell(const Lattice& lattice, Cell cell,
                                                           const char* what, std::size_t agent);
[[nodiscard]] std::optional<FleetRefusal> refuse_fleet_starts(Model& model,
                                                              std::span<const Cell> starts);

/// All that can be told without a search, the rules included.
[[nodiscard]] std::optional<FleetRefusal> refuse_fleet(Model& model, const FleetQuery& query);

}  // namespace wayfield::detail::fleet
