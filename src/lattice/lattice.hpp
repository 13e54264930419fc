#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "lattice/shape.hpp"
#include "wayfield/grid.hpp"

namespace wayfield::detail {

/// Where the cells of a grid lie, whatever they hold.
struct Lattice {
  explicit Lattice(const Layers& layers);

  Shape shape;
  std::vector<CellSize> cell_sizes;  ///< One for all rows, or one for each.
  CellSize least_cell_size{kInfinity, kInfinity};

  [[nodiscard]] CellSize cell_size(int row) const {
    return cell_sizes[std::min(std::size_t(std::max(row, 0)), cell_sizes.size() - 1)];
  }
  [[nodiscard]] bool even_rows() const { return cell_sizes.size() == 1; }
  [[nodiscard]] bool square_cells() const {
    return even_rows() && cell_sizes[0].x == cell_sizes[0].y;
  }
  /// The true length of a straight step that leaves a cell by an offset.
  [[nodiscard]] double step_length(Cell from, Cell by) const;
  /// Straight-line distance in the map's units, with the cell size of the row midway.
  [[nodiscard]] double distance(Cell a, Cell b) const {
    return distance_in_row((a.y + b.y) / 2, a, b);
  }
  /// The same, were every row's cells of this row's size.
  [[nodiscard]] double distance_in_row(int row, Cell a, Cell b) const;
  /// The part of that distance which runs down a column.
  [[nodiscard]] double rows_apart(int row, int other_row) const {
    return std::abs(row - other_row) * cell_size((row + other_row) / 2).y;
  }
  /// The most columns apart that cells of two rows can be, and be within a distance; else -1.
  [[nodiscard]] int columns_within(int row, int other_row, double distance) const;
  /// How many cells a distance can span, at most.
  [[nodiscard]] int cells_within(double distance) const;

  /// Visits the cells that are at most `reach` from `centre`, open or not, as a span of each row.
  template <class Visit>
  void for_each_span_within(Cell centre, double reach, const Visit& visit) const {
    const Rect box = shape.around(centre, cells_within(reach));
    for (int y = box.y; y < bottom(box); ++y) {
      const int columns = columns_within(y, centre.y, reach);
      if (columns >= 0) visit(shape.around({centre.x - columns, y, 2 * columns + 1, 1}));
    }
  }
  template <class Visit>
  void for_each_within(Cell centre, double reach, const Visit& visit) const {
    for_each_span_within(centre, reach, [&](Rect span) { for_each_cell(span, visit); });
  }
};

}  // namespace wayfield::detail
