#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "lattice/lattice.hpp"
#include "wayfield/field.hpp"

namespace wayfield::detail {

/// The cells behind a `Field`: those of `bounds`, row by row.
struct FieldData {
  Lattice lattice;        ///< The grid's, without its cell sizes.
  bool backward = false;  ///< Routes lead to the places.
  bool limited = false;   ///< There was a `max_cost`.
  bool ruled =
      false;  ///< A rule priced each step, so only those that were taken are known to be legal.
  Rect bounds{};
  Buffer<double> costs{};
  Buffer<std::uint8_t> directions{};  ///< Empty with a turn cost, or if not asked for.
  std::vector<Cell> places{};
  std::vector<double> start_costs{};  ///< None, or one for each place.
  double min_cost = 0;
  std::vector<Cell> offsets{};  ///< By move.
  std::vector<FieldLink> links{};
  /// Which of the first 8 moves the search could take from each cell, for steering. It is empty
  /// where any two neighbours with routes are joined.
  Buffer<std::uint8_t> moves{};
};

}  // namespace wayfield::detail
