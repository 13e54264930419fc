#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "grid/bit_plane.hpp"

namespace wayfield::detail {

/// Numbers the runs: the unbroken stretches of open cells in each row, in reading order. They are
/// far fewer than the cells, and join up just as the cells do.
///
///     . . # . . . #      0 0 # 1 1 1 #
///     # . . . # . .      # 2 2 2 # 3 3
class Runs {
 public:
  struct Range {
    std::uint32_t first;
    std::uint32_t end;
  };

  /// With `across_corners`, runs that meet only at a corner touch too.
  Runs(const BitPlane& open, bool across_corners);

  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// The run of an open cell.
  [[nodiscard]] std::uint32_t at(Cell cell) const { return begun_by(cell) - 1; }

  /// Calls `visit(run, touching_above, touching_below)` for each run in order. `open` is unchanged.
  template <class Visit>
  void for_each(const BitPlane& open, const Visit& visit) const {
    const Shape shape = open.shape();
    std::uint32_t run = 0;
    for (int y = 0; y < shape.height; ++y) {
      int first = 0;
      bool inside = false;
      for (int word = 0; word <= open.row_words(); ++word) {
        const Word* at = open.row(y) + word;
        for (Word edges = at[0] ^ ((at[0] << 1) | (at[-1] >> 63)); edges != 0; edges &= edges - 1) {
          const int x = word * 64 + std::countr_zero(edges);
          inside = !inside;
          if (inside) {
            first = std::max(0, x - overhang_);
            continue;
          }
          const int last = std::min(shape.width - 1, x - 1 + overhang_);
          const auto touching = [&](int row) {
            return Range{begun_by({first, row}) - open.test({first, row}), begun_by({last, row})};
          };
          visit(run++, touching(y - 1), touching(y + 1));
        }
      }
    }
  }

 private:
  struct Tally {
    Word starts;           ///< The cells of this word at which a run begins.
    std::uint32_t before;  ///< Runs that begin in earlier words.
  };

  /// Runs that begin at or before a cell; its row may be one outside.
  [[nodiscard]] std::uint32_t begun_by(Cell cell) const {
    const Tally& tally = tallies_[std::size_t(cell.y + 1) * row_words_ + std::size_t(cell.x >> 6)];
    return tally.before + std::uint32_t(std::popcount(tally.starts << (~cell.x & 63)));
  }

  std::size_t row_words_;
  int overhang_;
  Buffer<Tally> tallies_;
  std::uint32_t count_ = 0;
};

}  // namespace wayfield::detail
