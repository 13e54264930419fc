#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "grid/places.hpp"
#include "model/footing.hpp"
#include "model/model.hpp"
#include "model/spot.hpp"

namespace wayfield::detail {

/// In a straight line from a cell's centre to a spot on its floor, the short way round.
[[nodiscard]] inline double level_distance(const GridData& grid, Cell cell, Spot spot) {
  if (spot.offset == Point{}) return grid.distance(cell, spot.cell);
  const Cell by = grid.offset(cell, spot.cell);
  if (grid.hexagons()) {
    const Cell way = grid.way(cell, by);
    const CellSize pitch = grid.pitch(grid.cell_size(0));
    return std::hypot((way.x + spot.offset.x * (shoves_rows(grid.hex) ? 2 : 1)) * pitch.x,
                      (way.y + spot.offset.y * (shoves_columns(grid.hex) ? 2 : 1)) * pitch.y);
  }
  const CellSize midway = grid.cell_size((cell.y + spot.cell.y) / 2);
  const auto gap = [](double along, bool wraps, int period) {
    return wraps ? std::min(std::abs(along), period - std::abs(along)) : along;
  };
  return std::hypot(gap(by.x + spot.offset.x, wraps_x(grid.wrap), grid.shape.width) * midway.x,
                    gap(by.y + spot.offset.y, wraps_y(grid.wrap), grid.shape.height) * midway.y);
}

/// The least distance between floors that are so many apart. To an agent that keeps to a floor, the
/// next is further away than any cell of its own.
[[nodiscard]] inline double floors_distance(const Model& model, int floors) {
  const GridData& grid = model.grid();
  const CellSize size = grid.cell_size(0);
  const double across = grid.shape.width * size.x + grid.floor_rows * size.y;
  return std::abs(floors) * (model.spans_floors() ? grid.cell_depth : across);
}

/// From a cell's centre to a spot on any floor.
[[nodiscard]] inline double distance_to(const Model& model, Cell cell, Spot spot) {
  const int up = model.grid().floors_between(cell, spot.cell);
  const double level = level_distance(model.grid(), model.grid().raised(cell, up), spot);
  if (up == 0) return level;
  const double apart = floors_distance(model, up);
  return model.spans_floors() ? std::hypot(level, apart) : level + apart;
}

/// Visits, as spans of rows, the cells that are `within` reach of one for this agent.
void for_each_span_within(const Model& model, Cell centre, double reach, const auto& visit) {
  if (model.spans_floors()) return model.grid().for_each_span_in_ball(centre, reach, visit);
  model.grid().for_each_span_within(centre, reach, visit);
}
void for_each_within(const Model& model, Cell centre, double reach, const auto& visit) {
  for_each_span_within(model, centre, reach, [&](Rect span) { for_each_cell(span, visit); });
}

/// Cells to measure from, with no offsets or one for each.
struct Aims {
  std::span<const Cell> cells;
  std::span<const Point> offsets{};

  [[nodiscard]] std::size_t size() const { return cells.size(); }
  [[nodiscard]] Spot operator[](std::size_t i) const {
    return offsets.empty() ? Spot{cells[i]} : spot_at(cells[i], offsets[i]);
  }
};

/// Keeps the cells offered at the least distance, all of them.
class Nearest {
 public:
  explicit Nearest(Places& kept, double furthest = kInfinity) : kept_(kept), least_(furthest) {
    kept_.clear();
  }

  /// Of the cells that are kept, if there are any.
  [[nodiscard]] double distance() const { return least_; }

  void offer(Cell cell, double distance) {
    if (distance > inclusive(least_)) return;
    if (inclusive(distance) < least_) kept_.clear();
    least_ = std::min(least_, distance);
    kept_.add(cell);
  }

  /// Offers the cells that `candidates(y, word)` marks and `accept(cell)` takes. It works outward
  /// from `spot` floor by floor and row by row, and looks only as far as the nearest cell so far.
  /// Snapping never takes an agent off a floor that it keeps to.
  void offer_around(const Model& model, Spot spot, const auto& candidates, const auto& accept,
                    bool snapping = false) {
    const GridData& grid = model.grid();
    const int floors = snapping && !model.spans_floors() ? 1 : grid.floors;
    offer_on_floor(model, spot, spot.cell, candidates, accept);
    for (int apart = 1; apart < floors && floors_distance(model, apart) <= inclusive(least_);
         ++apart) {
      for (const Cell centre : {grid.raised(spot.cell, apart), grid.raised(spot.cell, -apart)}) {
        if (grid.shape.contains(centre)) offer_on_floor(model, spot, centre, candidates, accept);
      }
    }
  }

 private:
  /// `centre` is the spot's cell, or one above or below it.
  void offer_on_floor(const Model& model, Spot spot, Cell centre, const auto& candidates,
                      const auto& accept) {
    const GridData& grid = model.grid();
    const int slack = spot.offset == Point{} ? 0 : 1;
    const Rect rows = grid.unrolled({centre.x, centre.y, 1, 1}, kMaxSide);
    const auto scan_row = [&](int image) {
      const double limit = inclusive(least_);
      const int cells = grid.cells_within(limit) + slack;
      if (!rows.contains({centre.x, image}) || std::abs(image - centre.y) > cells) return false;
      if (!grid.keeps_floor(centre, image - centre.y)) return false;
      const int y = grid.wrapped({centre.x, image}).y;
      const int columns =
          grid.hexagons() ? cells : grid.columns_within(image, centre.y, limit) + 1 + slack;
      const Rect span = grid.around({centre.x, y, 1, 1}, columns);
      for (int word = first_word(span); word < end_word(span); ++word) {
        for (Word bits = candidates(y, word); bits != 0; bits &= bits - 1) {
          const Cell cell{word * 64 + std::countr_zero(bits), y};
          if (accept(cell)) offer(cell, distance_to(model, cell, spot));
        }
      }
      return true;
    };
    for (int apart = 0;; ++apart) {
      const bool below = scan_row(centre.y + apart);
      if (!scan_row(centre.y - apart - 1) && !below) return;
    }
  }

  Places& kept_;
  double least_;
};

/// The open cells of a word that may be the nearest of their runs to column `x`: the one in that
/// column, and the ends that face it. On other shapes it may be any.
[[nodiscard]] inline Word ends_facing(const Lattice& lattice, const BitPlane& open, int y, int word,
                                      int x) {
  if (open.row(y)[word] == 0 || lattice.hexagons() || lattice.wraps()) return open.row(y)[word];
  const int column = x - word * 64;
  const Word left = column >= 64 ? ~Word{0} : (Word{1} << std::max(column, 0)) - 1;
  const Word level = column >= 0 && column < 64 ? Word{1} << column : 0;
  const Word ends = (left & ~open.shifted(y, word, 1)) | (~left & ~open.shifted(y, word, -1));
  return (ends | level) & open.row(y)[word];
}

}  // namespace wayfield::detail
