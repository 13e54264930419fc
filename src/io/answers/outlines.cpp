#include "io/answers/outlines.hpp"

#include <algorithm>
#include <array>

namespace wayfield::io {
namespace {

/// The sides of a cell, clockwise as the map is drawn.
struct CellSides {
  int count;
  std::array<Cell, 6> beyond;         ///< The neighbour across each.
  std::array<Cell, 6> beyond_shoved;  ///< The same for a cell that is shoved.
  /// Where each ends, in sixths of a column and of a row from the centre. Whole numbers give a
  /// corner the very same position in each ring that has it.
  std::array<Cell, 6> end;
};

constexpr CellSides kSquareSides{
    4, {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, {}, {{{3, 3}, {-3, 3}, {-3, -3}, {3, -3}}}};
constexpr CellSides kPointedSides{6,
                                  {{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}}},
                                  {{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}}},
                                  {{{3, 2}, {0, 4}, {-3, 2}, {-3, -2}, {0, -4}, {3, -2}}}};
constexpr CellSides kFlatSides{6,
                               {{{1, 0}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}},
                               {{{1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, 0}}},
                               {{{2, 3}, {-2, 3}, {-4, 0}, {-2, -3}, {2, -3}, {4, 0}}}};

/// Cells of one zone, side by side in a row.
struct ZoneRun {
  std::int32_t begin;
  std::int32_t end;
  std::int32_t zone;
  std::uint32_t part;   ///< An earlier run of the same part; in the end, its first.
  bool traced = false;  ///< The side before its first cell is in a ring.
};

struct CellSide {
  Cell cell;
  int side;

  friend bool operator==(CellSide, CellSide) = default;
};

class Outliner {
 public:
  Outliner(Rect area, const FillZones& fill, const Frame& frame)
      : area_(area),
        frame_(frame),
        sides_(frame.hex == Hex::none   ? kSquareSides
               : shoves_rows(frame.hex) ? kPointedSides
                                        : kFlatSides) {
    std::vector<std::int32_t> zones(area.width);
    for (int y = 0; y < area.height; ++y) {
      fill(y, zones);
      for (int begin = 0, end = 0; begin < area.width; begin = end) {
        while (end < area.width && zones[end] == zones[begin]) ++end;
        if (zones[begin] < 0) continue;
        runs_.push_back({area.x + begin, area.x + end, zones[begin], std::uint32_t(runs_.size())});
      }
      first_run_.push_back(runs_.size());
      join_to_row_above(area.y + y);
    }
    for (ZoneRun& run : runs_) run.part = runs_[run.part].part;
  }

  /// Every ring passes the side before some run, and the first run of a part is on its outer ring.
  std::vector<std::vector<Polygon>> polygons(std::size_t count) {
    std::vector<std::vector<Polygon>> zones(count);
    std::vector<std::uint32_t> polygon_of(runs_.size());
    for (int y = area_.y; y < area_.y + area_.height; ++y) {
      for (const ZoneRun& run : row(y)) {
        if (run.traced) continue;
        std::vector<Polygon>& own = zones[run.zone];
        if (&run == &runs_[run.part]) {
          polygon_of[run.part] = static_cast<std::uint32_t>(own.size());
          own.emplace_back();
        }
        const Cell first{run.begin, y};
        own[polygon_of[run.part]].push_back(
            ring_from({first, side_toward(first, {first.x - 1, y})}, run.part));
      }
    }
    for (std::vector<Polygon>& own : zones) std::ranges::for_each(own, orient);
    return zones;
  }

 private:
  std::span<ZoneRun> row(int y) {
    if (y < area_.y || y >= area_.y + area_.height) return {};
    return {runs_.data() + first_run_[y - area_.y], runs_.data() + first_run_[y - area_.y + 1]};
  }

  ZoneRun* run_at(Cell cell) {
    const std::span<ZoneRun> runs = row(cell.y);
    const auto run = std::ranges::upper_bound(runs, cell.x, {}, &ZoneRun::end);
    return run != runs.end() && run->begin <= cell.x ? &*run : nullptr;
  }

  [[nodiscard]] int turned(int side, int by) const {
    return (side + by + sides_.count) % sides_.count;
  }

  [[nodiscard]] Cell across(Cell cell, int side) const {
    const Cell way = (is_shoved(frame_.hex, cell) ? sides_.beyond_shoved : sides_.beyond)[side];
    return {cell.x + way.x, cell.y + way.y};
  }

  /// -1 if they share none.
  [[nodiscard]] int side_toward(Cell cell, Cell other) const {
    int side = sides_.count - 1;
    while (side >= 0 && across(cell, side) != other) --side;
    return side;
  }

  std::uint32_t root_of(std::uint32_t run) {
    while (runs_[run].part != run) run = runs_[run].part = runs_[runs_[run].part].part;
    return run;
  }

  void join_to_row_above(int y) {
    std::span<ZoneRun> above = row(y - 1);
    for (const ZoneRun& run : row(y)) {
      while (!above.empty() && above[0].end < run.begin) above = above.subspan(1);
      for (const ZoneRun& other : above) {
        if (other.begin > run.end) break;
        if (other.zone != run.zone) continue;
        // The two nearest cells decide, since hexagons also meet those of the next column.
        const int x = std::clamp(other.begin, run.begin, run.end - 1);
        if (side_toward({x, y}, {std::clamp(x, other.begin, other.end - 1), y - 1}) < 0) continue;
        const std::uint32_t one = root_of(run.part);
        const std::uint32_t two = root_of(other.part);
        runs_[std::max(one, two)].part = std::min(one, two);
      }
    }
  }

  /// Where two squares of one part meet at a corner, the ring crosses from one to the other. So it
  /// keeps to one hole, and never touches itself.
  CellSide after(CellSide at, std::uint32_t part) {
    const auto inside = [&](Cell cell) {
      const ZoneRun* run = run_at(cell);
      return run != nullptr && run->part == part;
    };
    const bool square = frame_.hex == Hex::none;
    const Cell ahead = across(at.cell, turned(at.side, 1));
    const Cell outward = square ? across(ahead, at.side) : ahead;
    if (inside(outward)) return {outward, turned(at.side, -1)};
    if (square && inside(ahead)) return {ahead, at.side};
    return {at.cell, turned(at.side, 1)};
  }

  Polyline ring_from(CellSide first, std::uint32_t part) {
    Polyline ring;
    CellSide at = first;
    do {
      if (across(at.cell, at.side) == Cell{at.cell.x - 1, at.cell.y}) {
        run_at(at.cell)->traced = true;
      }
      const CellSide next = after(at, part);
      if (next.side != at.side) {
        const Point centre = frame_.centre_in_cells(at.cell);
        const Cell end = sides_.end[at.side];
        ring.push_back(frame_.at({(6 * centre.x + end.x) / 6, (6 * centre.y + end.y) / 6}));
      }
      at = next;
    } while (at != first);
    ring.push_back(ring[0]);
    return ring;
  }

  Rect area_;
  const Frame& frame_;
  const CellSides& sides_;
  std::vector<ZoneRun> runs_;
  /// Where the runs of each row begin; a last entry marks the end.
  std::vector<std::size_t> first_run_{0};
};

}  // namespace

void orient(Polygon& polygon) {
  const Polyline& ring = polygon[0];
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    area += (ring[i - 1].x - ring[0].x) * (ring[i].y - ring[0].y) -
            (ring[i].x - ring[0].x) * (ring[i - 1].y - ring[0].y);
  }
  if (area < 0) std::ranges::for_each(polygon, std::ranges::reverse);
}

std::vector<std::vector<Polygon>> outlines_of(Rect area, std::size_t count, const FillZones& fill,
                                              const Frame& frame) {
  return Outliner(area, fill, frame).polygons(count);
}

}  // namespace wayfield::io
