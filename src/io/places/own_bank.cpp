#include "io/places/own_bank.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/answers/legs.hpp"

namespace wayfield::io {
namespace {

bool has_walls_and_fences(MapView map) {
  return map.burnt_walls != nullptr && !map.burnt_walls->sides.empty() && map.grid.has_fences();
}

Rect square_round(Cell cell, int reach) {
  return {cell.x - reach, cell.y - reach, 2 * reach + 1, 2 * reach + 1};
}

/// In the map's units, from an anchor to the centre of another cell.
double length_of_move(const Grid& grid, Cell from, Point anchor, Cell to) {
  const Frame drawn = drawn_frame(grid.hex());
  const Point start = drawn.centre_in_cells(from);
  const Point end = drawn.centre_in_cells(to);
  const CellSize size = grid.cell_size(from.y);
  return std::hypot((end.x - start.x - anchor.x) * size.x * drawn.column.x,
                    (end.y - start.y - anchor.y) * size.y * drawn.row.y);
}

/// The cells of a box that open ground within it joins to the first.
std::vector<Cell> joined_within(Rect box, Cell first, const Grid& grid, const BarrierCheck& check) {
  std::vector<Cell> joined{first};
  for (std::size_t i = 0; i < joined.size(); ++i) {
    for (const Cell next : grid.neighbours(joined[i])) {
      if (box.contains(next) && !check.is_closed(next) && !grid.fenced(joined[i], next) &&
          std::ranges::count(joined, next) == 0) {
        joined.push_back(next);
      }
    }
  }
  return joined;
}

}  // namespace

bool may_be_of_one_bank(MapView map, Cell cell) {
  if (!has_walls_and_fences(map) || !map.grid.contains(cell)) return false;
  const Rect box = square_round(cell, 1);
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = box.x; x < box.x + box.width; ++x) {
      for (const Cell way : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
        const Cell next{x + way.x, y + way.y};
        if (map.grid.contains(next) && map.grid.fenced({x, y}, next)) return true;
      }
    }
  }
  return false;
}

// Only a cell that no wall runs through is sure to be of the bank that its centre is on. The search
// starts small, since further off a bridge may join the banks.
std::optional<Cell> cell_on_own_bank(MapView map, BarrierCheck& check, Cell cell, Point anchor) {
  constexpr int kFurthest = 3;
  if (check.is_closed(cell) || !check.holds_burnt_wall(cell)) return {};
  for (int reach = 1; reach <= kFurthest; ++reach) {
    const Rect box = square_round(cell, reach);
    const std::vector<Cell> joined = joined_within(box, cell, map.grid, check);
    bool leads_over_wall = false;
    std::vector<Cell> in_sight;
    for (int i = 0; i < box.width * box.height; ++i) {
      const Cell near{box.x + i % box.width, box.y + i / box.width};
      if (!map.grid.contains(near) || check.is_closed(near) || check.holds_burnt_wall(near)) {
        continue;
      }
      const bool is_hidden = check.crosses_burnt_wall(cell, anchor, near);
      if (std::ranges::count(joined, near) > 0) {
        if (!is_hidden) return {};
        leads_over_wall = true;
      } else if (!is_hidden && !check.crosses_blocked_ground(cell, anchor, near)) {
        in_sight.push_back(near);
      }
    }
    if (leads_over_wall && !in_sight.empty()) {
      return std::ranges::min(in_sight, {},
                              [&](Cell to) { return length_of_move(map.grid, cell, anchor, to); });
    }
  }
  return {};
}

std::optional<OnOwnBank> on_own_bank(MapView map, std::optional<BarrierCheck>& check,
                                     std::span<const Cell> cells, std::span<const Point> anchors) {
  const auto is_centre = [](Point anchor) { return anchor == Point{}; };
  if (!has_walls_and_fences(map) || std::ranges::all_of(anchors, is_centre)) return {};
  OnOwnBank kept;
  OnOwnBank moved;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::optional<Cell> to;
    if (may_be_of_one_bank(map, cells[i])) {
      if (!check) check.emplace(map);
      to = cell_on_own_bank(map, *check, cells[i], anchors[i]);
    }
    if (to) {
      moved.cells.push_back(*to);
      moved.moved = std::max(moved.moved, length_of_move(map.grid, cells[i], anchors[i], *to));
    } else {
      kept.cells.push_back(cells[i]);
      kept.anchors.push_back(anchors[i]);
    }
  }
  if (moved.cells.empty() || !check) return {};
  if (!std::ranges::all_of(kept.cells, [&](Cell cell) { return check->is_closed(cell); })) {
    return kept;
  }
  std::ranges::sort(moved.cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
  moved.cells.erase(std::unique(moved.cells.begin(), moved.cells.end()), moved.cells.end());
  moved.anchors.resize(moved.cells.size());
  return moved;
}

void keep_to_own_banks(std::span<Place> places, MapView map) {
  if (!has_walls_and_fences(map)) return;
  std::optional<BarrierCheck> check;
  for (Place& place : places) {
    std::optional<OnOwnBank> own =
        on_own_bank(map, check, cells_and_zones({&place, 1}).cells, anchors_of({&place, 1}));
    if (!own) continue;
    place.cell = own->cells[own->cells.size() / 2];
    place.cells = std::move(own->cells);
    if (place.cells.size() == 1) place.cells.clear();
    place.anchors = std::move(own->anchors);
    place.offset = {};
    place.moved += own->moved;
  }
}

}  // namespace wayfield::io
