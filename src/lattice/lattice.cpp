#include "lattice/lattice.hpp"

#include <cmath>

namespace wayfield::detail {

Lattice::Lattice(const Layers& layers)
    : shape{layers.width, layers.height}, cell_sizes(layers.cell_sizes) {
  if (std::ranges::all_of(cell_sizes, [&](CellSize size) { return size == cell_sizes[0]; })) {
    cell_sizes.resize(1);
  }
  for (const CellSize size : cell_sizes) {
    least_cell_size = {std::min(least_cell_size.x, size.x), std::min(least_cell_size.y, size.y)};
  }
}

double Lattice::step_length(Cell from, Cell by) const {
  const int top = from.y + std::min(by.y, 0);
  const int low = from.y + std::max(by.y, 0);
  double down = 0;
  for (int row = top; row < low; ++row) down += (cell_size(row).y + cell_size(row + 1).y) / 2;
  return std::hypot(by.x * (cell_size(top).x + cell_size(low).x) / 2, down);
}

double Lattice::distance_in_row(int row, Cell a, Cell b) const {
  const CellSize size = cell_size(row);
  const double across = (a.x - b.x) * size.x;
  const double down = (a.y - b.y) * size.y;
  return std::sqrt(across * across + down * down);
}

int Lattice::columns_within(int row, int other_row, double distance) const {
  const double down = rows_apart(row, other_row);
  if (down > distance) return -1;
  const double across = std::sqrt((distance - down) * (distance + down));
  return int(std::min<double>(across / cell_size((row + other_row) / 2).x, shape.width));
}

int Lattice::cells_within(double distance) const {
  const double cells = std::ceil(distance / std::min(least_cell_size.x, least_cell_size.y));
  return int(std::min<double>(cells, std::max(shape.width, shape.height)));
}

}  // namespace wayfield::detail
