#pragma once

// What a square agent makes of the values of the cells under it.

#include <algorithm>
#include <utility>
#include <vector>

#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// Visits, as rectangles, the places at which a square of that side covers some cell of an area,
/// which is on one floor.
void for_places_covering(const Lattice& lattice, Rect area, int side, const auto& visit) {
  const int more = side - 1;
  const int above = lattice.floors == 1 ? more : std::min(more, area.y % lattice.floor_rows);
  lattice.for_each_piece({area.x - more, area.y - above, area.width + more, area.height + above},
                         visit);
}

/// For each place of `area`, folds `value(cell)` over the rectangle of that size whose top left it
/// is, and hands the result to `take(place, folded)`. Cells off the map count as
/// `outside`. `fold` must not mind meeting a value twice, since the rectangle grows by doubling.
template <class T>
void fold_body(const Lattice& lattice, Rect area, Cell size, T outside, const auto& value,
               const auto& fold, const auto& take) {
  size = {std::min(size.x, lattice.shape.width + 1), std::min(size.y, lattice.shape.height + 1)};
  const Shape seen{area.width + size.x - 1, area.height + size.y - 1};
  const Cell corner{area.x, area.y};
  std::vector<T> values(seen.cells(), outside);
  const Shape on_map{wraps_x(lattice.wrap) ? right(area) + size.x : lattice.shape.width,
                     wraps_y(lattice.wrap) ? bottom(area) + size.y : lattice.shape.height};
  for_each_cell(on_map.around({area.x, area.y, seen.width, seen.height}), [&](Cell image) {
    values[seen.id(image - corner)] = value(lattice.wrapped(image));
  });
  for (const auto& [side, stride] : {std::pair{size.x, 1}, std::pair{size.y, seen.width}}) {
    for (int covered = 1; covered < side; covered *= 2) {
      const auto ahead = std::ptrdiff_t{std::min(covered, side - covered)} * stride;
      std::transform(values.begin() + ahead, values.end(), values.begin(), values.begin(), fold);
    }
  }
  for_each_cell(area, [&](Cell place) { take(place, values[seen.id(place - corner)]); });
}

}  // namespace wayfield::detail
