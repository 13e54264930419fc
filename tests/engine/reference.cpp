#include "engine/reference.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>

namespace wayfield::test {
namespace {

constexpr double kSlack = 1e-9;

Cell plus(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
Cell minus(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }

/// The two cells that a knight's move crosses.
std::pair<Cell, Cell> crossed(Cell from, Cell to) {
  return {{(from.x + to.x) / 2, (from.y + to.y) / 2},
          {(from.x + to.x + 1) / 2, (from.y + to.y + 1) / 2}};
}

double length_of(double across, double down) { return std::sqrt(across * across + down * down); }

std::vector<Cell> moves_for(int count) {
  std::vector<Cell> moves;
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      const int squared = x * x + y * y;
      if (squared == 1 || (squared == 2 && count >= 8) || (squared == 5 && count == 16)) {
        moves.push_back({x, y});
      }
    }
  }
  return moves;
}

}  // namespace

Reference::Reference(const Grid& grid, Rules rules, std::span<const Cell> blocked)
    : grid_(grid),
      whole_(0, 0, grid.width(), grid.height()),
      rules_(std::move(rules)),
      moves_(moves_for(rules_.moves)) {
  std::vector<bool> free;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const std::size_t kind = grid.class_at({x, y});
      const double price = kind < rules_.class_costs.size() ? rules_.class_costs[kind] : 1;
      cells_.push_back({x, y});
      charges_.push_back(grid.cost_at({x, y}) * price);
      free.push_back(!grid.blocked({x, y}) && price != kInfinity);
    }
  }
  const auto [reach, weight] = rules_.keep_away;
  const std::vector<bool> floor = free;
  for (const Cell cell : cells_) {
    const double to_wall = gap_to_wall(cell, floor, reach);
    if (to_wall < reach) charges_[index(cell)] *= 1 + weight * (1 - to_wall / reach);
    const auto overlaps = [&](Cell wall) {
      const CellSize size = grid.cell_size(cell.y);
      const double across = std::max(std::abs(cell.x - wall.x) - 0.5, 0.0) * size.x;
      const double down = std::max(std::abs(cell.y - wall.y) - 0.5, 0.0) * size.y;
      return cell == wall || length_of(across, down) < rules_.radius - kSlack;
    };
    if (std::ranges::any_of(blocked, overlaps)) free[index(cell)] = false;
    for (const Cell other : around(cell, rules_.radius)) {
      if (!floor[index(other)] && overlaps(other)) free[index(cell)] = false;
    }
  }
  for (int y = 0; y < rules_.agent_size; ++y) {
    for (int x = 0; x < rules_.agent_size; ++x) body_.push_back({x, y});
  }
  for (const Cell cell : cells_) {
    bool fits = true;
    for (const Cell part : body_) {
      fits = fits && whole_.contains(plus(cell, part)) && free[index(plus(cell, part))];
      // The cells that this reads come later, so they still have their own charges.
      if (fits) charges_[index(cell)] = std::max(charge(cell), charge(plus(cell, part)));
    }
    stands_.push_back(fits);
    if (fits) standing_.push_back(cell);
  }
}

std::vector<Cell> Reference::around(Cell cell, double reach) const {
  const CellSize size = grid_.cell_size(cell.y);
  const int span = int(2 * reach / std::min(size.x, size.y));  // Twice, for rows that differ.
  std::vector<Cell> cells;
  for (int y = cell.y - span; y <= cell.y + span; ++y) {
    for (int x = cell.x - span; x <= cell.x + span; ++x) {
      if (whole_.contains({x, y})) cells.push_back({x, y});
    }
  }
  return cells;
}

double Reference::gap_to_wall(Cell cell, const std::vector<bool>& free, double reach) const {
  double least = kInfinity;
  for (const Cell other : around(cell, reach)) {
    if (!free[index(other)]) least = std::min(least, distance(cell, other));
  }
  return least;
}

double Reference::reach(Cell place, Cell goal) const {
  double least = kInfinity;
  for (const Cell part : body_) least = std::min(least, distance(plus(place, part), goal));
  return least;
}

std::size_t Reference::index(Cell cell) const {
  return std::size_t(cell.y) * std::size_t(whole_.width) + std::size_t(cell.x);
}

bool Reference::stands(Cell cell) const { return whole_.contains(cell) && stands_[index(cell)]; }

double Reference::distance(Cell a, Cell b) const {
  const CellSize size = grid_.cell_size((a.y + b.y) / 2);
  return length_of((a.x - b.x) * size.x, (a.y - b.y) * size.y);
}

double Reference::step_length(Cell from, Cell to) const {
  const bool diagonal = rules_.diagonal_cost && from.x != to.x && from.y != to.y;
  return diagonal ? *rules_.diagonal_cost * grid_.cell_size().x : true_length(from, to);
}

double Reference::true_length(Cell from, Cell to) const {
  const auto [dx, dy] = minus(to, from);
  const CellSize one = grid_.cell_size(from.y);
  const CellSize other = grid_.cell_size(to.y);
  const double between = std::abs(dy) == 2 ? grid_.cell_size(from.y + dy / 2).y : 0;
  return length_of(dx * (one.x + other.x) / 2, dy == 0 ? 0 : (one.y + other.y) / 2 + between);
}

double Reference::walk(double length, double rise) const {
  rise *= rules_.z_scale;
  const double slope = rise / length;
  if (rise > rules_.max_climb + kSlack || -rise > rules_.max_drop + kSlack ||
      100 * slope > rules_.max_uphill + kSlack || -100 * slope > rules_.max_downhill + kSlack) {
    return kInfinity;
  }
  if (rules_.walk == Walk::tobler)
    return length * 3.6 / (6 * std::exp(-3.5 * std::abs(slope + 0.05)));
  if (rules_.walk == Walk::distance) return length;
  if (rise >= 0) return 0.72 * length + 6 * rise;
  return 0.72 * length + (slope < -0.2125 ? -1.9998 : 1.9998) * rise;
}

double Reference::walk(Cell from, Cell to) const {
  const double length = step_length(from, to);
  const double low = grid_.height_at(from);
  const double high = grid_.height_at(to);
  if (std::abs((to.x - from.x) * (to.y - from.y)) != 2) return walk(length, high - low);
  const auto [one, other] = crossed(from, to);
  const double midway = (grid_.height_at(one) + grid_.height_at(other)) / 2;
  return walk(length / 2, midway - low) + walk(length / 2, high - midway);
}

double Reference::step_cost(Cell from, Cell to) const {
  const auto [dx, dy] = minus(to, from);
  if (std::ranges::count(moves_, Cell{dx, dy}) == 0 || !stands(from) || !stands(to))
    return kInfinity;
  double charged = rules_.charge == Charge::mean ? (charge(from) + charge(to)) / 2 : charge(to);
  if (std::abs(dx * dy) == 1) {
    const int blocked_sides = int(!stands({from.x, to.y})) + int(!stands({to.x, from.y}));
    if (blocked_sides > int(rules_.cut_corners)) return kInfinity;
  } else if (std::abs(dx * dy) == 2) {
    const auto [one, other] = crossed(from, to);
    if (!stands(one) || !stands(other)) return kInfinity;
    charged = (charge(from) + charge(to) + charge(one) + charge(other)) / 4;
  }
  for (const Cell part : std::span(body_).subspan(1)) {
    if (walk(plus(from, part), plus(to, part)) == kInfinity) return kInfinity;
  }
  const double walked = walk(from, to);
  return walked == kInfinity ? kInfinity : walked * charged;
}

double Reference::path_cost(std::span<const Cell> path) const {
  double cost = !path.empty() && stands(path[0]) ? rules_.turn_cost * turns(path) : kInfinity;
  for (std::size_t i = 1; i < path.size(); ++i) cost += step_cost(path[i - 1], path[i]);
  return cost;
}

std::vector<double> Reference::field(std::span<const Cell> sources, bool backward,
                                     std::span<const Cell> via) const {
  std::vector<double> costs;
  for (const Best& best : search(sources, backward, via)) costs.push_back(best.first);
  return costs;
}

std::vector<Reference::Best> Reference::search(std::span<const Cell> sources, bool backward,
                                               std::span<const Cell> via) const {
  // Cost and length, cell, places passed, and heading: 0 for none, else 1 more than a move's
  // position.
  using State = std::tuple<Best, std::size_t, std::size_t, std::size_t>;
  std::priority_queue<State, std::vector<State>, std::greater<>> frontier;
  for (const Cell source : sources) {
    if (stands(source)) frontier.emplace(Best{}, index(source), 0, 0);
  }
  const std::size_t headings = moves_.size() + 1;
  std::vector<bool> settled(cells_.size() * (via.size() + 1) * headings);
  const auto state = [&](std::size_t passed, std::size_t at, std::size_t heading) {
    return (passed * cells_.size() + at) * headings + heading;
  };
  std::vector<Best> offered(settled.size(), {kInfinity, 0});
  std::vector<Best> best(cells_.size(), {kInfinity, 0});
  while (!frontier.empty()) {
    auto [so_far, at, passed, heading] = frontier.top();
    frontier.pop();
    const Cell cell = cells_[at];
    while (passed < via.size() && via[passed] == cell) ++passed;
    if (settled[state(passed, at, heading)]) continue;
    settled[state(passed, at, heading)] = true;
    if (passed == via.size()) best[at] = std::min(best[at], so_far);
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      const Cell other{cell.x + moves_[move].x, cell.y + moves_[move].y};
      const std::size_t onward = rules_.turn_cost > 0 ? move + 1 : 0;
      if (!stands(other) || settled[state(passed, index(other), onward)]) continue;
      const double step = backward ? step_cost(other, cell) : step_cost(cell, other);
      if (step == kInfinity) continue;
      const double turn = heading == 0 || heading == move + 1 ? 0 : rules_.turn_cost;
      const Best next{so_far.first + step + turn, so_far.second + true_length(cell, other)};
      Best& known = offered[state(passed, index(other), onward)];
      if (next >= known) continue;
      known = next;
      frontier.emplace(known, index(other), passed, onward);
    }
  }
  return best;
}

int turns(std::span<const Cell> path) {
  int count = 0;
  for (std::size_t i = 2; i < path.size(); ++i) {
    count += int(minus(path[i], path[i - 1]) != minus(path[i - 1], path[i - 2]));
  }
  return count;
}

}  // namespace wayfield::test
