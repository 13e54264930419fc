#pragma once

#include <bit>
#include <cstdint>

#include "base/cpu.hpp"
#include "grid/bit_plane.hpp"

namespace wayfield::detail {

/// Numbers the runs: the unbroken stretches of open cells in each row, in reading order. They are
/// far fewer than the cells, and join up just as the cells do.
///
///     . . # . . . #      0 0 # 1 1 1 #
///     # . . . # . .      # 2 2 2 # 3 3
class Runs {
 public:
  /// In the rows above and below a run, the first runs that do not end before it begins. From there
  /// on, a run touches it for as long as that run's own candidate does not lie past it.
  struct Candidates {
    std::uint32_t above;
    std::uint32_t below;
  };

  /// With `across_corners`, runs that meet only at a corner touch too.
  Runs(const BitPlane& open, bool across_corners);

  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// The run of an open cell.
  [[nodiscard]] std::uint32_t at(Cell cell) const {
    const Tally& word = tally(cell.y, cell.x >> 6);
    return word.before + std::uint32_t(std::popcount(word.starts << (~cell.x & 63))) - 1;
  }

  /// For each run, and then one past the last, which touches nothing. `open` is unchanged.
  [[nodiscard]] Buffer<Candidates> candidates(const BitPlane& open, Isa isa) const;

  /// Calls `visit(above, below)` at least once for each two runs that touch. `open` is unchanged.
  template <class Visit>
  void for_each_touch(const BitPlane& open, const Visit& visit) const {
    const int reach = across_corners_ ? 1 : 0;
    for (int y = 1; y < open.shape().height; ++y) {
      for (int word = 0; word < open.row_words(); ++word) {
        for (int dx = -reach; dx <= reach; ++dx) {
          const Word touching = open.shifted(y, word, 0) & open.shifted(y - 1, word, dx);
          for (Word firsts = touching & ~(touching << 1); firsts != 0; firsts &= firsts - 1) {
            const int x = word * 64 + std::countr_zero(firsts);
            visit(at({x + dx, y - 1}), at({x, y}));
          }
        }
      }
    }
  }

 private:
  struct Tally {
    Word starts;           ///< The cells of this word at which a run begins.
    std::uint32_t before;  ///< Runs that begin in earlier words.
  };

  /// The row may be one outside.
  [[nodiscard]] const Tally& tally(int y, int word) const {
    return tallies_[std::size_t(y + 1) * row_words_ + std::size_t(word)];
  }

  std::size_t row_words_;
  bool across_corners_;
  Buffer<Tally> tallies_;
  std::uint32_t count_ = 0;
};

}  // namespace wayfield::detail
