#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "index/effort.hpp"
#include "index/table.hpp"
#include "model/model.hpp"
#include "search/landmark_bound.hpp"

namespace wayfield::detail {

/// The index of any map that has no hierarchy: what A* needs for a `LandmarkBound`.
struct Landmarks {
  /// Null if it was cancelled.
  [[nodiscard]] static std::unique_ptr<Landmarks> build(Model& model, Effort& effort);
  /// Null unless the costs are bounds on this model, which is all that exact routes need.
  [[nodiscard]] static std::unique_ptr<Landmarks> restore(Model& model, double unit,
                                                          Table<std::int32_t> costs);

  [[nodiscard]] LandmarkCosts view() const { return {costs.data(), unit, symmetric}; }

  Table<std::int32_t> costs;
  double unit = 0;
  bool symmetric = false;
};

/// Cells all round the rim of the largest part of the map in which every cell reaches every other.
/// None if the agent can stand nowhere, or if it was cancelled.
[[nodiscard]] std::vector<Cell> choose_landmarks(Model& model, Effort& effort);

}  // namespace wayfield::detail
