// Places from a raster of zones.

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "io/gis/points.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/places/anchors.hpp"
#include "io/places/roll.hpp"
#include "io/text/message.hpp"

namespace wayfield {
namespace {

/// As in a `Place`.
struct LaidZone {
  std::vector<Cell> cells;
  std::vector<Point> anchors;
  bool cut = false;

  /// Leaves each cell once, row by row, with the anchor that is nearest to its centre.
  void tidy() {
    std::vector<std::size_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
      return std::tuple(cells[i].y, cells[i].x, std::abs(anchors[i].x) + std::abs(anchors[i].y));
    });
    LaidZone kept{.cells = {}, .anchors = {}, .cut = cut};
    for (const std::size_t i : order) {
      if (!kept.cells.empty() && kept.cells.back() == cells[i]) continue;
      kept.cells.push_back(cells[i]);
      kept.anchors.push_back(anchors[i]);
    }
    *this = std::move(kept);
  }
};

/// Lays a raster's zones on the cells of a map.
class ZoneOverlay {
 public:
  ZoneOverlay(const ZoneRaster& raster, const CellLayout& map)
      : raster_(raster),
        layout_(map),
        own_(raster.extent),
        map_{map.frame.width, map.frame.height, map.frame} {
    const bool placed = own_.frame && map.has_frame;
    if (!placed && (own_.width != map_.width || own_.height != map_.height)) {
      throw Error(io::concat("has ", own_.width, " x ", own_.height, " cells, but the map has ",
                             map_.width, " x ", map_.height, ", and only a GIS raster on a map ",
                             "that says where it lies can have other cells"));
    }
    if (!placed) own_.frame = map_.frame;
    Frame& frame = *own_.frame;
    frame.width = own_.width;
    frame.height = own_.height;
    aligned_ = !placed || (same_cells(own_, map_) && (frame.crs == map.frame.crs || !converts()));
    if (!aligned_ && !frame.crs.empty() && map.frame.crs.empty()) {
      throw Error(io::concat("is in ", io::crs_name(frame.crs),
                             ", but the map names no coordinate system. Name it with `crs`"));
    }
  }

  /// The cells of each zone, row by row. One that is off the map has none.
  [[nodiscard]] std::map<double, LaidZone> zones() {
    // So a zone is not lost, however small it is, and has no gaps, however large its cells are.
    project(
        own_, map_, [&](Cell own) { return note(own); },
        [&](Cell own, Cell cell, Point anchor) { add(own, cell, anchor); });
    if (aligned_) return std::move(zones_);
    project(
        map_, own_, [](Cell) { return true; },
        [&](Cell cell, Cell own, Point) {
          if (Rect(0, 0, own_.width, own_.height).contains(own)) add(own, cell, {});
        });
    for (auto& [number, zone] : zones_) zone.tidy();
    return std::move(zones_);
  }

  /// After `zones`: whether numbers under 1 may have been meant as zones, and not as the ground
  /// between them.
  [[nodiscard]] bool has_doubtful_ground(bool names_zero) const {
    return has_negative_ || (has_zero_ && (has_gap_ || names_zero));
  }

 private:
  [[nodiscard]] bool converts() const {
    return !own_.frame->crs.empty() && !map_.frame->crs.empty();
  }

  [[nodiscard]] double value_at(Cell own) const {
    const std::size_t at = std::size_t(own.y) * std::size_t(own_.width) + std::size_t(own.x);
    const auto* floats = std::get_if<std::vector<float>>(&raster_.values);
    return floats != nullptr ? (*floats)[at] : std::get<std::vector<double>>(raster_.values)[at];
  }

  /// Neighbours are mostly of one zone, which saves looking it up.
  LaidZone& zone_of(double zone) {
    if (last_ == nullptr || last_->first != zone) last_ = &*zones_.try_emplace(zone).first;
    return last_->second;
  }

  /// Checks one of the raster's cells. True if it is in a zone.
  bool note(Cell own) {
    const double value = value_at(own);
    has_gap_ |= std::isnan(value);
    has_zero_ |= value == 0;
    has_negative_ |= value < 0;
    if (!(value > 0)) return false;
    if (!io::is_whole(value)) {
      throw Error(io::concat("holds ", value, " at cell ", own.x, ",", own.y,
                             ", but a raster of places holds the whole numbers of its zones"));
    }
    zone_of(value);
    return true;
  }

  void add(Cell own, Cell cell, Point anchor) {
    const double value = value_at(own);
    if (!(value > 0)) return;
    LaidZone& zone = zone_of(value);
    if (!Rect(0, 0, map_.width, map_.height).contains(cell)) {
      zone.cut = zone.cut || io::is_beyond_cut(cell, layout_);
    } else if (zone.cells.empty() || zone.cells.back() != cell || anchor == Point{}) {
      zone.cells.push_back(cell);
      if (!aligned_) zone.anchors.push_back(anchor);
    }
  }

  /// Calls `visit(cell, other, offset)` for each cell of `from` that is `wanted`, with the cell of
  /// `onto` that holds its centre, which may be outside, and where in that cell it lies.
  template <class Wanted, class Visit>
  void project(const Extent& from, const Extent& onto, const Wanted& wanted, const Visit& visit) {
    constexpr std::size_t kAtOnce = 1 << 20;  // A conversion is slow to set up.
    std::vector<Cell> cells;
    std::vector<Point> centres;
    for (std::int32_t y = 0; y < from.height; ++y) {
      for (std::int32_t x = 0; x < from.width; ++x) {
        if (!wanted(Cell{x, y})) continue;
        if (aligned_) {
          visit(Cell{x, y}, Cell{x, y}, Point{});
          continue;
        }
        cells.push_back({x, y});
        centres.push_back(from.frame->centre({x, y}));
      }
      if (cells.empty() || (cells.size() < kAtOnce && y + 1 < from.height)) continue;
      if (converts()) io::to_frame(from.frame->crs, onto, centres, layout_.systems);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell other = onto.frame->cell_at(centres[i]);
        const Point at = onto.frame->in_cells(centres[i]);
        const Point centre = onto.frame->centre_in_cells(other);
        visit(cells[i], other, Point{at.x - centre.x, at.y - centre.y});
      }
      cells.clear();
      centres.clear();
    }
  }

  const ZoneRaster& raster_;
  const CellLayout& layout_;
  Extent own_;
  Extent map_;
  bool aligned_ = false;  ///< The raster has the map's own cells.
  std::map<double, LaidZone> zones_;
  std::pair<const double, LaidZone>* last_ = nullptr;
  bool has_gap_ = false;
  bool has_zero_ = false;
  bool has_negative_ = false;
};

std::size_t count_of_values(const Values& values) {
  if (const auto* floats = std::get_if<std::vector<float>>(&values)) return floats->size();
  const auto* doubles = std::get_if<std::vector<double>>(&values);
  return doubles != nullptr ? doubles->size() : 0;
}

}  // namespace

FoundPlaces PlaceReader::places_in(const ZoneRaster& raster) const {
  if (locator.depth()) {
    throw Error(
        "is a flat raster of zones, but the map is a volume. List the places in a table of x, y "
        "and z");
  }
  const auto& [width, height, frame] = raster.extent;
  if (std::min(width, height) < 1 ||
      count_of_values(raster.values) != std::size_t(width) * std::size_t(height)) {
    throw Error("must have a number for each of its cells");
  }
  ZoneOverlay overlay(raster, map);
  auto zones = overlay.zones();
  if (zones.empty()) throw Error("has no zone, which is the cells of one whole number above 0");
  io::Roll roll(options);
  const VectorLayer numbers_alone{.columns = {"value"}};
  const io::PlaceColumns columns(raster.table.columns.empty() ? numbers_alone : raster.table, *this,
                                 roll);
  std::map<Attribute, const VectorFeature*> rows;
  for (const VectorFeature& row : raster.table.features) rows.emplace(row.attributes.at(0), &row);
  const auto zero = rows.find(0.0);
  if (overlay.has_doubtful_ground(zero != rows.end() && !columns.name_of(*zero->second).empty())) {
    roll.warn("its cells that hold 0 or less are in no zone. To make them one, raise its numbers");
  }
  for (auto& [zone, laid] : zones) {
    const auto row = rows.find(zone);
    const VectorFeature unlisted{.attributes = {zone}};
    Place place = columns.place_of(row != rows.end() ? *row->second : unlisted, "zone", zone);
    if (place.name.empty()) place.name = io::concat(zone);
    if (!laid.cells.empty()) {
      place.anchors = std::move(laid.anchors);
      place.cut = laid.cut;
      roll.add(std::move(place), std::move(laid.cells), map.frame.height);
    } else if (const std::string label = io::numbered("zone", zone, place.name);
               !roll.leave_out(label, laid.cut)) {
      throw Error(io::Roll::refusal(label + " has no cell on the map", zones.size()));
    }
  }
  return roll.finish();
}

}  // namespace wayfield
