#pragma once

#include <algorithm>
#include <array>

#include "kernels/walls/open_ground.hpp"
#include "kernels/walls/ticks.hpp"

namespace wayfield::detail {

/// Tells the sharp turns that are better cut off. A chamfer of size n replaces n steps either side
/// of the turn. It adds a turn, which it repays once it is large enough; but if it takes the whole
/// of either run, it adds none.
///
///     a a a a a          a a a
///             b    ->          c
///             b                  c
///             b                  b
class Chamfers {
 public:
  /// A turn at a cell, after a run of so many steps.
  struct Corner {
    CellId id;
    Move from;
    Move to;
    int steps_before;
  };

  /// With 4 moves there are none.
  Chamfers() = default;
  Chamfers(const std::uint8_t* masks, Shape shape, Ticks diagonal, Ticks turn)
      : masks_(masks), offsets_(id_offsets(shape)) {
    const auto ticks = [&](Move move) { return is_diagonal(move) ? diagonal : kStraightTicks; };
    for (Move from = 0; from < 8; ++from) {
      for (const int eighths : {-3, -2, 2, 3}) {
        const Move to = turned(from, eighths);
        const auto [slanted, straight] = across_open_ground({}, kMoves[from] + kMoves[to], 8);
        const Stretch cut = slanted.steps != 0 ? slanted : straight;
        const Ticks saving = ticks(from) + ticks(to) - Ticks(cut.steps) * ticks(cut.move);
        kinds_[from][to] = {cut, int(std::min<Ticks>(turn / saving + 1, kMaxSide))};
      }
    }
  }

  /// Whether the turn is bettered wherever the next run ends, after at least so many steps.
  [[nodiscard]] bool better(Corner corner, int steps_after) const {
    const int largest = std::min(corner.steps_before, kinds_[corner.from][corner.to].repaying_size);
    if (largest == 0) return false;
    for (int size = std::min(largest, steps_after); legal(corner, size); ++size) {
      const CellId end = corner.id + CellId(size) * offsets_[corner.to];
      if (size == largest || !holds(masks_[end], corner.to)) return true;
    }
    return false;
  }

 private:
  struct Kind {
    Stretch cut{};  ///< For each step of its size.
    int repaying_size = 0;
  };

  [[nodiscard]] bool legal(Corner corner, int size) const {
    const auto [move, steps] = kinds_[corner.from][corner.to].cut;
    CellId id = corner.id - CellId(size) * offsets_[corner.from];
    for (int left = size * steps; left != 0; --left, id += offsets_[move]) {
      if (!holds(masks_[id], move)) return false;
    }
    return true;
  }

  const std::uint8_t* masks_ = nullptr;
  std::array<CellId, 16> offsets_{};
  std::array<std::array<Kind, 8>, 8> kinds_{};
};

}  // namespace wayfield::detail
