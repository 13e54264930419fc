#pragma once

#include <array>
#include <optional>
#include <vector>

#include "lattice/voxel_moves.hpp"

namespace wayfield::detail {

/// A direction of travel as the map is drawn, numbered from 0.
using Heading = unsigned;

/// The moves that some rules give an agent on a lattice.
class MoveTable {
 public:
  using Lengths = std::array<double, kMoves.size()>;

  /// The lattice outlives it. In a volume it knows the offset and the length of every vertical
  /// move, and those of `flight` have headings too.
  MoveTable(const Lattice& lattice, const Rules& rules, Cube flight = 0);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  /// In the map's units, for steps that leave a row. A step is as long as the step back.
  [[nodiscard]] const Lengths& lengths_from(int y) const {
    return rows_[std::size_t(y) & row_mask_];
  }
  /// Of any move from a cell, though not of a reversed leap. A link has none.
  [[nodiscard]] double length(Cell from, Move move) const;
  /// Likewise, but for a link it is undefined.
  [[nodiscard]] Heading heading(Cell from, Move move) const {
    return kinds_[move].heading[is_shoved(lattice_.hex, from) ? 1 : 0];
  }
  /// Anticlockwise from east, from 0 up to 360. The sizes of the cells do not change it.
  [[nodiscard]] double degrees(Heading heading) const;
  /// The degrees by which one heading differs from another, from 0 to 180.
  [[nodiscard]] double turn(Heading from, Heading to) const;
  /// The heading that has so many degrees, give or take the rounding to one decimal.
  [[nodiscard]] std::optional<Heading> heading_at(double angle) const;
  /// What any move but a link adds to a cell.
  [[nodiscard]] Cell offset(Move move) const { return kinds_[move].offset; }
  /// One past the last leap's reverse.
  [[nodiscard]] Move end() const { return end_; }

  MoveSet moves;  ///< Leaps aside.
  Heading headings = 0;
  bool mixed_lengths = false;  ///< Some differ, even where the rows do not.

 private:
  /// A hexagon's depend on whether it is shoved.
  struct Kind {
    Cell offset;
    std::array<Heading, 2> heading{};
    std::array<double, 2> length{};  ///< 0 where it differs by row.
  };

  void add_vertical_moves(Cube flight);

  const Lattice& lattice_;
  std::vector<Lengths> rows_;
  std::size_t row_mask_;  ///< 0 where one row serves for all.
  std::vector<Kind> kinds_;
  Move end_ = 0;
  std::vector<Voxel> directions_;  ///< By heading, in doubled coordinates.
};

}  // namespace wayfield::detail
