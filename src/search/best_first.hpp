#pragma once

#include <cstdint>
#include <functional>

#include "grid/cpu.hpp"
#include "wayfield/search.hpp"

namespace wayfield::detail {

/// The kernels' one loop, behind Dijkstra's algorithm, A* and jump point search.
///
/// A bucket of the frontier is not sorted, so a cell may be expanded before its cheapest route is
/// known; it is then expanded again. Likewise, reaching a goal only lowers the bound on what is
/// worth expanding. The search ends when no bucket under the bound is left, and is then exact.
///
/// `search` has `pop(node)`, `outdated(node)`, `arrive(node)` (true if nothing is to be expanded
/// beyond it) and `expand(node)`.
template <class Search, class Observer>
bool best_first(Search& search, std::uint64_t& budget, const Observer& on_expand) {
  std::uint64_t left = budget;
  typename Search::Node node{};
  while (left != 0 && search.pop(node)) {
    if (search.outdated(node)) continue;
    --left;
    on_expand(node);
    if (!search.arrive(node)) search.expand(node);
  }
  budget = left;
  return left != 0;
}

/// The loop on the widest instructions; or, if `search.watched()`, a plain copy of it that has
/// `search.tell` of each expansion.
template <class Search>
bool run_best_first(Isa isa, Search& search, std::uint64_t& budget) {
  if (search.watched()) {
    return best_first(search, budget,
                      [&](const auto& node) { search.tell(SearchEvent::Kind::expanded, node); });
  }
  return with_isa(isa, [&] { return best_first(search, budget, [](const auto&) {}); });
}

/// What the frontier of `search` is to call with each node that joins it; nothing, unless watched.
template <class Node, class Search>
std::function<void(const Node&)> pushes_told_by(Search& search) {
  if (!search.watched()) return nullptr;
  return [&search](const Node& node) { search.tell(SearchEvent::Kind::reached, node); };
}

}  // namespace wayfield::detail
