#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "grid/places.hpp"
#include "model/footing.hpp"

namespace wayfield::detail {

/// Keeps the cells offered at the least distance, all of them.
class Nearest {
 public:
  explicit Nearest(Places& kept, double furthest = kInfinity) : kept_(kept), least_(furthest) {
    kept_.clear();
  }

  void offer(Cell cell, double distance) {
    if (distance > inclusive(least_)) return;
    if (inclusive(distance) < least_) kept_.clear();
    least_ = std::min(least_, distance);
    kept_.add(cell);
  }

  /// Offers the cells that `candidates(y, word)` marks and `accept(cell)` takes. It works outward
  /// from `centre` row by row, and looks only as far as the nearest cell so far.
  template <class Candidates, class Accept>
  void offer_around(const GridData& grid, Cell centre, const Candidates& candidates,
                    const Accept& accept) {
    const Rect rows = grid.unrolled({centre.x, centre.y, 1, 1}, kMaxSide);
    const auto scan_row = [&](int image) {
      const double limit = inclusive(least_);
      const int cells = grid.cells_within(limit);
      if (!rows.contains({centre.x, image}) || std::abs(image - centre.y) > cells) return false;
      const int y = grid.wrapped({centre.x, image}).y;
      const int columns = grid.hexagons() ? cells : grid.columns_within(image, centre.y, limit) + 1;
      const Rect span = grid.around({centre.x, y, 1, 1}, columns);
      for (int word = first_word(span); word < end_word(span); ++word) {
        for (Word bits = candidates(y, word); bits != 0; bits &= bits - 1) {
          const Cell cell{word * 64 + std::countr_zero(bits), y};
          if (accept(cell)) offer(cell, grid.distance(cell, centre));
        }
      }
      return true;
    };
    for (int apart = 0;; ++apart) {
      const bool below = scan_row(centre.y + apart);
      if (!scan_row(centre.y - apart - 1) && !below) return;
    }
  }

 private:
  Places& kept_;
  double least_;
};

/// The open cells of a word that may be the nearest of their runs to column `x`: the one in that
/// column, and the ends that face it. On other shapes it may be any.
[[nodiscard]] inline Word ends_facing(const Lattice& lattice, const BitPlane& open, int y, int word,
                                      int x) {
  if (open.row(y)[word] == 0 || lattice.hexagons() || lattice.wraps()) return open.row(y)[word];
  const int column = x - word * 64;
  const Word left = column >= 64 ? ~Word{0} : (Word{1} << std::max(column, 0)) - 1;
  const Word level = column >= 0 && column < 64 ? Word{1} << column : 0;
  const Word ends = (left & ~open.shifted(y, word, 1)) | (~left & ~open.shifted(y, word, -1));
  return (ends | level) & open.row(y)[word];
}

}  // namespace wayfield::detail
