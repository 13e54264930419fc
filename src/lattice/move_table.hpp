#pragma once

#include <array>
#include <vector>

#include "lattice/lattice.hpp"
#include "lattice/moves.hpp"

namespace wayfield::detail {

/// A direction of travel, numbered from 0.
using Heading = unsigned;

/// The moves that some rules give an agent on a lattice.
struct MoveTable {
  using Lengths = std::array<double, 16>;

  MoveTable(const Lattice& lattice, const Rules& rules);

  /// In the map's units, for steps that leave a row. A step is as long as the step back.
  [[nodiscard]] const Lengths& lengths_from(int y) const { return rows[std::size_t(y) & row_mask]; }

  MoveSet moves;
  std::vector<Lengths> rows;
  std::size_t row_mask;  ///< 0 where one row serves for all.
  std::array<Heading, 16> heading_of{};
  Heading headings = 0;
};

}  // namespace wayfield::detail
