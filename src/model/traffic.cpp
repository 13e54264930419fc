#include "model/traffic.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "grid/balls.hpp"
#include "grid/clearance.hpp"
#include "model/crossings.hpp"

namespace wayfield::detail {

Traffic::Traffic(const Model& model, const Reservations& table, std::optional<AtGoal> at_goal)
    : model_(&model),
      table_(&timetable_of(table)),
      at_goal_(at_goal),
      has_body_(model.rules().agent_size > 1 || model.rules().radius > 0 ||
                model.rules().headroom.value_or(1) > 1) {}

void Traffic::add_cells_around(Cell centre) const {
  const GridData& grid = model_->grid();
  const Rules& rules = model_->rules();
  const auto add = [&](Rect area) {
    grid.for_each_piece(area, [&](Rect piece) {
      for_each_cell(piece, [&](Cell cell) { cells_.push_back(cell); });
    });
  };
  const auto add_row = [&](int y, int columns) {
    if (columns >= 0) add({centre.x - columns, y, 2 * columns + 1, 1});
  };
  const Voxel at = grid.voxel_of(centre);
  if (rules.headroom) return grid.for_each_slice({at.x, at.y, at.z, 1, 1, *rules.headroom}, add);
  if (model_->flies()) {
    const Shape all_rows{grid.floor_rows, grid.floors};
    const int reach = grid.cells_within(rules.radius, true);
    return for_each_cell(all_rows.around(Cell{at.y, at.z}, reach), [&](Cell row) {
      add_row(int(all_rows.id(row)),
              columns_under_ball(grid, row.x - at.y, row.y - at.z, rules.radius));
    });
  }
  const Rect near = grid.unrolled({centre.x, centre.y, 1, 1}, grid.cells_within(rules.radius));
  for (int y = near.y; y < bottom(near); ++y) {
    if (!grid.keeps_floor(centre, y - centre.y)) continue;
    if (!grid.hexagons()) {
      add_row(y, columns_under_disc(grid, centre.y, y, rules.radius));
      continue;
    }
    for (Cell image{near.x, y}; image.x < right(near); ++image.x) {
      const Cell cell = grid.wrapped(image);
      bool overlaps = cell == centre;
      for_each_move(grid.side_moves(cell), [&](Move side) {
        overlaps =
            overlaps || overlaps_side(grid, centre + (cell - image), rules.radius, cell, side);
      });
      if (overlaps) add({cell.x, cell.y, 1, 1});
    }
  }
}

std::span<const Cell> Traffic::cells_under(Cell place) const {
  cells_.clear();
  const int side = model_->rules().agent_size;
  model_->grid().for_each_piece({place.x, place.y, side, side}, [&](Rect square) {
    for_each_cell(square, [&](Cell centre) { add_cells_around(centre); });
  });
  return cells_;
}

std::span<const CellTimes* const> Traffic::times_under(Cell place) const {
  times_.clear();
  for (const Cell cell : has_body_ ? cells_under(place) : std::span<const Cell>(&place, 1)) {
    if (const CellTimes* times = table_->find(cell)) times_.push_back(times);
  }
  return times_;
}

Tick Traffic::next_clash(Cell from, Cell to, TickSpan within) const {
  Tick first = kForever;
  if (!table_->has_departures()) return first;
  const auto look = [&](Cell other_from, Cell other_to) {
    if (const CellTimes* times = table_->find(other_from))
      first = std::min(first, times->next_departure(other_to, within));
  };
  // The other unit frees `to` just as it takes `from`, so a swap has no tick to either side of it.
  if (within.first == within.last) look(to, from);
  const bool is_straight = !model_->grid().volume && (from.x == to.x || from.y == to.y);
  if (!is_straight) for_each_crossing(model_->grid(), from, to, look);
  return first;
}

StepWindow Traffic::window(Cell from, Cell to, TickSpan within) const {
  for (Tick tick = within.first; tick != kForever && tick <= within.last;) {
    const TickSpan safe = free_from(to, tick + 1);
    if (safe.first == kForever || safe.first - 1 > within.last) break;
    const TickSpan leaving{safe.first - 1, std::min(within.last, later_by(safe.last, -1))};
    const Tick clash = next_clash(from, to, leaving);
    if (clash != leaving.first) {
      return {{leaving.first, std::min(leaving.last, later_by(clash, -1))}, safe.last};
    }
    tick = clash + 1;
  }
  return {};
}

Tick Traffic::ends_from(Cell place, Tick tick) const {
  const auto under = times_under(place);
  for (const CellTimes* times : under) {
    if (at_goal_ != AtGoal::leave) tick = std::max(tick, times->paths.end());
    if (at_goal_ == AtGoal::stay && !times->rows.empty())
      tick = table_->period() ? kForever : std::max(tick, times->rows.end());
  }
  return table_->free_from(under, tick).first;
}

std::optional<std::size_t> Traffic::first_busy(std::span<const Cell> path, Tick start_time) const {
  Tick tick = start_time;
  for (std::size_t i = 0; i < path.size(); ++i, ++tick) {
    if (!model_->shape().contains(path[i]) || !is_free(path[i], tick)) return i;
    if (i != 0 && next_clash(path[i - 1], path[i], {tick - 1, tick - 1}) != kForever) return i;
  }
  if (path.empty() || ends_from(path.back(), tick - 1) == tick - 1) return std::nullopt;
  return path.size() - 1;
}

Tick Traffic::delay(std::span<const Cell> path, Tick start_time) const {
  Tick waited = 0;
  for (std::size_t i = 0; i < path.size() && waited < kMaxTick; ++i) {
    const Tick tick = start_time + Tick(i) + waited;
    if (const Tick free = free_from(path[i], tick).first; free != kForever) waited += free - tick;
  }
  return waited;
}

std::vector<Busy> Traffic::covers(std::span<const Cell> path, Tick start_time) const {
  std::vector<Busy> rows;
  std::map<CellId, std::size_t> latest_row;
  for (std::size_t i = 0, end = 0; has_body_ && i < path.size(); i = end) {
    while (end < path.size() && path[end] == path[i]) ++end;
    const Tick first = start_time + Tick(i);
    const Tick last = end == path.size() ? kForever : start_time + Tick(end) - 1;
    for (const Cell cell : cells_under(path[i])) {
      if (cell == path[i]) continue;
      const auto [row, is_new] = latest_row.try_emplace(model_->shape().id(cell), rows.size());
      if (is_new || rows[row->second].until < first - 1) {
        row->second = rows.size();
        rows.push_back({cell, first});
      }
      rows[row->second].until = last;
    }
  }
  return rows;
}

}  // namespace wayfield::detail
