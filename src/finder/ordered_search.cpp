#include "finder/ordered_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <tuple>

namespace wayfield::detail {
namespace {

struct Waiting {
  std::int64_t rank;
  std::int64_t arrival;
  Cell cell;
  std::uint32_t steps;
  std::uint32_t came_from;  // A position among the expanded cells.

  bool operator<(const Waiting& other) const {  // The queue gives its greatest first.
    return std::tie(rank, arrival) > std::tie(other.rank, other.arrival);
  }
};

}  // namespace

PacmanAnswer ordered_search(const Grid& grid, Cell start, Cell goal, PacmanSearch order) {
  const bool closes_on_joining = order == PacmanSearch::bfs || order == PacmanSearch::dfs;
  std::vector<bool> closed(static_cast<std::size_t>(grid.width()) * grid.height());
  const auto is_closed = [&](Cell cell) {
    return closed[static_cast<std::size_t>(cell.y) * grid.width() + cell.x];
  };
  std::priority_queue<Waiting> frontier;
  std::int64_t arrivals = 0;
  const auto join = [&](Cell cell, std::uint32_t steps, std::uint32_t came_from) {
    if (grid.blocked(cell) || is_closed(cell)) return;
    is_closed(cell) = closes_on_joining;
    std::int64_t rank = order == PacmanSearch::dfs ? -arrivals : steps;
    if (order == PacmanSearch::astar) {
      rank += std::abs(cell.x - goal.x) + std::abs(cell.y - goal.y);
    }
    frontier.push({rank, arrivals++, cell, steps, came_from});
  };

  PacmanAnswer result{.algorithm = order};
  std::vector<std::uint32_t> came_from;
  for (join(start, 0, 0); !frontier.empty();) {
    const Waiting next = frontier.top();
    frontier.pop();
    if (!closes_on_joining && is_closed(next.cell)) continue;
    is_closed(next.cell) = true;
    const auto position = static_cast<std::uint32_t>(result.expanded.size());
    result.expanded.push_back(next.cell);
    came_from.push_back(next.came_from);
    if (next.cell == goal) {
      for (auto at = position; at != 0; at = came_from[at]) {
        result.path.push_back(result.expanded[at]);
      }
      result.path.push_back(start);
      std::ranges::reverse(result.path);
      break;
    }
    for (const Cell step : {Cell{0, -1}, Cell{-1, 0}, Cell{1, 0}, Cell{0, 1}}) {
      join({next.cell.x + step.x, next.cell.y + step.y}, next.steps + 1, position);
    }
  }
  return result;
}

}  // namespace wayfield::detail
