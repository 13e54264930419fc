#pragma once

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// The cost counts only ticks, so no solver cares whether an agent waits or wanders, but a robot
/// drives every move. Wherever an agent comes back to a vertex that has been free since it left,
/// this lets it stay there instead. A wait crosses nothing, so the plan stays legal, and it is no
/// dearer. `busy` may be null. If memory runs out, some excursions are left.
void drop_excursions(const FleetGraph& graph, const BusyCells* busy, Tracks& tracks);

}  // namespace wayfield::detail::fleet
