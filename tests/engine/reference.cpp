#include "engine/reference.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>

namespace wayfield::test {
namespace {

constexpr double kSlack = 1e-9;

Cell minus(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }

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
    const double to_wall = gap_to_wall(cell, floor, std::max(reach, rules_.radius));
    double gap = to_wall;
    for (const Cell other : blocked) gap = std::min(gap, distance(cell, other));
    if (gap <= rules_.radius + kSlack) free[index(cell)] = false;
    if (to_wall < reach) charges_[index(cell)] *= 1 + weight * (1 - to_wall / reach);
  }
  for (const Cell cell : cells_) {
    bool fits = true;
    for (int y = cell.y; y < cell.y + rules_.agent_size; ++y) {
      for (int x = cell.x; x < cell.x + rules_.agent_size; ++x) {
        fits = fits && whole_.contains({x, y}) && free[index({x, y})];
      }
    }
    stands_.push_back(fits);
    if (fits) standing_.push_back(cell);
  }
}

double Reference::gap_to_wall(Cell cell, const std::vector<bool>& free, double reach) const {
  const CellSize size = grid_.cell_size(cell.y);
  const int span = int(2 * reach / std::min(size.x, size.y));  // Twice, for rows that differ.
  double least = kInfinity;
  for (int y = cell.y - span; y <= cell.y + span; ++y) {
    for (int x = cell.x - span; x <= cell.x + span; ++x) {
      if (whole_.contains({x, y}) && !free[index({x, y})])
        least = std::min(least, distance(cell, {x, y}));
    }
  }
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
  const auto [dx, dy] = minus(to, from);
  if (rules_.diagonal_cost && dx != 0 && dy != 0)
    return *rules_.diagonal_cost * grid_.cell_size().x;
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

double Reference::step_cost(Cell from, Cell to) const {
  const auto [dx, dy] = minus(to, from);
  if (std::ranges::count(moves_, Cell{dx, dy}) == 0 || !stands(from) || !stands(to))
    return kInfinity;
  const double length = step_length(from, to);
  const double low = grid_.height_at(from);
  const double high = grid_.height_at(to);
  double walked = walk(length, high - low);
  double charged = rules_.charge == Charge::mean ? (charge(from) + charge(to)) / 2 : charge(to);
  if (std::abs(dx * dy) == 1) {
    const int blocked_sides = int(!stands({from.x, to.y})) + int(!stands({to.x, from.y}));
    if (blocked_sides > int(rules_.cut_corners)) return kInfinity;
  } else if (std::abs(dx * dy) == 2) {
    const Cell one{(from.x + to.x) / 2, (from.y + to.y) / 2};
    const Cell other{(from.x + to.x + 1) / 2, (from.y + to.y + 1) / 2};
    if (!stands(one) || !stands(other)) return kInfinity;
    const double midway = (grid_.height_at(one) + grid_.height_at(other)) / 2;
    walked = walk(length / 2, midway - low) + walk(length / 2, high - midway);
    charged = (charge(from) + charge(to) + charge(one) + charge(other)) / 4;
  }
  return walked == kInfinity ? kInfinity : walked * charged;
}

double Reference::path_cost(std::span<const Cell> path) const {
  double cost = !path.empty() && stands(path[0]) ? rules_.turn_cost * turns(path) : kInfinity;
  for (std::size_t i = 1; i < path.size(); ++i) cost += step_cost(path[i - 1], path[i]);
  return cost;
}

std::vector<double> Reference::field(std::span<const Cell> sources, bool backward,
                                     std::span<const Cell> via) const {
  // Cost, cell, places passed, and heading: 0 for none, else 1 more than a move's position.
  using State = std::tuple<double, std::size_t, std::size_t, std::size_t>;
  std::priority_queue<State, std::vector<State>, std::greater<>> frontier;
  for (const Cell source : sources) {
    if (stands(source)) frontier.emplace(0, index(source), 0, 0);
  }
  const std::size_t headings = moves_.size() + 1;
  std::vector<bool> settled(cells_.size() * (via.size() + 1) * headings);
  const auto state = [&](std::size_t passed, std::size_t at, std::size_t heading) {
    return (passed * cells_.size() + at) * headings + heading;
  };
  std::vector<double> offered(settled.size(), kInfinity);
  std::vector<double> best(cells_.size(), kInfinity);
  while (!frontier.empty()) {
    auto [cost, at, passed, heading] = frontier.top();
    frontier.pop();
    const Cell cell = cells_[at];
    while (passed < via.size() && via[passed] == cell) ++passed;
    if (settled[state(passed, at, heading)]) continue;
    settled[state(passed, at, heading)] = true;
    if (passed == via.size()) best[at] = std::min(best[at], cost);
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      const Cell other{cell.x + moves_[move].x, cell.y + moves_[move].y};
      const std::size_t onward = rules_.turn_cost > 0 ? move + 1 : 0;
      if (!stands(other) || settled[state(passed, index(other), onward)]) continue;
      const double step = backward ? step_cost(other, cell) : step_cost(cell, other);
      if (step == kInfinity) continue;
      const double turn = heading == 0 || heading == move + 1 ? 0 : rules_.turn_cost;
      double& known = offered[state(passed, index(other), onward)];
      if (cost + step + turn >= known) continue;
      known = cost + step + turn;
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
