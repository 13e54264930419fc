// Snapping on a map: a place stays on its own side of the barriers, and takes just one side of any.

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "finder/zones.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/places/barrier_check.hpp"
#include "io/places/own_bank.hpp"
#include "wayfield/error.hpp"
#include "wayfield/places.hpp"

namespace wayfield {
namespace {

/// The cells of one place, with their anchors as offsets.
using Anchored = detail::Aims;

Point anchor_at(Anchored place, std::size_t i) {
  return place.offsets.empty() ? Point{} : place.offsets[i];
}

void append(auto& all, const auto& some) { all.insert(all.end(), some.begin(), some.end()); }

class Snapper {
 public:
  Snapper(MapView map, Pathfinder& finder, SnapUse use) : map_(map), finder_(finder), use_(use) {}

  bool allows(Cell from, Point anchor, Cell to) {
    if (!check_) check_.emplace(map_);
    return !check_->crosses_burnt_wall(from, anchor, to) &&
           (is_bare_start(anchor) || !check_->crosses_other_cells(from, anchor, to)) &&
           !(io::may_be_of_one_bank(map_, to) && io::cell_on_own_bank(map_, *check_, to, {}));
  }

  /// Of the cells that are equally near to a place, those that it keeps.
  [[nodiscard]] std::vector<Cell> kept_of(std::span<const Cell> equals, Anchored place) const {
    if (equals.size() == 1 ||
        (place.size() == 1 ? is_bare_start(anchor_at(place, 0)) : is_barrier(place))) {
      return {equals.begin(), equals.end()};
    }
    std::vector<Cell> side = side_of(equals[0], equals, place.cells[0]);
    if (side.size() == equals.size() || place.size() == 1 || place.offsets.empty()) return side;
    const auto gap = [&](Cell cell) {
      double least = kInfinity;
      for (std::size_t i = 0; i < place.size(); ++i) {
        const Voxel by = io::voxel_offset(map_.grid, place.cells[i], cell);
        const double level = std::hypot(by.x - place.offsets[i].x, by.y - place.offsets[i].y);
        least = std::min(least, std::hypot(level, by.z));
      }
      return least;
    };
    return side_of(std::ranges::min(equals, {}, gap), equals, place.cells[0]);
  }

  /// Whether the agent could be so near to a place, and some of it beyond a cut edge.
  [[nodiscard]] bool passes_cut(Anchored place, double reach) const {
    const auto [left, top, right, bottom, blank_beyond] = map_.cut_edges;
    const Grid& grid = map_.grid;
    const Frame drawn = io::drawn_frame(grid.hex());
    const int body = finder_.rules().agent_size - 1;
    for (std::size_t i = 0; i < place.size(); ++i) {
      const Cell cell = io::in_plan(grid, place.cells[i]);
      const Point anchor = place.size() == 1 ? anchor_at(place, 0) : Point{};
      const Point at{cell.x + anchor.x, cell.y + anchor.y};
      const double columns = detail::inclusive(reach) / (grid.cell_size(cell.y).x * drawn.column.x);
      const double rows = detail::inclusive(reach) / (grid.cell_size(cell.y).y * drawn.row.y);
      if ((left && at.x + 1 <= columns) || (right && grid.width() - body - at.x <= columns) ||
          (top && at.y + 1 <= rows) || (bottom && grid.height() - body - at.y <= rows)) {
        return true;
      }
    }
    return false;
  }

 private:
  [[nodiscard]] bool is_bare_start(Point anchor) const {
    return use_ == SnapUse::start && anchor == Point{};
  }

  /// A river that is both a place and a barrier has two banks. It is so if it runs along a burnt
  /// wall, or if no other blocked cell adjoins it.
  [[nodiscard]] bool is_barrier(Anchored place) const {
    std::size_t on_wall = 0;
    std::set<std::pair<int, int>> own;
    for (std::size_t i = 0; i < place.size(); ++i) {
      if (check_->is_on_burnt_wall(place.cells[i], anchor_at(place, i))) ++on_wall;
      own.emplace(place.cells[i].x, place.cells[i].y);
    }
    return 2 * on_wall > place.size() || std::ranges::all_of(place.cells, [&](Cell cell) {
             return std::ranges::all_of(map_.grid.neighbours(cell), [&](Cell next) {
               return !check_->is_closed(next) || own.contains({next.x, next.y}) ||
                      (keeps_to_floors(map_) && io::voxel_offset(map_.grid, cell, next).z != 0);
             });
           });
  }

  /// Those of some cells that open ground joins to the first, in or just round their bounds.
  [[nodiscard]] std::vector<Cell> side_of(Cell first, std::span<const Cell> cells,
                                          Cell origin) const {
    const Grid& grid = map_.grid;
    const int up = io::steps_between_floors(map_) ? 1 : 0;
    Voxel low;
    Voxel high;
    for (const Cell cell : cells) {
      const Voxel by = io::voxel_offset(grid, origin, cell);
      low = {std::min(low.x, by.x - 1), std::min(low.y, by.y - 1), std::min(low.z, by.z - up)};
      high = {std::max(high.x, by.x + 1), std::max(high.y, by.y + 1), std::max(high.z, by.z + up)};
    }
    const Rect box(low.x, low.y, high.x - low.x + 1, high.y - low.y + 1);
    const auto is_in_box = [&](Cell cell) {
      const Voxel by = io::voxel_offset(grid, origin, cell);
      return box.contains({by.x, by.y}) && by.z >= low.z && by.z <= high.z;
    };
    const auto width = std::size_t(box.width);
    const auto rows = std::size_t(box.height);
    std::vector<bool> joined(width * rows * std::size_t(high.z - low.z + 1));
    const auto is_joined = [&](Cell cell) {
      const Voxel by = io::voxel_offset(grid, origin, cell);
      return joined[(std::size_t(by.z - low.z) * rows + std::size_t(by.y - low.y)) * width +
                    std::size_t(by.x - low.x)];
    };
    is_joined(first) = true;
    for (std::vector<Cell> rest{first}; !rest.empty();) {
      const Cell cell = rest.back();
      rest.pop_back();
      for (const Cell next : grid.neighbours(cell)) {
        if (!is_in_box(next) || is_joined(next) || !finder_.can_stand(next) ||
            grid.fenced(cell, next)) {
          continue;
        }
        is_joined(next) = true;
        rest.push_back(next);
      }
    }
    std::vector<Cell> side;
    std::ranges::copy_if(cells, std::back_inserter(side),
                         [&](Cell cell) -> bool { return is_joined(cell); });
    return side;
  }

  MapView map_;
  Pathfinder& finder_;
  SnapUse use_;
  std::optional<io::BarrierCheck> check_;  ///< It is made once some place is blocked.
};

/// A vehicle must fit in its place's own heading, so those places are snapped one by one.
Snapped snapped_facing(Pathfinder& finder, const PlaceCells& places, double snap,
                       std::span<const Cell> blocked, SnapGuide guide, PlaceHeadings headings) {
  if (headings.empty() || !finder.rules().turn_radius) {
    return finder.snapped(places, snap, blocked, guide);
  }
  std::ignore = finder.snapped(places, 0, blocked, guide);  // It refuses bad input.
  const detail::ZoneList anchored(places.cells, places.zones, guide.anchors);
  if (headings.size() != anchored.size()) throw Error("each place needs one heading, or none does");
  Snapped all;
  for (std::uint32_t zone = 0; zone < anchored.size(); ++zone) {
    const auto [cells, anchors] = anchored[zone];
    guide.anchors = anchors;
    guide.heading = headings[zone];
    const PlaceCells place{{cells.begin(), cells.end()}, std::vector<std::uint32_t>(cells.size())};
    const Snapped one = finder.snapped(place, snap, blocked, guide);
    append(all.places.cells, one.places.cells);
    all.places.zones.resize(all.places.cells.size(), zone);
    append(all.moved, one.moved);
  }
  return all;
}

SnappedOnMap off_blocked_cells(MapView map, Pathfinder& finder, const PlaceCells& places,
                               std::span<const Point> anchors, double snap, SnapUse use,
                               std::span<const Cell> blocked, PlaceHeadings headings) {
  Snapper snapper(map, finder, use);
  const auto allows = [&](Cell from, Point at, Cell to) { return snapper.allows(from, at, to); };
  const Snapped nearest =
      snapped_facing(finder, places, snap, blocked, {anchors, allows}, headings);
  const detail::ZoneList before(places.cells, places.zones, anchors);
  const detail::ZoneList after(nearest.places.cells, nearest.places.zones, nearest.places.offsets);
  SnappedOnMap found{{.moved = nearest.moved}};
  auto& [cells, zones, offsets] = found.places;
  for (std::uint32_t zone = 0; zone < found.moved.size(); ++zone) {
    const Anchored place = before[zone];
    const double moved = found.moved[zone];
    if (moved > 0) {
      append(cells, snapper.kept_of(after[zone].cells, place));
    } else {
      append(cells, place.cells);
      append(offsets, after[zone].offsets);
      append(found.anchors, place.offsets);
    }
    zones.resize(cells.size(), zone);
    found.anchors.resize(cells.size());
    if (!places.offsets.empty()) offsets.resize(cells.size());
    const auto is_open = [&](Cell cell) { return finder.can_stand(cell); };
    found.cut.push_back(map.cut_edges.any() &&
                        (moved > 0 || std::ranges::none_of(place.cells, is_open)) &&
                        snapper.passes_cut(place, moved > 0 ? moved : snap));
  }
  return found;
}

}  // namespace

SnappedOnMap snapped_on(MapView map, Pathfinder& finder, const PlaceCells& places,
                        std::span<const Point> anchors, double snap, SnapUse use,
                        std::span<const Cell> blocked, PlaceHeadings headings) {
  if (anchors.empty()) anchors = places.offsets;
  // This comes first since it refuses bad input.
  SnappedOnMap found =
      off_blocked_cells(map, finder, places, anchors, snap, use, blocked, headings);
  if (anchors.empty() || !map.grid.has_fences()) return found;
  const detail::ZoneList given(places.cells, places.zones, places.offsets);
  const detail::ZoneList anchored(places.cells, places.zones, anchors);
  std::optional<io::BarrierCheck> check;
  SnappedOnMap banked;
  auto& [cells, zones, offsets] = banked.places;
  for (std::uint32_t zone = 0; zone < given.size(); ++zone) {
    const auto own = io::on_own_bank(map, check, given[zone].cells, anchored[zone].offsets);
    const Anchored place = own ? Anchored{own->cells, own->anchors} : anchored[zone];
    append(cells, place.cells);
    append(banked.anchors, place.offsets);
    if (!own) append(offsets, given[zone].offsets);
    if (!places.offsets.empty()) offsets.resize(cells.size());
    zones.resize(cells.size(), zone);
    banked.moved.push_back(own ? own->moved : 0);
  }
  if (cells == places.cells) return found;
  found =
      off_blocked_cells(map, finder, banked.places, banked.anchors, snap, use, blocked, headings);
  for (std::size_t zone = 0; zone < given.size(); ++zone) found.moved[zone] += banked.moved[zone];
  return found;
}

void snap_places(std::span<Place> places, Pathfinder& finder, MapView map, double snap,
                 SnapUse use) {
  io::keep_to_own_banks(places, map);
  if (snap == 0 || places.empty()) return;
  PlaceCells given = cells_and_zones(places);
  given.offsets.clear();  // Their routes end at the centres of cells.
  std::vector<std::optional<double>> headings(places.size());
  std::ranges::transform(places, headings.begin(), &Place::heading);
  const SnappedOnMap found =
      off_blocked_cells(map, finder, given, anchors_of(places), snap, use, {}, headings);
  const detail::ZoneList moved(found.places.cells, found.places.zones);
  for (std::size_t zone = 0; zone < places.size(); ++zone) {
    Place& place = places[zone];
    place.cut = place.cut || found.cut[zone];
    if (found.moved[zone] == 0) continue;
    place.moved += found.moved[zone];
    place.offset = {};
    place.anchors.clear();
    place.cells.assign(moved[zone].cells.begin(), moved[zone].cells.end());
    place.cell = place.cells.front();
    if (place.cells.size() == 1) place.cells.clear();
  }
}

}  // namespace wayfield
