#pragma once

#include "index/hierarchy.hpp"
#include "index/wall_corners.hpp"

namespace wayfield::detail {

/// The index of walls alone at any angle: a hierarchy over the legs that graze a corner at both
/// ends. A query joins its own ends to those by sight, as in Shen, Cheema, Harabor and Stuckey,
/// "Euclidean Pathfinding with Compressed Path Databases" (2020), but hub labels stand in for their
/// table of first moves.
struct TautHierarchy : RankedGraph {
  explicit TautHierarchy(Model& model) : corners(model) {}

  /// Null if it was cancelled, or if the map has more than walls or is too noisy for one.
  [[nodiscard]] static std::unique_ptr<TautHierarchy> build(Model& model, Effort& effort);
  /// Null unless the plan is sound, and the map has so many legs, which include all of the plan's.
  [[nodiscard]] static std::unique_ptr<TautHierarchy> restore(Model& model, std::uint64_t legs,
                                                              HierarchyPlan plan);

  [[nodiscard]] std::size_t bytes() const {
    return corners.bytes() + table_bytes() + (views ? views->bytes() : 0);
  }

  WallCorners corners;
  std::optional<Views> views;  ///< They only save scans, so a map may do without.
  /// How many it was built from. A version that kept other legs would miss routes with its plan.
  std::uint64_t legs = 0;
};

/// For a few starts and goals, on a grid that has not been edited.
extern const KernelType kTautHierarchySearch;

}  // namespace wayfield::detail
