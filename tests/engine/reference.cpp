// Where the agent can stand, and what each place costs.

#include "engine/reference.hpp"

#include <algorithm>

namespace wayfield::test {

Reference::Reference(const Grid& grid, Rules rules, std::span<const Cell> blocked,
                     StepRule step_rule, EndHeadings ends)
    : grid_(grid),
      geometry_(grid),
      whole_(0, 0, grid.width(), grid.rows()),
      rules_(std::move(rules)),
      step_rule_(std::move(step_rule)),
      ends_(ends) {
  std::vector<bool> free;
  for (int y = 0; y < grid.rows(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const std::size_t kind = grid.class_at({x, y});
      const double price = kind < rules_.class_costs.size() ? rules_.class_costs[kind] : 1;
      cells_.push_back({x, y});
      charges_.push_back(grid.cost_at({x, y}) * price);
      free.push_back(!grid.blocked({x, y}) && price != kInfinity);
    }
  }
  for (const Fence& fence : grid.fences()) {
    barred_.resize(cells_.size());
    barred_[index(fence.from)].push_back(fence.to);
    if (!fence.one_way) barred_[index(fence.to)].push_back(fence.from);
  }
  for (int y = 0; y < rules_.agent_size; ++y) {
    for (int x = 0; x < rules_.agent_size; ++x) body_.push_back({x, y});
  }
  if (rules_.keep_away.reach > 0) keep_away_from_walls(free);
  const std::vector<bool> unbuilt = free;
  for (const Cell cell : blocked) free[index(cell)] = false;
  air_ = free;

  std::vector<bool> clear = free;
  for (const Cell cell : cells_)
    clear[index(cell)] =
        free[index(cell)] && (flies() ? ball_fits(cell, free) : disc_fits(cell, free));
  const std::vector<double> own_charges = charges_;
  for (const Cell cell : cells_) {
    stands_.push_back(walks() ? walker_fits(cell, unbuilt) : square_fits(cell, clear));
    if (!stands_.back()) continue;
    standing_.push_back(cell);
    for (const Cell part : body_) {
      charges_[index(cell)] = std::max(charge(cell), own_charges[index(plus(cell, part))]);
    }
  }
}

std::size_t Reference::index(Cell cell) const {
  if (!whole_.contains(cell)) cell = geometry_.wrapped(cell);
  return std::size_t(cell.y) * std::size_t(whole_.width) + std::size_t(cell.x);
}

bool Reference::stands(Cell cell) const { return on_map(cell) && stands_[index(cell)]; }

bool Reference::bars(Cell from, Cell to) const {
  return !barred_.empty() && on_map(from) &&
         std::ranges::count(barred_[index(from)], geometry_.wrapped(to)) != 0;
}

bool Reference::parted(Cell one, Cell other) const { return bars(one, other) || bars(other, one); }

bool Reference::fenced(Cell from, Cell to) const {
  return std::ranges::any_of(body_,
                             [&](Cell part) { return bars(plus(from, part), plus(to, part)); });
}

bool Reference::against(Cell place, Cell way) const {
  return std::ranges::any_of(body_, [&](Cell part) {
    const OneWay only = grid_.one_way_at(geometry_.wrapped(plus(place, part)));
    return (only == OneWay::east && way.x < 0) || (only == OneWay::west && way.x > 0) ||
           (only == OneWay::south && way.y < 0) || (only == OneWay::north && way.y > 0);
  });
}

std::vector<Cell> Reference::around(Cell cell, double reach) const {
  if (flies()) return cells_;
  const CellSize size = grid_.cell_size(cell.y);
  const int span = int(2 * reach / std::min(size.x, size.y));  // Twice, for rows that differ.
  std::vector<Cell> cells;
  for (int y = cell.y - span; y <= cell.y + span; ++y) {
    for (int x = cell.x - span; x <= cell.x + span; ++x) {
      if (on_map({x, y}) && geometry_.floor_of({x, y}) == geometry_.floor_of(cell))
        cells.push_back({x, y});
    }
  }
  return cells;
}

void Reference::keep_away_from_walls(const std::vector<bool>& floor) {
  const auto [reach, weight] = rules_.keep_away;
  for (const Cell cell : cells_) {
    double gap = reach;
    for (const Cell other : around(cell, reach)) {
      if (floor[index(other)]) continue;
      gap = std::min(gap, distance(cell, geometry_.wrapped(other)));
    }
    charges_[index(cell)] *= 1 + weight * (1 - gap / reach);
  }
}

bool Reference::disc_fits(Cell cell, const std::vector<bool>& free) const {
  constexpr double kTouching = 1e-9;
  if (rules_.radius == 0) return true;
  for (const Cell other : around(cell, rules_.radius)) {
    const bool wall = !free[index(other)];
    if (!wall && (barred_.empty() || barred_[index(other)].empty())) continue;
    for (const Cell side : geometry_.sides(other)) {
      if (!wall && !bars(other, side)) continue;
      if (geometry_.gap_to_side(cell, other, side) < rules_.radius - kTouching) return false;
    }
  }
  return true;
}

bool Reference::square_fits(Cell cell, const std::vector<bool>& free) const {
  return std::ranges::all_of(body_, [&](Cell part) {
    const Cell own = plus(cell, part);
    return on_map(own) && geometry_.floor_of(own) == geometry_.floor_of(cell) && free[index(own)] &&
           (part.x == 0 || !parted(own, minus(own, {1, 0}))) &&
           (part.y == 0 || !parted(own, minus(own, {0, 1})));
  });
}

double Reference::reach(Cell place, Cell goal) const {
  double least = kInfinity;
  for (const Cell part : body_) {
    // Where rows differ in size, the gap is measured as the body's steps are: at its place.
    const bool at_place = grid_.cell_sizes().size() > 1;
    const Cell from = at_place ? place : geometry_.wrapped(plus(place, part));
    const Cell to = at_place ? geometry_.wrapped(minus(goal, part)) : goal;
    if (on_map(to)) least = std::min(least, distance(from, to));
  }
  return least;
}

}  // namespace wayfield::test
