#pragma once

// What a square agent makes of the values of the cells under it.

#include <algorithm>
#include <vector>

#include "grid/shape.hpp"

namespace wayfield::detail {

/// The places at which a square of that side covers a cell.
[[nodiscard]] inline Rect places_covering(Shape shape, Cell cell, int side) {
  return shape.around({cell.x - side + 1, cell.y - side + 1, side, side});
}

/// For each place of `area`, folds `value(cell)` over the square of that side whose top left it is,
/// and hands the result to `take(place, folded)`. Squares are cut off at the grid's edge. `fold`
/// must not mind meeting a value twice, since the square grows by doubling.
template <class Value, class Fold, class Take>
void fold_squares(Shape shape, Rect area, int side, const Value& value, const Fold& fold,
                  const Take& take) {
  const Rect seen = shape.around({area.x, area.y, area.width + side - 1, area.height + side - 1});
  const Shape part{seen.width, seen.height};
  std::vector<decltype(value(Cell{}))> values;
  values.reserve(part.cells());
  for_each_cell(seen, [&](Cell cell) { values.push_back(value(cell)); });

  const auto fold_with = [&](Cell by) {
    const auto ahead = std::size_t(part.offset(by));
    for_each_cell({0, 0, part.width - by.x, part.height - by.y}, [&](Cell cell) {
      const std::size_t id = part.id(cell);
      values[id] = fold(values[id], values[id + ahead]);
    });
  };
  for (int covered = 1; covered < side; covered *= 2) {
    const int more = std::min(covered, side - covered);
    fold_with({more, 0});
    fold_with({0, more});
  }
  for_each_cell(area, [&](Cell place) {
    take(place, values[part.id({place.x - seen.x, place.y - seen.y})]);
  });
}

}  // namespace wayfield::detail
