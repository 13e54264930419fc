#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "index/table.hpp"
#include "search/terrain.hpp"
#include "search/ticks.hpp"

namespace wayfield::detail {

/// The cells where a wall can force a shortest path to bend, for a `countable` profile.
///
/// Between two bends, a path uses just two neighbouring moves, and every order of its steps is
/// open. So the corners in view of a cell are found wedge by wedge: sweep along one move, cast rays
/// along the other, and never let a ray outrun the one before.
///
///     @ r r r r r #
///     . w r r r C . .      the sweep w sends out rays r, which end at a wall or a corner C
///     . . w r # . . .
///     . . . w r . . .
///
/// A corner has a slant, \ or / or both: that of the paths that graze it. A wedge of the other
/// slant meets it head on, and looks past it.
class Corners {
 public:
  explicit Corners(Terrain& terrain);

  /// Corners are numbered row by row.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  /// `kNone` if it is no corner. The cell may be one step outside the grid.
  [[nodiscard]] std::uint32_t number(Cell cell) const {
    const Census& census = census_[std::size_t((cell.y + 1) * census_stride_ + (cell.x >> 5) + 1)];
    const std::uint32_t bit = std::uint32_t{1} << (cell.x & 31);
    if ((census.corners & bit) == 0) return kNone;
    return census.before + std::uint32_t(std::popcount(census.corners & (bit - 1)));
  }

  /// Whether a path that bends at `corner` can go on toward `other`.
  [[nodiscard]] bool grazes(Cell corner, Cell other) const;

  /// The length of the way between two cells in view of each other.
  [[nodiscard]] Ticks length(Cell from, Cell to) const {
    return ticks_across({std::abs(to.x - from.x), std::abs(to.y - from.y)}, diagonal_);
  }

  /// Calls `visit(number, cell)` for each corner where a shortest path from `from` may first bend,
  /// some more than once. The way there sweeps first.
  template <class Visit>
  void for_each_in_view(Cell from, const Visit& visit) const {
    const auto look_at = [&](Cell cell) {
      if (const std::uint32_t corner = number(cell); corner != kNone) visit(corner, cell);
    };
    std::array<int, 8> room{};
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
      room[lane] = lanes_[lane].clear_from(lanes_[lane].bit(from) + 1, kMaxSide);
    }
    for (Move move = 0; move < 8; move += 2) {
      look_at(moved(from, move, std::min(room[move], room[move + 1]) + 1));
    }
    for (const Fan& fan : fans_) {
      std::array reach{room[fan.lanes[0]], room[fan.lanes[1]]};
      Cell cell = from;
      for (CellId id = shape_.id(from);
           (reach[0] >= 0 || reach[1] >= 0) && ((masks_[id] >> fan.sweep) & 1) != 0;
           id += fan.offset) {
        cell = moved(cell, fan.sweep);
        for (std::size_t side = 0; side < 2; ++side) {
          const Lane& lane = lanes_[fan.lanes[side]];
          const int clear = lane.clear_from(lane.bit(cell), reach[side]);
          if (clear > reach[side]) continue;
          reach[side] = clear - 1;
          look_at(moved(cell, fan.lanes[side] & ~1U, clear));
        }
      }
    }
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// The open cells that are no corners of one slant, turned so that a move runs along the bits.
  struct Lane {
    BitPlane clear;
    std::ptrdiff_t origin = 0;
    std::ptrdiff_t per_x = 0;
    std::ptrdiff_t per_y = 0;

    [[nodiscard]] std::ptrdiff_t bit(Cell cell) const {
      return origin + cell.x * per_x + cell.y * per_y;
    }
    /// The clear cells in a row from here; any number over `most` if there are more.
    [[nodiscard]] int clear_from(std::ptrdiff_t first, int most) const {
      for (int passed = 0;; passed += 64) {
        const int cells = std::countr_one(window(clear.row(0), first + passed));
        if (cells < 64 || passed + 64 > most) return passed + cells;
      }
    }
  };
  /// A sweep, and the lanes of the rays to either side.
  struct Fan {
    Move sweep;
    CellId offset;
    std::array<unsigned, 2> lanes;
  };
  /// Of 32 cells.
  struct Census {
    std::uint32_t corners;
    std::uint32_t before;
  };

  void lay_lanes(BitPlane clear, unsigned slant);

  Shape shape_;
  const std::uint8_t* masks_;
  Ticks diagonal_;
  std::array<std::uint8_t, 256> slants_;  ///< A bit for each, by a cell's legal moves.
  std::array<Lane, 8> lanes_;             ///< By straight move plus slant.
  std::vector<Fan> fans_;
  std::vector<Cell> cells_;
  std::ptrdiff_t census_stride_;
  Table<Census> census_;
};

}  // namespace wayfield::detail
