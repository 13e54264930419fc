#include "textbook.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <queue>
#include <span>
#include <utility>

namespace wayfield::bench {

Textbook::Textbook(const Grid& grid, const Rules& rules)
    : rules_(rules), hexagons_(grid.hex() == Hex::odd_r), stride_(grid.width() + 2) {
  for (int y = -1; y <= grid.height(); ++y) {
    for (int x = -1; x <= grid.width(); ++x) {
      open_.push_back(grid.blocked({x, y}) ? 0 : 1);
      least_charge_ = std::min(least_charge_, grid.cost_at({x, y}));
      if (grid.has_costs()) charges_.push_back(float(grid.cost_at({x, y})));
      if (grid.has_heights()) heights_.push_back(float(grid.height_at({x, y})));
    }
  }
  cost_.resize(open_.size());
  parent_ = seen_ = closed_ = queue_ = std::vector<int>(open_.size());
}

template <bool kLayers, bool kHexagons, class Visit>
void Textbook::for_each_step(int cell, const Visit& visit) const {
  static constexpr std::array<Cell, 8> kSteps{
      {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  static constexpr std::array<Cell, 6> kFromEvenRow{
      {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}}};
  static constexpr std::array<Cell, 6> kFromOddRow{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}}};
  std::span<const Cell> steps = std::span(kSteps).first(std::size_t(rules_.moves));
  if constexpr (kHexagons) steps = (cell / stride_ - 1) % 2 == 0 ? kFromEvenRow : kFromOddRow;
  for (const auto [dx, dy] : steps) {
    const int next = cell + dy * stride_ + dx;
    if (open_[next] == 0) continue;
    double cost = 1;
    if (!kHexagons && dx != 0 && dy != 0) {
      if (2 - open_[cell + dx] - open_[next - dx] > int(rules_.cut_corners)) continue;
      cost = std::numbers::sqrt2;
    }
    if constexpr (kLayers) {
      if (!heights_.empty() && heights_[next] - heights_[cell] > rules_.max_climb) continue;
      if (!charges_.empty()) {
        cost *=
            (double{charges_[rules_.charge == Charge::mean ? cell : next]} + charges_[next]) / 2;
      }
    }
    visit(next, cost);
  }
}

template <bool kLayers, bool kHexagons, class Estimate>
void Textbook::best_first(int start, int goal, const Estimate& estimate) {
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  const auto reach = [&](int cell, int from, double cost) {
    seen_[cell] = search_;
    cost_[cell] = cost;
    parent_[cell] = from;
    frontier.emplace(cost + estimate(cell), cell);
  };
  ++search_;
  reach(start, -1, 0);
  while (!frontier.empty() && frontier.top().second != goal) {
    const int cell = frontier.top().second;
    frontier.pop();
    if (std::exchange(closed_[cell], search_) == search_) continue;
    for_each_step<kLayers, kHexagons>(cell, [&](int next, double step) {
      const double cost = cost_[cell] + step;
      if (seen_[next] != search_ || cost < cost_[next] - 1e-9) reach(next, cell, cost);
    });
  }
}

double Textbook::cost_of(int cell) const {
  return seen_[cell] == search_ ? cost_[cell] : kInfinity;
}

template <bool kHexagons>
void Textbook::search(Cell start, Cell goal) {
  const double diagonal_extra = rules_.moves == 4 ? 1 : std::numbers::sqrt2 - 1;
  const auto estimate = [&](int cell) {
    const int across = cell % stride_ - 1 - goal.x;
    const int row = cell / stride_ - 1;
    const int rows = std::abs(row - goal.y);
    if constexpr (kHexagons) {
      // Each change of row also moves half a cell to either side.
      const int halves = std::abs(2 * across + row % 2 - goal.y % 2);
      const int steps = rows + std::max(0, halves - rows) / 2;
      return steps * least_charge_;
    }
    const int columns = std::abs(across);
    return (std::max(columns, rows) + diagonal_extra * std::min(columns, rows)) * least_charge_;
  };
  if (charges_.empty() && heights_.empty()) {
    best_first<false, kHexagons>(index(start), index(goal), estimate);
  } else {
    best_first<true, kHexagons>(index(start), index(goal), estimate);
  }
}

double Textbook::astar(Cell start, Cell goal) {
  hexagons_ ? search<true>(start, goal) : search<false>(start, goal);
  path_.clear();
  for (int cell = index(goal); cell >= 0 && seen_[cell] == search_; cell = parent_[cell]) {
    path_.push_back({cell % stride_ - 1, cell / stride_ - 1});
  }
  std::ranges::reverse(path_);
  return cost_of(index(goal));
}

double Textbook::dijkstra_field(Cell start, Cell probe) {
  best_first<true, false>(index(start), -1, [](int) { return 0.0; });
  return cost_of(index(probe));
}

double Textbook::breadth_first_field(Cell start, Cell probe) {
  std::ranges::fill(cost_, kInfinity);
  std::vector<int>& queue = queue_;
  std::size_t end = 0;
  queue[end++] = index(start);
  cost_[index(start)] = 0;
  for (std::size_t front = 0; front != end; ++front) {
    const int cell = queue[front];
    for_each_step<true, false>(cell, [&](int next, double) {
      if (cost_[next] < kInfinity) return;
      cost_[next] = cost_[cell] + 1;
      parent_[next] = cell;
      queue[end++] = next;
    });
  }
  return cost_[index(probe)];
}

double textbook_hill_climb(const std::string& letters) {
  // Line ends are lower than any letter, so they serve as a border, and mark the cells seen.
  const auto stride = int(letters.find('\n')) + 1;
  std::string map = std::string(stride, '\n') + letters + std::string(stride, '\n');
  const auto start = int(map.find('S'));
  const auto summit = int(map.find('E'));
  map[start] = 'a';
  map[summit] = '\n';
  struct Visit {
    int cell;
    int steps;
    char height;
  };
  std::queue<Visit> frontier({{summit, 0, 'z'}});
  int from_lowest = 0;
  for (; !frontier.empty(); frontier.pop()) {
    const auto [cell, steps, height] = frontier.front();
    if (height == 'a' && from_lowest == 0) from_lowest = steps;
    if (cell == start) return steps + from_lowest;
    for (const int next : {cell + 1, cell + stride, cell - 1, cell - stride}) {
      if (map[next] + 1 >= height) frontier.push({next, steps + 1, std::exchange(map[next], '\n')});
    }
  }
  return kInfinity;
}

}  // namespace wayfield::bench
