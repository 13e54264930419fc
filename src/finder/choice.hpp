#pragma once

#include <cstddef>
#include <cstdint>

#include "index/index_data.hpp"
#include "search/terrain/terrain.hpp"
#include "wayfield/query.hpp"

namespace wayfield::detail {

enum class KernelKind : std::uint8_t {
  jumps,
  canonical,
  breadth_first,
  costs,
  tiles,
  waves,
  turns,
  hierarchy
};
inline constexpr std::size_t kKernelKinds = 8;

/// How to search from some starts to some goals.
struct Choice {
  KernelKind kernel;
  Algorithm algorithm;    ///< What the user is told, unless an index comes to be used.
  bool backward = false;  ///< From the goals to the starts.
  LandmarkCosts landmarks{};
};

/// The query has been checked. The choice depends on nothing that was asked before.
/// `index` may be null.
[[nodiscard]] Choice choose_for_route(Terrain& terrain, const IndexData* index, const Query& query,
                                      std::size_t starts, std::size_t goals);
[[nodiscard]] KernelKind choose_for_field(Terrain& terrain);
/// Whether a `TieSearch` must follow this kernel, for no cheapest route to be shorter than its own.
[[nodiscard]] bool leaves_ties(Terrain& terrain, KernelKind kernel);

}  // namespace wayfield::detail
