#pragma once

// What a square agent makes of the values of the cells under it.

#include <algorithm>
#include <utility>
#include <vector>

#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// The places at which a square of that side covers a cell.
[[nodiscard]] inline Rect places_covering(Shape shape, Cell cell, int side) {
  return shape.around({cell.x - side + 1, cell.y - side + 1, side, side});
}

/// For each place of `area`, folds `value(cell)` over the rectangle of that size whose top left it
/// is, and hands the result to `take(place, folded)`. Cells past the grid's edge count as
/// `outside`. `fold` must not mind meeting a value twice, since the rectangle grows by doubling.
template <class T>
void fold_body(const Lattice& lattice, Rect area, Cell size, T outside, const auto& value,
               const auto& fold, const auto& take) {
  size = {std::min(size.x, lattice.shape.width + 1), std::min(size.y, lattice.shape.height + 1)};
  const Shape seen{area.width + size.x - 1, area.height + size.y - 1};
  const Cell corner{area.x, area.y};
  std::vector<T> values(seen.cells(), outside);
  for_each_cell(lattice.shape.around({area.x, area.y, seen.width, seen.height}),
                [&](Cell cell) { values[seen.id(cell - corner)] = value(cell); });
  for (const auto& [side, stride] : {std::pair{size.x, 1}, std::pair{size.y, seen.width}}) {
    for (int covered = 1; covered < side; covered *= 2) {
      const auto ahead = std::ptrdiff_t{std::min(covered, side - covered)} * stride;
      std::transform(values.begin() + ahead, values.end(), values.begin(), values.begin(), fold);
    }
  }
  for_each_cell(area, [&](Cell place) { take(place, values[seen.id(place - corner)]); });
}

}  // namespace wayfield::detail
