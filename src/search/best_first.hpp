#pragma once

#include <cstdint>

namespace wayfield::detail {

/// The one loop behind Dijkstra's algorithm, A* and jump point search.
///
/// A bucket of the frontier is not sorted, so a cell may be expanded before its cheapest route is
/// known; it is then expanded again. Likewise, reaching a goal only lowers the bound on what is
/// worth expanding. The search ends when no bucket under the bound is left, and is then exact.
///
/// `search` has `pop(node)`, `outdated(node)`, `arrive(node)` (true if nothing is to be expanded
/// beyond it) and `expand(node)`.
template <class Search>
bool best_first(Search& search, std::uint64_t& budget) {
  std::uint64_t left = budget;
  typename Search::Node node{};
  while (left != 0 && search.pop(node)) {
    if (search.outdated(node)) continue;
    --left;
    if (!search.arrive(node)) search.expand(node);
  }
  budget = left;
  return left != 0;
}

}  // namespace wayfield::detail
