#include "fleet/streets.hpp"

namespace wayfield::detail::fleet {
namespace {

constexpr int kAgainstTheStream = 3;

/// Each line goes the way that has had fewer steps so far. Plain turns would send all the aisles
/// one way where the shelves between them are an odd number of cells deep.
std::vector<int> balanced_directions(const std::vector<std::int64_t>& steps) {
  std::vector<int> directions;
  directions.reserve(steps.size());
  std::int64_t balance = 0;
  for (const std::int64_t count : steps) {
    directions.push_back(balance > 0 ? -1 : 1);
    balance += directions.back() * count;
  }
  return directions;
}

}  // namespace

Streets::Streets(const FleetGraph& graph) {
  std::vector<std::int64_t> along_rows(std::size_t(graph.shape().height));
  std::vector<std::int64_t> along_columns(std::size_t(graph.shape().width));
  for (Vertex from = 0; from < graph.size(); ++from) {
    const Cell at = graph.cell(from);
    for (const Vertex to : graph.successors(from)) {
      along_rows[std::size_t(at.y)] += int{graph.cell(to) - at == Cell{1, 0}};
      along_columns[std::size_t(at.x)] += int{graph.cell(to) - at == Cell{0, 1}};
    }
  }
  rows_ = balanced_directions(along_rows);
  columns_ = balanced_directions(along_columns);
}

int Streets::price(Cell from, Cell to) const {
  const Cell by = to - from;
  if (std::abs(by.x) > 1 || std::abs(by.y) > 1) return 1;
  const bool against =
      by.x == -rows_[std::size_t(from.y)] || by.y == -columns_[std::size_t(from.x)];
  return against ? kAgainstTheStream : 1;
}

}  // namespace wayfield::detail::fleet
