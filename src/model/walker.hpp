#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/edge.hpp"
#include "model/obstacles.hpp"

namespace wayfield::detail {

/// Sets the cells of `area` where a walker that is so many cells tall can stand, and clears the
/// others. Under the volume is solid ground, and above it is open air.
void fit_walkers(const Lattice& lattice, const BitPlane& passable, int headroom, Rect area,
                 BitPlane& footing);

/// The steps of an agent that walks on the blocked cells of a volume. Its body rises in the column
/// that it leaves, goes across, and sinks in the column that it enters. So a step and the step back
/// need the same air, and a column may offer several: one under a bridge, and one onto it.
///
///     a a .      . a a      @ has a headroom of 2, and steps to e;
///     a e .      . @ a      the cells a must be open too
///     @ # .      . # a
///     # # #      # # e
///
/// It holds until the grid is next edited.
class Walker {
 public:
  /// Backward, each edge stands for the step from its far end. `obstacles` may be null.
  Walker(Model& model, bool backward, const Obstacles* obstacles);

  /// From a cell where it stands.
  void for_each_step(Cell from, const auto& visit) const {
    const Voxel at = grid_->voxel_of(from);
    // Straight moves go first, and tell where a diagonal that does not climb has room.
    MoveSet roomy = 0;
    const auto try_move = [&](Move move) {
      const Cell next = grid_->wrapped(moved(from, move));
      const Cell column{next.x, at.y + kMoves[move].y};
      if (!plan_.contains(column)) return;
      const auto offer = [&](int floors) {
        const auto is_open = [&](Move side) {
          return floors <= 0 ? holds(roomy, side)
                             : fits(grid_->wrapped(moved(raised(from, floors), side)));
        };
        if (is_diagonal(move) && !rounds_corner(move, is_open)) return;
        visit(Stair{move, floors}.edge_to(raised(next, floors)));
      };
      if (stands(next)) {
        roomy |= 1U << move;
        offer(0);
      } else if (fits(next)) {
        roomy |= 1U << move;
        const int most = std::min(most_down_[move], at.z);
        int floors = 1;
        while (floors < most && is_air(raised(next, -floors - 1))) ++floors;
        if (floors <= most && is_air(raised(next, -1)) && stands(raised(next, -floors))) {
          offer(-floors);
        }
      }
      const int most = std::min(most_up_[move], summits_[plan_.id(column)] - at.z);
      for (int floors = 1; floors <= most && is_air(raised(from, floors + headroom_ - 1));
           ++floors) {
        if (stands(raised(next, floors))) offer(floors);
      }
    };
    for (const MoveSet kind : {kStraightMoves, kDiagonalMoves}) {
      for_each_move(moves_ & kind, try_move);
    }
  }

 private:
  [[nodiscard]] Cell raised(Cell cell, int floors) const { return grid_->raised(cell, floors); }
  [[nodiscard]] bool stands(Cell cell) const {
    return obstacles_ == nullptr ? footing_->test(cell) : obstacles_->can_stand(cell);
  }
  [[nodiscard]] bool is_air(Cell cell) const {
    return cell.y >= grid_->shape.height ||
           (passable_->test(cell) &&
            (obstacles_ == nullptr || !obstacles_->walls().contains(cell)));
  }
  /// Whether its body has room with its feet in a cell, on the ground or not.
  [[nodiscard]] bool fits(Cell feet) const {
    for (int floor = 0; floor < headroom_; ++floor) {
      if (!is_air(raised(feet, floor))) return false;
    }
    return true;
  }
  /// `is_open(move)` tells whether the body has room in a side column as it goes across.
  [[nodiscard]] bool rounds_corner(Move move, const auto& is_open) const {
    if (corners_ == CutCorners::always) return true;
    const Move one = turned(move, 1);
    const Move other = turned(move, -1);
    return corners_ == CutCorners::one ? is_open(one) || is_open(other)
                                       : is_open(one) && is_open(other);
  }

  const Lattice* grid_ = nullptr;
  Shape plan_;  ///< Of one floor.
  const BitPlane* passable_ = nullptr;
  const BitPlane* footing_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
  /// The highest floor on which it can stand in each column, so that no step looks up at the sky.
  const int* summits_ = nullptr;
  MoveSet moves_ = 0;
  CutCorners corners_ = CutCorners::never;
  int headroom_ = 1;
  std::array<int, 8> most_up_{};  ///< In floors, by move.
  std::array<int, 8> most_down_{};
};

}  // namespace wayfield::detail
