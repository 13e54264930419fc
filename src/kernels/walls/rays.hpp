#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "base/cpu.hpp"
#include "grid/bit_plane.hpp"
#include "kernels/walls/axes.hpp"

namespace wayfield::detail {

/// The map turned so that one straight move runs along the bits, from low to high. With a table for
/// each, a scan in any direction is the same code, and branches on nothing but what it finds.
///
///     . . # . . . . .
///     l l l s . . . #      s is a stop: past a wall's end, a shortest path may need to turn
///     . . . . . . . .      l leads to a stop, and so does s
struct RayTable {
  /// The place of the first cell of a ray from `cell`. The next along is at the next bit.
  [[nodiscard]] std::ptrdiff_t bit_after(Cell cell) const { return origin + shift(cell); }
  [[nodiscard]] std::ptrdiff_t shift(Cell by) const { return by.x * per_x + by.y * per_y; }

  /// Whether a scan from here meets a stop before a wall. Most do not, and need no scanning.
  [[nodiscard]] bool leads(std::ptrdiff_t bit) const {
    return ((leads_words[bit >> 6] >> (bit & 63)) & 1) != 0;
  }
  /// Cells from here to the first stop; `leads(bit)` must hold.
  [[nodiscard]] int to_stop(std::ptrdiff_t bit) const {
    for (int passed = 0;; passed += 64) {
      if (const Word stops = window(stops_words, bit + passed)) {
        return passed + std::countr_zero(stops);
      }
    }
  }
  /// Whether so many cells from here are all open.
  [[nodiscard]] bool clear(std::ptrdiff_t bit, int cells) const {
    for (int passed = 0; passed < cells; passed += 64) {
      if (const Word walls = ~window(open_words, bit + passed)) {
        return passed + std::countr_zero(walls) >= cells;
      }
    }
    return true;
  }

  const Word* open_words = nullptr;
  const Word* stops_words = nullptr;
  const Word* leads_words = nullptr;
  std::ptrdiff_t origin = 0;
  std::ptrdiff_t per_x = 0;
  std::ptrdiff_t per_y = 0;
  Cell step;
  Move move = kNoMove;
};

/// A move that sweeps, with the tables of the rays to either side. Most sweeps are a few steps
/// long, so all that they need is worked out beforehand.
struct Sweep {
  /// Steps on from a cell, given by its legal moves and its rays' bits, to the first where a ray
  /// leads or a wall matters, or to the last of `most`. Returns how many steps that is.
  [[nodiscard]] int steps_to_event(const std::uint8_t* legal, std::ptrdiff_t left_bit,
                                   std::ptrdiff_t right_bit, int most) const;
  /// The steps after which a ray would pass through the end of an offset; 0 or less if none would.
  [[nodiscard]] int steps_until_in_line(Cell offset) const {
    return std::min(offset.x * to_left.x + offset.y * to_left.y,
                    offset.x * to_right.x + offset.y * to_right.y);
  }

  RayTable left;
  RayTable right;
  std::ptrdiff_t left_shift = 0;
  std::ptrdiff_t right_shift = 0;
  std::ptrdiff_t id_shift = 0;
  Cell step;
  Cell to_left;  ///< The steps until the left ray is in line, for each column and row.
  Cell to_right;
  MoveSet unforced = 0;  ///< The move, and its rays'.
  MoveSet watched = 0;   ///< While all of these are legal, it goes on and no turn is forced.
};

class RayTables {
 public:
  struct Source {
    const BitPlane& footing;
    const BitPlane* also_stops;  ///< May be null.
    const Rules& rules;
    Isa isa;
    int floors = 1;  ///< On squares, no ray leads from one to the next.
  };

  /// Brings the tables up to date with a source that changed in `area`.
  void mend(const Source& source, Rect area);
  /// The same for hexagons, whose tables are in axial coordinates.
  void mend_hexagons(const Source& source, const Axes& axes, Rect area);

  /// For a move that a canonical path takes last.
  [[nodiscard]] const RayTable& table(Move move) const { return tables_[move / 2]; }
  /// For one of the `sweeping_moves`.
  [[nodiscard]] const Sweep& sweep(Move move) const { return sweeps_[move / 2]; }

 private:
  /// What a table points to.
  struct Planes {
    Planes() = default;
    Planes(Shape shape, bool with_more_stops);
    /// A path turns at the cell before a wall's end where it cuts the corner, and else at the one
    /// after. That may differ between the line before and the line after.
    void mend_stops(Rect area, bool cuts_before, bool cuts_after);

    BitPlane open;
    BitPlane also_stops;  ///< May be empty.
    BitPlane stops;
    BitPlane leads;
  };

  /// A cell's bit is at `first`, plus `per_x` and `per_y` for each of its columns and rows. Those
  /// are in the columns and rows of planes of that shape.
  void add_table(const Source& source, Move move, Shape shape, Cell first, Cell per_x, Cell per_y);
  /// Shuts the row by which a ray would enter each floor, wherever copying `area` has opened it.
  void part_floors(const Source& source, Rect area);
  void add_sweeps(const Rules& rules, Shape shape);

  std::array<Planes, 4> planes_;
  std::array<RayTable, 4> tables_;
  std::array<Sweep, 4> sweeps_;
};

}  // namespace wayfield::detail
