// Places from a raster of zones.

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "io/gis/points.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/places/roll.hpp"
#include "io/text/message.hpp"

namespace wayfield {
namespace {

/// Lays a raster's zones on the cells of a map.
class ZoneOverlay {
 public:
  ZoneOverlay(const ZoneRaster& raster, const CellLayout& map)
      : raster_(raster),
        systems_(map.systems),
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
  [[nodiscard]] std::map<double, std::vector<Cell>> zones() {
    // So a zone is not lost, however small it is, and has no gaps, however large its cells are.
    project(
        own_, map_, [&](Cell own) { return note(own); },
        [&](Cell own, Cell cell) { add(own, cell); });
    if (!aligned_) {
      project(map_, own_, [](Cell) { return true; }, [&](Cell cell, Cell own) { add(own, cell); });
    }
    for (auto& [zone, cells] : zones_) {
      if (aligned_) break;
      std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
      cells.erase(std::ranges::unique(cells).begin(), cells.end());
    }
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
  std::vector<Cell>& cells_of(double zone) {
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
    cells_of(value);
    return true;
  }

  void add(Cell own, Cell cell) {
    const double value = value_at(own);
    if (!(value > 0)) return;
    std::vector<Cell>& cells = cells_of(value);
    if (cells.empty() || cells.back() != cell) cells.push_back(cell);
  }

  /// Calls `visit(cell, other)` for each cell of `from` that is `wanted`, with the cell of `onto`
  /// that holds its centre, if one does.
  template <class Wanted, class Visit>
  void project(const Extent& from, const Extent& onto, const Wanted& wanted, const Visit& visit) {
    constexpr std::size_t kAtOnce = 1 << 20;  // A conversion is slow to set up.
    std::vector<Cell> cells;
    std::vector<Point> centres;
    for (std::int32_t y = 0; y < from.height; ++y) {
      for (std::int32_t x = 0; x < from.width; ++x) {
        if (!wanted(Cell{x, y})) continue;
        if (aligned_) {
          visit(Cell{x, y}, Cell{x, y});
          continue;
        }
        cells.push_back({x, y});
        centres.push_back(from.frame->centre({x, y}));
      }
      if (cells.empty() || (cells.size() < kAtOnce && y + 1 < from.height)) continue;
      if (converts()) io::to_frame(from.frame->crs, onto, centres, systems_);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell other = onto.frame->cell_at(centres[i]);
        if (Rect(0, 0, onto.width, onto.height).contains(other)) visit(cells[i], other);
      }
      cells.clear();
      centres.clear();
    }
  }

  const ZoneRaster& raster_;
  Systems* systems_;
  Extent own_;
  Extent map_;
  bool aligned_ = false;  ///< The raster has the map's own cells.
  std::map<double, std::vector<Cell>> zones_;
  std::pair<const double, std::vector<Cell>>* last_ = nullptr;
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
  for (auto& [zone, cells] : zones) {
    const auto row = rows.find(zone);
    const VectorFeature unlisted{.attributes = {zone}};
    Place place = columns.place_of(row != rows.end() ? *row->second : unlisted, "zone", zone);
    if (place.name.empty()) place.name = io::concat(zone);
    if (!cells.empty()) {
      roll.add(std::move(place), std::move(cells));
    } else if (const std::string label = io::numbered("zone", zone, place.name);
               !roll.leave_out(label)) {
      throw Error(io::Roll::refusal(label + " has no cell on the map", zones.size()));
    }
  }
  return roll.finish();
}

}  // namespace wayfield
