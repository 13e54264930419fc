// Which reopened cells are no part of a bridge, and which bridges a window cuts.

#include <unordered_set>

#include "io/vectors/bridges.hpp"
#include "io/vectors/wall_edges.hpp"

namespace wayfield::io {

void keep_ground_ashore(std::span<const Polyline* const> lines, std::span<const Geometry> walls,
                        BurntCells& cells) {
  if (lines.empty() || walls.empty()) return;
  const WallEdges edges(walls, cells, [&](std::size_t cell) { return cells.is_reopened(cell); });
  std::vector<std::size_t> beside_walls;
  std::unordered_set<std::size_t> near_crossings;
  const auto note_crossing = [&](Cell at) {
    constexpr auto kReach = static_cast<int>(kLongestRamp);
    for (Cell cell{0, at.y - kReach}; cell.y <= at.y + kReach; ++cell.y) {
      for (cell.x = at.x - kReach; cell.x <= at.x + kReach; ++cell.x) {
        if (cells.contains(cell) && cells.is_reopened(cells.index_of(cell))) {
          near_crossings.insert(cells.index_of(cell));
        }
      }
    }
  };
  for (const Polyline* line : lines) {
    for_each_cell_along(*line, cells.frame(), [&](const Segment& edge, Cell cell) {
      if (!cells.is_reopened(cells.index_of(cell))) return;
      const std::optional<Segment> part = part_within(edge, cell, cells.frame());
      for (const auto& wall : edges.in(cells.index_of(cell))) {
        beside_walls.push_back(wall.cell);
        if (part && meeting(*part, wall.edge)) return note_crossing(cell);
      }
    });
  }
  for (const std::size_t cell : beside_walls) {
    if (near_crossings.contains(cell) || !std::isfinite(cells.height(cell))) continue;
    cells.set_height(cell, cells.height(cell));
  }
}

bool is_cut_by(const BurnWindow& window, const BurntCells& cells) {
  const std::int32_t width = cells.layers().width;
  const std::int32_t height = cells.layers().height;
  std::vector<Cell> queue;
  std::unordered_set<std::size_t> reached;
  const auto reach = [&](Cell cell) {
    if (cells.contains(cell) && cells.is_reopened(cells.index_of(cell)) &&
        reached.insert(cells.index_of(cell)).second) {
      queue.push_back(cell);
    }
  };
  for (std::int32_t y = 0; y < height; ++y) {
    if (window.cut_edges.left) reach({0, y});
    if (window.cut_edges.right) reach({width - 1, y});
  }
  for (std::int32_t x = 0; x < width; ++x) {
    if (window.cut_edges.top) reach({x, 0});
    if (window.cut_edges.bottom) reach({x, height - 1});
  }
  while (!queue.empty()) {
    const Cell cell = queue.back();
    queue.pop_back();
    if (window.kept.contains(cell)) return true;
    for (const Cell way : kCellsRound) reach(cell + way);
  }
  return false;
}

}  // namespace wayfield::io
