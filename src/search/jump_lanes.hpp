#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "grid/bit_plane.hpp"
#include "grid/cpu.hpp"
#include "search/moves.hpp"

namespace wayfield::detail {

/// The map turned so that one straight move runs along the bits, from low to high. With a lane for
/// each, a scan in any direction is the same code, and branches on nothing but what it finds.
///
///     . . # . . . . .
///     l l l s . . . #      s is a stop: past a wall's end, a shortest path may need to turn
///     . . . . . . . .      l leads to a stop, and so does s
class JumpLane {
 public:
  /// A cell's place in the lane. The next cell along is at the next bit.
  [[nodiscard]] std::ptrdiff_t bit(Cell cell) const { return origin_ + shift(cell); }
  [[nodiscard]] std::ptrdiff_t shift(Cell by) const { return by.x * per_x_ + by.y * per_y_; }

  /// Whether a scan from here meets a stop before a wall. Most do not, and need no scanning.
  [[nodiscard]] bool leads(std::ptrdiff_t bit) const {
    return ((leads_words_[bit >> 6] >> (bit & 63)) & 1) != 0;
  }
  /// Cells from here to the first stop; `leads(bit)` must hold.
  [[nodiscard]] int to_stop(std::ptrdiff_t bit) const {
    for (int passed = 0;; passed += 64) {
      if (const Word stops = window(stops_words_, bit + passed)) {
        return passed + std::countr_zero(stops);
      }
    }
  }
  /// Whether so many cells from here are all open.
  [[nodiscard]] bool clear(std::ptrdiff_t bit, int cells) const {
    for (int passed = 0; passed < cells; passed += 64) {
      if (const Word walls = ~window(open_.row(0), bit + passed)) {
        return passed + std::countr_zero(walls) >= cells;
      }
    }
    return true;
  }

 private:
  friend class JumpLanes;

  void reset(Shape shape, std::ptrdiff_t origin, Cell along);
  void mend_stops(Rect area, bool cuts_corners);

  std::ptrdiff_t origin_ = 0;
  std::ptrdiff_t per_x_ = 0;
  std::ptrdiff_t per_y_ = 0;
  const Word* leads_words_ = nullptr;
  const Word* stops_words_ = nullptr;
  BitPlane open_;
  BitPlane stops_;
  BitPlane leads_;
};

class JumpLanes {
 public:
  /// Brings the lanes up to date with footing that changed in `area`.
  void mend(const BitPlane& footing, const Rules& rules, Isa isa, Rect area);

  /// For a straight move; with 4 moves, only east and west.
  [[nodiscard]] const JumpLane& operator[](Move move) const { return lanes_[move / 2]; }

 private:
  std::array<JumpLane, 4> lanes_;
};

}  // namespace wayfield::detail
