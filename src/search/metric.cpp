#include "search/metric.hpp"

namespace wayfield::detail {
namespace {

Metric straight_line(const Lattice& lattice, CellSize per_cell) {
  const CellSize pitch = lattice.pitch(per_cell);
  return {pitch.x, pitch.y, 0, true};
}

Metric without_leaps(const Lattice& lattice, const Rules& rules, double per_length) {
  const CellSize cell{lattice.least_cell_size.x * per_length,
                      lattice.least_cell_size.y * per_length};
  if (rules.moves == 0 || rules.moves >= 16) return straight_line(lattice, cell);
  if (rules.moves == 4) return {cell.x, cell.y};
  return metric_of_steps(
      lattice.hex, cell,
      rules.diagonal_cost ? *rules.diagonal_cost * cell.y : std::hypot(cell.x, cell.y));
}

}  // namespace

// A leap may cover ground more cheaply than moves do, and the metric shrinks to suit the cheapest.
Metric metric_of(const Lattice& lattice, const Rules& rules, double per_length) {
  double share = 1;
  for (const Leap& leap : rules.leaps) {
    for (const Cell from : {Cell{0, 0}, Cell{1, 1}}) {
      const Cell way = lattice.way(from, {leap.x, leap.y});
      const int columns = std::abs(way.x);
      const int rows = std::abs(way.y);
      const double least = straight_line(lattice, lattice.least_cell_size)(columns, rows);
      share = std::min(
          share, leap.length.value_or(least) / without_leaps(lattice, rules, 1)(columns, rows));
    }
  }
  return without_leaps(lattice, rules, per_length * share);
}

}  // namespace wayfield::detail
