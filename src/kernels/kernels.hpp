#pragma once

#include "search/kernel.hpp"

// The accelerators. Each gives the costs that the general searches give, only sooner. Its own file
// lists the features that it handles.

namespace wayfield::detail {

/// Toward one goal.
extern const KernelType kJumpSearch;
/// Likewise, and on hexagons only on a shape that `fits_axes`.
extern const KernelType kShapedJumpSearch;
[[nodiscard]] bool fits_axes(Shape shape);
extern const KernelType kCanonicalSearch;
/// Forward from one start to one goal.
extern const KernelType kWaveSearch;

// Given no goals, these leave a field in their labels.

extern const KernelType kBreadthFirstSearch;
extern const KernelType kLevelSearch;
/// Only on a shape that `fits_tiles`.
extern const KernelType kTileSearch;
[[nodiscard]] bool fits_tiles(Shape shape);
/// For how many expansions a search by cells should be tried, before one by tiles.
[[nodiscard]] Budget trial_before_tiles(const Task& task);

}  // namespace wayfield::detail
