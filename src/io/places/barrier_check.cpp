#include "io/places/barrier_check.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "grid/border.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/vectors/cover.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {
namespace {

constexpr int kRowsInBand = 8;
constexpr double kStridesInCell = 16;

std::pair<int, int> start_of_run(const Rect& run) { return {run.y, run.x}; }

/// How far along a way it meets a side, if it does. A ring's vertex counts for just one of its two
/// sides, so that the meetings tell inside from outside.
std::optional<double> distance_along(Point from, Point to, const BurntWalls::Side& side) {
  const double first = turning(from, to, side.from);
  const double last = turning(from, to, side.to);
  if (side.polygon < 0 ? first * last > 0 || first == last : (first > 0) == (last > 0)) return {};
  const Point met = part_way(side.from, side.to, first / (first - last));
  const double length = distance_between(from, to);
  const double along =
      ((met.x - from.x) * (to.x - from.x) + (met.y - from.y) * (to.y - from.y)) / length;
  if (along < -detail::kOnBorder || along > length - detail::kOnBorder) return {};
  return along;
}

double distance_to_side(Point point, const BurntWalls::Side& side) {
  const Point way{side.to.x - side.from.x, side.to.y - side.from.y};
  const double ahead = (point.x - side.from.x) * way.x + (point.y - side.from.y) * way.y;
  const double share = ahead > 0 ? std::min(1.0, ahead / (way.x * way.x + way.y * way.y)) : 0;
  return distance_between(point, part_way(side.from, side.to, share));
}

/// The image of `to` that is nearest to `from`, where the grid wraps.
Cell image_near(const Grid& grid, Cell from, Cell to) {
  const Cell by = grid.offset(from, to);
  return {from.x + by.x, from.y + by.y};
}

}  // namespace

BarrierCheck::BarrierCheck(MapView map)
    : map_(map),
      cells_{.hex = map.grid.hex(), .width = map.grid.width(), .height = map.grid.rows()},
      bands_(std::size_t(map.grid.rows() / kRowsInBand + 1)) {
  if (map.burnt_walls == nullptr) return;
  for (const Side& side : map.burnt_walls->sides) {
    const std::size_t last = band_of(std::max(side.from.y, side.to.y) + 1);
    for (std::size_t band = band_of(std::min(side.from.y, side.to.y) - 1); band <= last; ++band) {
      bands_[band].push_back(&side);
    }
  }
  std::vector<Rect> runs = map.burnt_walls->cells;
  std::ranges::sort(runs, {}, start_of_run);
  for (const Rect run : runs) {
    Rect* const last = burnt_.empty() ? nullptr : &burnt_.back();
    if (last != nullptr && last->contains({run.x, run.y})) {
      last->width = std::max(last->width, run.x + run.width - last->x);
    } else {
      burnt_.push_back(run);
    }
  }
}

Point BarrierCheck::position(Cell image, Point anchor) const {
  const Point centre = cells_.centre_in_cells(image);
  return {centre.x + anchor.x, centre.y + anchor.y};
}

std::size_t BarrierCheck::band_of(double row) const {
  return std::size_t(row > 0 ? std::min<double>(row, map_.grid.rows()) : 0) / kRowsInBand;
}

bool BarrierCheck::crosses_side(Point from, Point to) {
  if (last_line_ != nullptr && distance_along(from, to, *last_line_) > detail::kOnBorder)
    return true;
  std::vector<std::pair<const Side*, double>> met;
  const std::size_t last = band_of(std::max(from.y, to.y));
  for (std::size_t band = band_of(std::min(from.y, to.y)); band <= last; ++band) {
    for (const Side* side : bands_[band]) {
      const std::optional<double> along = distance_along(from, to, *side);
      if (!along) continue;
      if (side->polygon < 0) {
        if (*along <= detail::kOnBorder) continue;
        last_line_ = side;
        return true;
      }
      for (const auto& [other, there] : met) {
        const bool both_at_start = std::max(*along, there) <= detail::kOnBorder;
        if (other != side && other->polygon == side->polygon && !both_at_start) return true;
      }
      met.emplace_back(side, *along);
    }
  }
  return false;
}

bool BarrierCheck::crosses_burnt_wall(Cell from, Point anchor, Cell to) {
  const Cell image = image_near(map_.grid, from, to);
  return crosses_side(position(from, anchor), position(image)) ||
         (image != to &&
          crosses_side(position(image_near(map_.grid, to, from), anchor), position(to)));
}

bool BarrierCheck::is_on_burnt_wall(Cell cell, Point anchor) const {
  constexpr double kNear = 1e-3;
  const Point point = position(cell, anchor);
  return std::ranges::any_of(bands_[band_of(point.y)], [&](const Side* side) {
    return distance_to_side(point, *side) < kNear;
  });
}

bool BarrierCheck::holds_burnt_wall(Cell cell) const {
  return std::ranges::any_of(bands_[band_of(position(cell).y)], [&](const Side* side) {
    return part_within({side->from, side->to}, cell, cells_).has_value();
  });
}

bool BarrierCheck::crosses_blocked_ground(Cell from, Point anchor, Cell to) const {
  const Point start = position(from, anchor);
  const Point end = position(to);
  const int strides = int(distance_between(start, end) * kStridesInCell) + 1;
  Cell here = from;
  for (int stride = 1; stride < strides; ++stride) {
    const Cell next = cells_.cell_at(part_way(start, end, double(stride) / strides));
    if (next != here && is_closed(next) && !holds_burnt_wall(next)) return true;
    here = next;
  }
  return false;
}

bool BarrierCheck::is_closed(Cell image) const {
  const Cell cell = wrapped(map_.grid, image);
  return map_.grid.contains(cell) && map_.grid.cost_at(cell, map_.rules) == kInfinity;
}

bool BarrierCheck::is_only_burnt(Cell image) const {
  const Cell cell = wrapped(map_.grid, image);
  const auto after = std::ranges::upper_bound(burnt_, std::pair(cell.y, cell.x), {}, start_of_run);
  return after != burnt_.begin() && after[-1].contains(cell);
}

bool BarrierCheck::is_fenced(Cell from, Cell to) const {
  const Grid& grid = map_.grid;
  return grid.has_fences() && grid.fenced(wrapped(grid, from), wrapped(grid, to));
}

bool BarrierCheck::crosses_other_cells(Cell from, Point anchor, Cell to) const {
  const Point start = position(from, anchor);
  const int rows = map_.grid.height();
  const Voxel way = voxel_offset(map_.grid, from, to);
  const Point end = position({from.x + way.x, from.y + way.y});
  // A burnt wall and the map's own are two barriers, even where they touch.
  const bool starts_in_maps_own = is_closed(from) && !is_only_burnt(from);
  bool has_left = !is_closed(from);
  const auto bars = [&](Cell here, Cell next) {
    return is_fenced(here, next) ||
           (is_closed(next) && (has_left || !(starts_in_maps_own || is_only_burnt(next))));
  };
  // The rows here are those of the first floor, and z counts the floors from it.
  const auto cell_of = [&](Voxel at) { return Cell{at.x, at.y + at.z * rows}; };
  // Past a corner, it is enough that one way round by the sides is free.
  const auto bars_all = [&](const auto& self, Voxel here, Voxel next) -> bool {
    if (cells_.hex != Hex::none) return bars(cell_of(here), cell_of(next));
    return here != next &&
           std::ranges::all_of(std::array{&Voxel::x, &Voxel::y, &Voxel::z}, [&](auto axis) {
             Voxel side = here;
             side.*axis = next.*axis;
             return side == here || bars(cell_of(here), cell_of(side)) || self(self, side, next);
           });
  };
  const int strides = int(std::hypot(distance_between(start, end), way.z) * kStridesInCell) + 1;
  Voxel here(from.x, from.y, 0);
  for (int stride = 1; stride <= strides; ++stride) {
    const double share = double(stride) / strides;
    const Cell level = cells_.cell_at(part_way(start, end, share));
    const Voxel next(level.x, level.y, int(std::lround(share * way.z)));
    if (next == here) continue;
    if (bars_all(bars_all, here, next)) return true;
    has_left = has_left || !is_closed(cell_of(next));
    here = next;
  }
  return false;
}

}  // namespace wayfield::io
