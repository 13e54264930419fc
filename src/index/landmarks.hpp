#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "index/effort.hpp"
#include "index/table.hpp"
#include "model/model.hpp"
#include "search/landmark_bound.hpp"

namespace wayfield::detail {

/// On so few cells, a few landmarks do, and reading them takes no time.
inline constexpr std::size_t kSmallMap = std::size_t{128} * 128;

/// An index of a map with costs stays within so many bytes, unless these few landmarks take more.
inline constexpr std::size_t kMostIndexBytes = 256'000'000;
inline constexpr std::size_t kFewestLandmarks = 16;

/// The index of any map that has no hierarchy: what A* needs for a `LandmarkBound`.
struct Landmarks {
  /// Null if it was cancelled. The rest of the index takes so many bytes.
  [[nodiscard]] static std::unique_ptr<Landmarks> build(Model& model, Effort& effort,
                                                        std::size_t taken = 0);
  /// Null unless the costs are bounds on this model, which is all that exact routes need.
  [[nodiscard]] static std::unique_ptr<Landmarks> restore(Model& model, double unit,
                                                          Table<std::int32_t> costs);

  [[nodiscard]] LandmarkCosts view() const {
    return {costs.data(), cells, costs.size() / cells / LandmarkCosts::kLanes, unit, symmetric};
  }

  /// By landmark, the most that a path can gain on it between the first and the last of its steps
  /// that leave a cell of the area and cost less than the landmark allows. Empty if none does.
  [[nodiscard]] std::vector<std::int32_t> gains_within(Model& model, Rect area) const;

  Table<std::int32_t> costs;
  std::size_t cells = 0;
  double unit = 0;
  bool symmetric = false;
};

/// So many cells, going round the rim of the largest part of the map in which every cell reaches
/// every other. None if the agent can stand nowhere, or if it was cancelled.
[[nodiscard]] std::vector<Cell> choose_landmarks(Model& model, std::size_t count, Effort& effort);

}  // namespace wayfield::detail
