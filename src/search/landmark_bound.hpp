#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

#include "base/compiler.hpp"
#include "lattice/shape.hpp"

namespace wayfield::detail {

/// The cost between each cell and some landmarks, in whole units, with every step rounded down.
/// It owns nothing.
struct LandmarkCosts {
  /// So many neighbouring landmarks form a group, which a search uses whole or not at all.
  static constexpr std::size_t kLanes = 4;
  static constexpr std::size_t kMostGroups = 12;
  /// Any greater cost is given as this.
  static constexpr std::int32_t kDearest = (1 << 30) - 1;
  static constexpr std::int32_t kNoRoute = std::numeric_limits<std::int32_t>::max();

  /// Costs are to the landmarks of even groups, and from those of odd ones.
  [[nodiscard]] static constexpr bool leads_to(std::size_t group) { return group % 2 == 0; }
  [[nodiscard]] const std::int32_t* at(std::size_t group, CellId id) const {
    return costs + (group * cells + id) * kLanes;
  }

  const std::int32_t* costs = nullptr;  ///< Group by group, and within each, cell by cell.
  std::size_t cells = 0;
  std::size_t groups = 0;
  double unit = 0;
  bool symmetric = false;  ///< Every step could be taken back at the same cost.
  /// If given: by landmark, the most that a path can gain on it by steps that edits made cheaper.
  const std::int64_t* gains = nullptr;
  bool* used = nullptr;  ///< If given, it is set when a search takes a bound from them.
};

/// No way from a cell to a goal is cheaper than the difference of their costs to a landmark. Unlike
/// a straight line, this bound knows of all the walls and dear ground between. Goldberg and
/// Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory" (2005).
///
/// It is consistent until an edit makes some step cheaper, and still a bound after that.
class LandmarkBound {
 public:
  LandmarkBound() = default;
  /// It takes the groups that give the best bounds at the starts.
  LandmarkBound(const LandmarkCosts& landmarks, Shape shape, std::span<const Cell> starts,
                std::span<const Cell> goals, bool backward);

  explicit operator bool() const { return count_ != 0; }

  [[nodiscard]] double operator()(CellId id) const {
    const std::int32_t bound = units(id);
    return bound > LandmarkCosts::kDearest ? kInfinity : bound * unit_;
  }

  /// Past `kDearest` only where no goal can be reached.
  [[nodiscard]] std::int32_t units(CellId id) const {
    Lanes most{};
    for (const Active& group : std::span(active_).first(count_)) group.raise(most, id);
    return std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
  }

 private:
  static constexpr std::size_t kLanes = LandmarkCosts::kLanes;
  using Lanes = std::array<std::int32_t, kLanes>;

  struct Active {
    [[nodiscard]] const std::int32_t* at(CellId id) const { return costs + id * kLanes; }
    void raise(Lanes& most, CellId id) const {
#ifdef WAYFIELD_VECTORS
      // Left to itself, the compiler passes the lanes through memory.
      using Vector WAYFIELD_VECTOR_OF(sizeof(Lanes)) = std::int32_t;
      Vector here;
      std::memcpy(&here, at(id), sizeof here);
      const Vector bounds = (here ^ flip) - std::bit_cast<Vector>(goal);
      const auto before = std::bit_cast<Vector>(most);
      most = std::bit_cast<Lanes>(bounds > before ? bounds : before);
#else
      for (std::size_t i = 0; i < kLanes; ++i) {
        most[i] = std::max(most[i], (at(id)[i] ^ flip) - goal[i]);
      }
#endif
    }

    const std::int32_t* costs;
    Lanes goal;  ///< The greatest of the goals' costs, each flipped, plus the gain.
    /// 0 where the landmarks lie beyond the goals. Where they lie behind the starts it is all ones,
    /// which turns the difference round.
    std::int32_t flip;
  };

  std::size_t count_ = 0;
  double unit_ = 0;
  std::array<Active, 8> active_{};
};

}  // namespace wayfield::detail
