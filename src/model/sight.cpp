#include "model/sight.hpp"

#include <algorithm>
#include <cstdlib>

namespace wayfield::detail {
namespace {

/// A sum that keeps what rounding took from it, so that cheap steps still show after a dear one.
struct Sum {
  double rounded = 0;
  double lost = 0;

  /// Neither is negative.
  [[nodiscard]] Sum plus(double step) const {
    const double total = rounded + step;
    return {total, lost + (std::min(rounded, step) - (total - std::max(rounded, step)))};
  }
  [[nodiscard]] double since(Sum earlier) const {
    return (rounded - earlier.rounded) + (lost - earlier.lost);
  }
};

}  // namespace

Sight::Sight(Model& model, const Obstacles& obstacles)
    : grid_(model.grid()),
      rules_(model.rules()),
      graph_(model, false, &obstacles),
      obstacles_(obstacles),
      charges_(model.step_costs().charges),
      limited_(model.profile().has(kHeightLimits)),
      free_(model.step_costs().scale == 0) {}

bool Sight::may_step(Cell from, Move move) const { return holds(graph_.moves_from(from), move); }

bool Sight::may_cross(Cell from, Move move) const {
  if (rules_.moves > 4 || !is_diagonal(move)) return may_step(from, move);
  // With 4 moves no step crosses a corner. A segment may, by the rule for corners; on heights, only
  // where two steps could go round it.
  const auto stands = [&](Cell by) { return Word{obstacles_.can_stand(from + by)}; };
  const auto round = [&](int side) {
    const Move first = turned(move, side);
    return may_step(from, first) && may_step(moved(from, first), turned(move, -side));
  };
  return walls_allow(move, rules_.cut_corners, stands) != 0 && (!limited_ || round(1) || round(-1));
}

template <class Allowed>
std::optional<double> Sight::measure(Cell from, Cell to, const Allowed& allowed) const {
  const Cell way{sign(to.x - from.x), sign(to.y - from.y)};
  // Time runs in whole units from 0 to `end`, so that meeting a corner is an exact tie.
  const std::int64_t columns = std::max(1, std::abs(to.x - from.x));
  const std::int64_t rows = std::max(1, std::abs(to.y - from.y));
  const std::int64_t end = 2 * columns * rows;
  std::int64_t next_column = way.x == 0 ? end : rows;
  std::int64_t next_row = way.y == 0 ? end : columns;
  // Taken row by row, a segment is as long as the steps along it.
  double length = grid_.distance_in_row(from.y, from, to);
  double charged = 0;
  Cell cell = from;
  for (std::int64_t now = 0;;) {
    const std::int64_t next = std::min({next_column, next_row, end});
    charged += double(next - now) * charges_.at(grid_.shape.id(cell), 1) * length;
    if (next == end) return charged / double(end);
    const Move move = move_by({next == next_column ? way.x : 0, next == next_row ? way.y : 0});
    if (!allowed(cell, move)) return std::nullopt;
    if (next == next_column) next_column += 2 * rows;
    cell = moved(cell, move);
    if (next == next_row) {
      next_row += 2 * columns;
      if (!grid_.even_rows()) length = grid_.distance_in_row(cell.y, from, to);
    }
    now = next;
  }
}

std::optional<double> Sight::segment_cost(Cell from, Cell to) const {
  return measure(from, to, [&](Cell cell, Move move) { return may_cross(cell, move); });
}

void Sight::smooth(std::span<const Cell> path, std::vector<Cell>& waypoints) const {
  std::vector<Sum> so_far(path.size());
  for (std::size_t i = 1; i < path.size(); ++i) {
    const auto any = [](Cell, Move) { return true; };
    so_far[i] = so_far[i - 1].plus(measure(path[i - 1], path[i], any).value_or(0));
  }
  const auto joins = [&](std::size_t first, std::size_t last) {
    const auto cost = segment_cost(path[first], path[last]);
    return cost && (free_ || *cost <= so_far[last].since(so_far[first]) * (1 + 1e-9));
  };

  std::vector<std::size_t> kept{0};
  while (kept.back() + 1 < path.size()) {
    // Galloping finds a far cell in sight with few segments tried, however long the path.
    const std::size_t anchor = kept.back();
    std::size_t far = anchor + 1;
    bool growing = true;
    for (std::size_t stride = 1; stride != 0; stride = growing ? stride * 2 : stride / 2) {
      if (far + stride < path.size() && joins(anchor, far + stride)) {
        far += stride;
      } else {
        growing = false;
      }
    }
    while (kept.size() > 1 && joins(kept[kept.size() - 2], far)) kept.pop_back();
    kept.push_back(far);
  }
  for (const std::size_t index : std::span(kept).subspan(1)) waypoints.push_back(path[index]);
}

}  // namespace wayfield::detail
