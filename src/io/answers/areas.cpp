#include "wayfield/areas.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/answers/legs.hpp"
#include "io/answers/outlines.hpp"
#include "io/answers/route_layers.hpp"
#include "io/text/amounts.hpp"
#include "io/text/message.hpp"
#include "io/write/field_files.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

/// Costs, and the zone that each belongs to.
struct ZonedCosts {
  std::span<const double> costs;
  Rect bounds;
  std::vector<std::int32_t> zones{};  ///< If it is empty, there is just one.
  std::size_t count = 1;
};

/// The cells of one zone that are within a level.
struct ZoneWithin {
  std::vector<Polygon> polygons{};
  double area = 0;
  double highest = -kInfinity;
};

enum class Outlined : bool { no, yes };

std::vector<ZoneWithin> zones_within(double level, const ZonedCosts& all, MapView map,
                                     Outlined outlined = Outlined::yes) {
  io::require_flat_areas(map);
  const double most = std::min(level, std::numeric_limits<double>::max());
  const Frame drawn = io::drawn_frame(map.grid.hex());
  std::vector<ZoneWithin> zones(all.count);
  const io::FillZones fill = [&](std::size_t y, std::span<std::int32_t> row) {
    const CellSize size = map.grid.cell_size(all.bounds.y + static_cast<int>(y));
    const double cell_area = size.x * size.y * drawn.column.x * drawn.row.y;
    const std::size_t first = y * row.size();
    for (std::size_t x = 0; x < row.size(); ++x) {
      row[x] = all.costs[first + x] <= most ? all.zones.empty() ? 0 : all.zones[first + x] : -1;
    }
    for (std::size_t begin = 0, end = 0; begin < row.size(); begin = end) {
      while (end < row.size() && row[end] == row[begin]) ++end;
      if (row[begin] < 0) continue;
      ZoneWithin& zone = zones[row[begin]];
      zone.area += cell_area * static_cast<double>(end - begin);
      zone.highest =
          std::max(zone.highest, std::ranges::max(all.costs.subspan(first + begin, end - begin)));
    }
  };
  if (outlined == Outlined::no) {
    std::vector<std::int32_t> row(all.bounds.width);
    for (int y = 0; y < all.bounds.height; ++y) fill(y, row);
    return zones;
  }
  auto outlines = io::outlines_of(all.bounds, all.count, fill, io::frame_of(map));
  for (std::size_t i = 0; i < all.count; ++i) zones[i].polygons = std::move(outlines[i]);
  return zones;
}

std::vector<double> highest_first(std::span<const double> given, bool needed) {
  if ((needed && given.empty()) ||
      std::ranges::any_of(given, [](double n) { return std::isnan(n); })) {
    throw Error("`levels` must be one cost or more, such as 1800,3600");
  }
  std::vector<double> levels(given.begin(), given.end());
  std::ranges::sort(levels, std::greater());
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  return levels;
}

ZonedCosts by_nearest_place(const Field& field, MapView map, std::span<const Place> places) {
  io::require_raster(field, map.grid, FieldRaster::nearest);
  ZonedCosts all{field.costs(), field.bounds(), field.nearest(), places.size()};
  if (std::ranges::any_of(all.zones,
                          [&](std::int32_t zone) { return zone >= std::ssize(places); })) {
    throw Error("the field has more places than were given");
  }
  return all;
}

Attribute if_finite(double number) { return std::isfinite(number) ? number : Attribute(); }

OutputLayer layer_by_place(const char* name, std::initializer_list<OutputColumn> columns) {
  OutputLayer layer{name,
                    OutputLayer::Kind::polygons,
                    {{"name", OutputColumn::Type::text}, {"place", OutputColumn::Type::integer}}};
  layer.columns.insert(layer.columns.end(), columns);
  return layer;
}

/// The layer goes through the places in order, once or more.
OutputLayer with_features(OutputLayer layer, std::span<const Place> places) {
  io::add_key_column(layer, "feature", [&](std::size_t row) {
    return io::key_of(places[row % places.size()].feature);
  });
  return layer;
}

}  // namespace

void io::require_flat_areas(MapView map, std::string_view prefix) {
  if (!map.grid.is_volume()) return;
  throw Error(concat(prefix,
                     "polygons are flat, but the map is a volume. Write a number for each cell "
                     "instead, as .npy, .csv or .json"));
}

OutputLayer contours_of(std::span<const double> costs, Rect bounds, MapView map,
                        std::span<const double> levels) {
  io::require_on_grid(costs, bounds, map.grid);
  OutputLayer layer{"contours",
                    OutputLayer::Kind::polygons,
                    {{"name", OutputColumn::Type::text}, {"level"}, {"area_m2"}}};
  for (const double level : highest_first(levels, true)) {
    ZoneWithin zone = std::move(zones_within(level, {costs, bounds}, map)[0]);
    const std::string name =
        level < kInfinity ? "within " + io::in_whole_units(level, cost_unit(map)) : "all";
    layer.features.push_back({{}, std::move(zone.polygons), {name, if_finite(level), zone.area}});
  }
  return layer;
}

OutputLayer contours_of(const Field& field, MapView map, std::span<const double> levels) {
  io::require_raster(field, map.grid, FieldRaster::costs);
  return contours_of(field.costs(), field.bounds(), map, levels);
}

OutputLayer catchments_of(const Field& field, MapView map, std::span<const Place> places,
                          std::span<const double> levels) {
  const ZonedCosts all = by_nearest_place(field, map, places);
  OutputLayer layer = layer_by_place("catchments", {{"area_m2"}, {"max_cost"}});
  for (ZoneWithin& zone : zones_within(kInfinity, all, map)) {
    const std::size_t place = layer.features.size();
    layer.features.push_back({{},
                              std::move(zone.polygons),
                              {label_of(places[place]), static_cast<double>(place), zone.area,
                               if_finite(zone.highest)}});
  }
  std::vector<double> rising = highest_first(levels, false);
  std::ranges::reverse(rising);
  for (const double level : rising) {
    std::string heading = "area_m2_" + io::in_whole_units(level, cost_unit(map));
    std::erase(heading, ' ');
    layer.columns.push_back({heading});
    const std::vector<ZoneWithin> zones = zones_within(level, all, map, Outlined::no);
    for (std::size_t i = 0; i < all.count; ++i) {
      layer.features[i].attributes.emplace_back(zones[i].area);
    }
  }
  return with_features(std::move(layer), places);
}

OutputLayer service_areas_of(const Field& field, MapView map, std::span<const Place> places,
                             std::span<const double> levels) {
  const ZonedCosts all = by_nearest_place(field, map, places);
  OutputLayer layer = layer_by_place("service_areas", {{"level"}, {"area_m2"}});
  for (const double level : highest_first(levels, true)) {
    std::vector<ZoneWithin> zones = zones_within(level, all, map);
    for (std::size_t i = 0; i < all.count; ++i) {
      layer.features.push_back(
          {{},
           std::move(zones[i].polygons),
           {label_of(places[i]), static_cast<double>(i), if_finite(level), zones[i].area}});
    }
  }
  return with_features(std::move(layer), places);
}

}  // namespace wayfield
