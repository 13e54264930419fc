#include "finder/sight.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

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
      barriers_(model.barriers()),
      passable_(model.any_angle() && rules_.radius > 0 ? &model.passable() : nullptr),
      flight_(model.flies() ? &model.voxel_moves() : nullptr),
      any_angle_(model.any_angle()),
      corners_(std::max(rules_.cut_corners, any_angle_ ? CutCorners::one : CutCorners::never)),
      charges_(model.step_costs().charges),
      limited_(!any_angle_ && model.profile().has(kHeightLimits)),
      other_rule_(model.profile().has(kOtherRule)),
      free_(model.step_costs().scale == 0) {
  if (LegRules::apply_to(model)) leg_rules_.emplace(model, obstacles);
}

bool Sight::may_step(Cell from, Cell to) const {
  bool found = false;
  graph_.for_each_edge(from, [&](Edge edge) {
    found = found || (edge.to == to && graph_.price(from, edge) < kInfinity &&
                      (edge.move >= kFirstLeapMove || leg_rules_allow(from, kMoves[edge.move])));
  });
  return found;
}

bool Sight::is_open(Cell cell) const {
  if (passable_ == nullptr) return can_stand(cell);
  return grid_.shape.contains(cell) && passable_->test(cell) && !obstacles_.walls().contains(cell);
}

bool Sight::may_pass(Cell from, Cell to) const {
  const auto open = [&](Cell cell) { return is_open(grid_.wrapped(cell)); };
  const Cell by = grid_.offset(from, to);
  return by == Cell{} || (std::max(std::abs(by.x), std::abs(by.y)) == 1 &&
                          ground_allows(barriers_, from, move_by(by), false, corners_, open));
}

bool Sight::is_linked(Cell from, Cell to) const {
  bool found = false;
  graph_.far().for_each_link(from, [&](Edge edge) {
    found = found || (edge.to == to && graph_.price(from, edge) < kInfinity);
  });
  return found;
}

bool Sight::leg_rules_allow(Cell from, Cell by) const {
  if (!linked(kAnyAnglePart) || !leg_rules_ || by == Cell{}) return true;
  if (barriers_ != nullptr && !leg_rules_->has_room_at(vec(from))) return false;
  const Vec end = vec(from + by);
  const bool walled = !obstacles_.can_stand(grid_.wrapped(from + by));
  const CellSize size = grid_.cell_size(from.y + by.y);
  return all_parts(vec(from), end, [&](LegPart part) {
    // The agent need not climb onto a target where it cannot stand, nor do more than touch it.
    const Vec gap = kept_in(from + by, part.to) - part.to;
    return ((walled && span(end - part.middle()) < 1) || leg_rules_->within_grades(part)) &&
           ((walled && norm(gap * size) < rules_.radius) || leg_rules_->has_room(part));
  });
}

bool Sight::may_move(Cell from, Move move) const {
  from = grid_.wrapped(from);
  if (grid_.shape.contains(moved(from, move))) return holds(graph_.moves_from(from), move);
  return graph_.far().crossing(from, moves_of(rules_) & 1U << move) != 0;
}

bool Sight::may_cross(Cell from, Move move) const {
  if ((rules_.moves != 4 && !any_angle_) || !is_diagonal(move)) return may_move(from, move);
  // With 4 moves no step crosses a corner. A segment may, by the rule for corners; on heights, only
  // where two steps could go round it.
  const auto stands = [&](Cell cell) { return graph_.far().stands(cell); };
  const auto round = [&](int side) {
    const Move first = turned(move, side);
    return may_move(from, first) && may_move(moved(from, first), turned(move, -side));
  };
  return ground_allows(barriers_, from, move, false, corners_, stands) &&
         (!limited_ || round(1) || round(-1));
}

// The line leaves each hexagon where the centre of a neighbour becomes the nearer.
std::optional<double> Sight::measure_beside(Cell from, Cell by, int side,
                                            const auto& allowed) const {
  const bool rows = shoves_rows(grid_.hex);
  const auto dot = [&](Cell a, Cell b) {
    return std::int64_t{a.x} * b.x * (rows ? 1 : 3) + std::int64_t{a.y} * b.y * (rows ? 3 : 1);
  };
  const Cell line = grid_.way(from, by);
  double charged = 0;
  double entered = 0;
  Cell cell = from;
  while (cell != from + by) {
    const Cell here = grid_.way(from, cell - from);
    Move exit = kNoMove;
    std::pair<double, std::int64_t> first{kInfinity, 0};
    for_each_move(grid_.side_moves(cell), [&](Move move) {
      const Cell step = grid_.way(cell, kMoves[move]);
      if (dot(line, step) <= 0) return;
      const std::pair leaves{
          double(2 * dot(here, step) + dot(step, step)) / double(2 * dot(line, step)),
          side * (std::int64_t{line.x} * step.y - std::int64_t{line.y} * step.x)};
      if (leaves < first) std::tie(first, exit) = std::pair{leaves, move};
    });
    if (!allowed(cell, exit)) return std::nullopt;
    charged += (first.first - std::exchange(entered, first.first)) * charge(cell);
    cell = moved(cell, exit);
  }
  return (charged + (1 - entered) * charge(cell)) * grid_.length_in_row(0, line);
}

std::optional<double> Sight::measure(Cell from, Cell by, const auto& allowed) const {
  if (grid_.hexagons()) {
    const auto left = measure_beside(from, by, -1, allowed);
    const auto right = left ? measure_beside(from, by, 1, allowed) : std::nullopt;
    return right ? std::max(left, right) : std::nullopt;
  }
  const Cell way{sign(by.x), sign(by.y)};
  // Time runs in whole units from 0 to `end`, so that meeting a corner is an exact tie.
  const std::int64_t columns = std::max(1, std::abs(by.x));
  const std::int64_t rows = std::max(1, std::abs(by.y));
  const std::int64_t end = 2 * columns * rows;
  std::int64_t next_column = way.x == 0 ? end : rows;
  std::int64_t next_row = way.y == 0 ? end : columns;
  // Taken row by row, a segment is as long as the steps along it.
  double length = grid_.length_in_row(from.y, by);
  double charged = 0;
  Cell cell = from;
  for (std::int64_t now = 0;;) {
    const std::int64_t next = std::min({next_column, next_row, end});
    charged += double(next - now) * charge(cell) * length;
    if (next == end) return charged / double(end);
    const Move move = move_by({next == next_column ? way.x : 0, next == next_row ? way.y : 0});
    if (!allowed(cell, move)) return std::nullopt;
    if (next == next_column) next_column += 2 * rows;
    cell = moved(cell, move);
    if (next == next_row) {
      next_row += 2 * columns;
      if (!grid_.even_rows()) length = grid_.length_in_row(cell.y, by);
    }
    now = next;
  }
}

// No segment climbs more than the steps that it replaces, so a `climb_cost` is left out.
std::optional<double> Sight::measure_flight(Cell from, Cell to, bool judges) const {
  const Voxel start = grid_.voxel_of(from);
  const Voxel goal = grid_.voxel_of(to);
  const std::array by{goal.x - start.x, goal.y - start.y, goal.z - start.z};
  const double level = grid_.length_in_row(0, {by[0], by[1]});
  const double height = std::abs(by[2]) * grid_.cell_depth;
  if (judges && by[2] != 0 &&
      (grid_.cell_depth > inclusive(by[2] > 0 ? rules_.max_climb : rules_.max_drop) ||
       100 * height / level > inclusive(by[2] > 0 ? rules_.max_uphill : rules_.max_downhill))) {
    return std::nullopt;
  }
  // As on a floor, time runs in whole units, so that meeting an edge or a corner is an exact tie.
  std::int64_t end = 2;
  for (const int cells : by) end *= std::max(1, std::abs(cells));
  std::array<std::int64_t, 3> borders{};  // When it next crosses one, on each axis.
  for (std::size_t axis = 0; axis < 3; ++axis) {
    borders[axis] = by[axis] == 0 ? end : end / 2 / std::abs(by[axis]);
  }
  const Sides heading = heading_bits({by[0], by[1]});
  double charged = 0;
  Cell cell = from;
  for (std::int64_t now = 0;;) {
    if (judges && barriers_ != nullptr && (barriers_->at(cell) & heading) != 0) return std::nullopt;
    const std::int64_t next = std::min(std::ranges::min(borders), end);
    charged += double(next - std::exchange(now, next)) * charge(cell);
    if (next == end) return charged / double(end) * std::hypot(level, height);
    const auto cross = [&](std::size_t axis) {
      if (borders[axis] != next) return 0;
      borders[axis] += end / std::abs(by[axis]);
      return sign(by[axis]);
    };
    const Voxel step{cross(0), cross(1), cross(2)};
    const Cube move = 1U << cube_bit(step);
    const Cell left = std::exchange(cell, cell + grid_.cell_of(step));
    if (judges && graph_.far().clear_flights(left, move, cell == to ? move : 0) == 0) {
      return std::nullopt;
    }
  }
}

std::optional<double> Sight::segment_cost(Cell from, Cell to) const {
  if (other_rule_ && from != to) return std::nullopt;
  if (linked(kVolumesPart) && flight_ != nullptr) return measure_flight(from, to, true);
  if (grid_.floors_between(from, to) != 0) return std::nullopt;
  const Cell by = grid_.offset(from, to);
  const Sides heading = heading_bits(grid_.way(from, by));
  const bool walled = !obstacles_.can_stand(to);
  const auto stands = [&](Cell cell) {
    cell = grid_.wrapped(cell);
    return cell == to || is_open(cell);
  };
  const CutCorners corners = grid_.hexagons() ? CutCorners::always : corners_;
  return measure(from, by, [&](Cell cell, Move move) {
    const bool hits = walled && grid_.wrapped(moved(cell, move)) == to;
    return (hits || passable_ != nullptr
                ? ground_allows(barriers_, cell, move, false, corners, stands)
                : may_cross(cell, move)) &&
           (barriers_ == nullptr ||
            ((barriers_->at(cell) | barriers_->at(moved(cell, move))) & heading) == 0);
  });
}

std::optional<Cell> Sight::walked(Cell from, Cell to) const {
  if (!graph_.far().may_leave(from)) return to - from;
  std::optional<Cell> offset;
  bool leap = false;
  graph_.for_each_edge(from, [&](Edge edge) {
    if (edge.to != to) return;
    leap = leap || is_leap(edge.move);
    // Round a narrow map several moves may join the two, and the path has taken a cheapest.
    const auto length = [&](Cell by) { return grid_.step_length(from, by); };
    if (is_vertical(edge.move)) offset = to - from;
    if (edge.move < kFirstLeapMove && (!offset || length(kMoves[edge.move]) < length(*offset))) {
      offset = kMoves[edge.move];
    }
  });
  return leap ? std::nullopt : offset;
}

void Sight::smooth(std::span<const Cell> path, std::span<const LinkTaken> links,
                   std::vector<Cell>& waypoints) const {
  std::vector<Cell> steps;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const bool linked = std::ranges::binary_search(links, at, {}, &LinkTaken::step);
    const bool last = at + 1 == path.size();
    if (const auto step = last || linked ? std::nullopt : walked(path[at], path[at + 1])) {
      steps.push_back(*step);
      continue;
    }
    smooth_walk(path.subspan(at - steps.size(), steps.size() + 1), steps, waypoints);
    steps.clear();
    if (!last) waypoints.push_back(path[at + 1]);
  }
}

void Sight::smooth_walk(std::span<const Cell> path, std::span<const Cell> steps,
                        std::vector<Cell>& waypoints) const {
  std::vector<Sum> so_far(path.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto any = [](Cell, Move) { return true; };
    const auto cost = linked(kVolumesPart) && flight_ != nullptr
                          ? measure_flight(path[i], path[i + 1], false)
                          : measure(path[i], steps[i], any);
    so_far[i + 1] = so_far[i].plus(cost.value_or(0));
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
