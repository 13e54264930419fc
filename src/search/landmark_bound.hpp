#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "base/compiler.hpp"
#include "lattice/shape.hpp"

namespace wayfield::detail {

/// The cost between each cell and a few landmarks, in whole units, with every step rounded down.
/// It owns nothing.
struct LandmarkCosts {
  /// One cell's costs fill a cache line.
  static constexpr std::size_t kCount = 16;
  /// Any greater cost is given as this.
  static constexpr std::int32_t kDearest = (1 << 30) - 1;
  static constexpr std::int32_t kNoRoute = std::numeric_limits<std::int32_t>::max();

  /// Costs are to the even landmarks, and from the odd ones.
  [[nodiscard]] static constexpr bool leads_to(std::size_t landmark) { return landmark % 2 == 0; }

  const std::int32_t* costs = nullptr;  ///< Cell by cell.
  double unit = 0;
  bool symmetric = false;  ///< Every step can be taken back at the same cost.
  bool* used = nullptr;    ///< If given, it is set when a search takes a bound from them.
};

/// No way from a cell to a goal is cheaper than the difference of their costs to a landmark. Unlike
/// a straight line, this bound knows of all the walls and dear ground between. It is consistent.
/// Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory" (2005).
class LandmarkBound {
 public:
  LandmarkBound() = default;
  LandmarkBound(LandmarkCosts landmarks, Shape shape, std::span<const Cell> goals, bool backward)
      : costs_(landmarks.costs), unit_(landmarks.unit) {
    if (landmarks.used != nullptr) *landmarks.used = true;
    least_.fill(LandmarkCosts::kNoRoute);
    for (const Cell goal : goals) {
      const std::int32_t* costs = costs_ + shape.id(goal) * kCount;
      for (std::size_t i = 0; i < kCount; ++i) {
        least_[i] = std::min(least_[i], costs[i]);
        most_[i] = std::max(most_[i], costs[i]);
      }
    }
    for (std::size_t i = 0; i < kCount && !landmarks.symmetric; ++i) {
      if (LandmarkCosts::leads_to(i) != backward) {
        least_[i] = 0;
      } else {
        most_[i] = LandmarkCosts::kNoRoute;
      }
    }
  }

  explicit operator bool() const { return costs_ != nullptr; }

  [[nodiscard]] double operator()(CellId id) const {
    const std::int32_t bound = units(id);
    return bound > LandmarkCosts::kDearest ? kInfinity : bound * unit_;
  }

  /// Past `kDearest` only where no goal can be reached.
  [[nodiscard]] std::int32_t units(CellId id) const {
    const std::int32_t* costs = costs_ + id * kCount;
    std::int32_t most = 0;
    WAYFIELD_UNROLL(1)
    for (std::size_t i = 0; i < kCount; ++i) {
      most = std::max(most, std::max(costs[i] - most_[i], least_[i] - costs[i]));
    }
    return most;
  }

 private:
  static constexpr std::size_t kCount = LandmarkCosts::kCount;

  const std::int32_t* costs_ = nullptr;
  double unit_ = 0;
  /// Of the goals' costs; or, where a difference that way round says nothing, the extreme.
  std::array<std::int32_t, kCount> least_{};
  std::array<std::int32_t, kCount> most_{};
};

}  // namespace wayfield::detail
