#pragma once

#include "fleet/incumbent.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail::fleet {

/// An agent's earliest arrival if it were alone among the busy cells, or `kForever` if it has none.
/// It gives nothing if the call must end.
using LoneArrival = std::function<std::optional<Tick>(Agent agent)>;

/// Gives a problem with busy cells its `lone_tracks`, and the incumbent their bound or the agents
/// that have none. The search over ticks can neither skip a long wait nor prove that waiting is in
/// vain, so it then asks `exactly`. Returns `found` if the solvers can go on, and `unsupported`
/// with the first agent whose wait is too long for the table. Goals that were chosen and cannot be
/// reached are ruled out.
Status find_lone_tracks(Problem& problem, const LoneArrival& exactly, Budget& budget,
                        Incumbent& best);

}  // namespace wayfield::detail::fleet
