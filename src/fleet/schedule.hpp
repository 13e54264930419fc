#pragma once

#include "fleet/incumbent.hpp"

namespace wayfield::detail::fleet {

/// Gives the solvers their turns, until the incumbent is settled or the budget ends.
void run_solvers(const Problem& problem, std::uint64_t seed, Budget& budget, Incumbent& best);

}  // namespace wayfield::detail::fleet
