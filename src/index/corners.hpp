#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "kernels/walls/ticks.hpp"
#include "model/model.hpp"

namespace wayfield::detail {

/// Bit 0 for a way that slants as \ does, and bit 1 for /. What is level or upright has both.
[[nodiscard]] constexpr unsigned slants_of(Cell way) {
  const int lean = sign(way.x) * sign(way.y);
  return unsigned(lean >= 0) | (unsigned(lean <= 0) << 1);
}

/// The cells where a wall can force a shortest path to bend, on walls alone. Each has
/// the slant of the paths that graze it, or both slants; other paths meet it head on.
///
///     . . b . a      a has the slant \ and b has /
///     . . . # .
///     . . a . b
class Corners {
 public:
  explicit Corners(Model& model);

  /// Corners are numbered row by row.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  /// `kNone` if it is no corner.
  [[nodiscard]] std::uint32_t number(Cell cell) const;
  /// 0 if it is no corner. The cell is inside the grid.
  [[nodiscard]] unsigned slants(Cell cell) const { return slants_[masks_[shape_.id(cell)]]; }

  /// The length of the way between two cells in view of each other.
  [[nodiscard]] Ticks length(Cell from, Cell to) const {
    return ticks_across({std::abs(to.x - from.x), std::abs(to.y - from.y)}, diagonal_);
  }

 private:
  Shape shape_;
  const std::uint8_t* masks_;
  Ticks diagonal_;
  std::array<std::uint8_t, 256> slants_;  ///< By a cell's legal moves.
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> first_in_row_;
};

}  // namespace wayfield::detail
