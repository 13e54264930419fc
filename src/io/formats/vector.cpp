// A file of points, lines or polygons as a map: blank cells over its extent.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "io/cost_layers.hpp"
#include "io/formats.hpp"
#include "io/gis/module.hpp"
#include "io/gis/points.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/gis/window.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "io/vectors/paths.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield::io {
namespace {

constexpr std::array<std::string_view, 10> kVectorExtensions = {
    ".fgb", ".geojson", ".geojsonl", ".geojsons", ".gml", ".gpx", ".kml", ".kmz", ".mif", ".shp"};

/// A zip file lists its members at its end.
bool packs_features(Source& source) {
  std::string tail(std::min<std::uint64_t>(source.size(), 1 << 16), '\0');
  source.read(source.size() - tail.size(), tail);
  return tail.find(".shp") != tail.npos || tail.find(".gdb/") != tail.npos;
}

bool recognises_features(Source& source, const LoadOptions& /*options*/) {
  const std::string extension = source.extension();
  if (!source.layer.empty() || std::ranges::count(kVectorExtensions, extension) > 0) return true;
  const std::string_view start = extension == ".json" ? opening(source.text()).substr(0, 256) : "";
  if (start.starts_with('{') && start.find("\"FeatureCollection\"") != start.npos) return true;
  if (!(extension == ".gpkg" || (extension == ".zip" && packs_features(source))) || !has_gdal()) {
    return false;
  }
  bool is_raster = false;
  with_gdal(source.name(), [&](Gdal& gdal) { is_raster = gdal.is_raster(gis_file(source)); });
  return !is_raster;
}

Bounds extent_of_features(const Source& source, const VectorLayer& layer) {
  Bounds bounds;
  for (const VectorFeature& feature : layer.features) {
    for_each_vertex(feature.geometry, [&](Point point) { bounds.add(point); });
  }
  if (bounds.low.x > bounds.high.x) source.fail("has no feature with a shape, and so no extent");
  return bounds;
}

/// Leaves room for a route to go round the outermost features, as far as the Earth allows.
Bounds with_room(Bounds bounds, Point step, const std::optional<Crs>& crs, Wrap wrap) {
  constexpr double kLeastCells = 4;
  constexpr double kShare = 0.05;
  auto& [low, high] = bounds;
  const double cells = std::max(
      kLeastCells, kShare * std::max((high.x - low.x) / step.x, (high.y - low.y) / step.y));
  const double turn =
      crs && crs->kind == Crs::Kind::geographic ? 2 * std::numbers::pi / crs->unit : kInfinity;
  const auto within = [cells](double room, double cell) {
    return std::clamp(room - 2 * cell, 0.0, cells * cell);
  };
  if (!wraps_x(wrap)) {
    const double margin = within((turn - (high.x - low.x)) / 2, step.x);
    low.x -= margin;
    high.x += margin;
  }
  if (!wraps_y(wrap)) {
    low.y -= within(turn / 4 + low.y, step.y);
    high.y += within(turn / 4 - high.y, step.y);
  }
  return bounds;
}

void lay_out_cells(Gdal& gdal, const Source& source, const LoadOptions& options,
                   const std::string& crs, Bounds bounds, Reading& reading) {
  // One small cell in the middle stands for the layer, until its scale on the ground is known.
  constexpr double kProbe = 0x1p-10;
  const auto middle = [&] {
    return Point{(bounds.low.x + bounds.high.x) / 2, (bounds.low.y + bounds.high.y) / 2};
  };
  RasterFacts facts;
  facts.crs = crs;
  facts.extent = {1, 1, Frame{middle(), {kProbe, 0}, {0, -kProbe}}};
  Placement placement = locate_cells(source, facts, options, gdal);
  if (!placement.crs) {
    if (may_be_degrees(bounds.low) && may_be_degrees(bounds.high)) {
      source.fail(
          "names no coordinate system, and its numbers may be degrees. Name it with `crs`, such "
          "as EPSG:4326");
    }
    placement.metres = Point{1, 1};
  }
  if (options.window) {
    bounds = bounds_of(window_outline(source, options, placement, gdal));
    if (bounds.low.x > bounds.high.x) source.fail("`window` has no place in its coordinate system");
    reading.cut_edges = {true, true, true, true};  // Blank ground goes on in every direction.
  }
  Frame& frame = *placement.extent.frame;
  const Point probes =
      cells_in_resolution(source, options, placement, frame.in_cells(middle()), gdal);
  const Point step{probes.x * kProbe, probes.y * kProbe};
  reading.cut_edges.blank_beyond = !options.window;
  // A raster that was cut to the features' extent would not cover a margin.
  if (!options.window && !has_layer_files(options)) {
    bounds = with_room(bounds, step, placement.crs, options.wrap.value_or(Wrap::none));
  }
  // A point on a border is in the cell to its east and south.
  const double margin = options.window ? -1e-6 : 1e-3;
  const double left = std::floor(bounds.low.x / step.x - margin);
  const double top = std::ceil(bounds.high.y / step.y + margin);
  set_size_within_memory(gdal, source, std::ceil(bounds.high.x / step.x + margin) - left,
                         top - std::floor(bounds.low.y / step.y - margin), sizeof(double), reading);
  frame.origin = {left * step.x, top * step.y};
  frame.column = {step.x, 0};
  frame.row = {0, -step.y};
  placement.extent.width = reading.layers.width;
  placement.extent.height = reading.layers.height;
  set_ground(source, facts, placement, options, gdal, reading);
}

Reading read_extent(Source& source, const LoadOptions& options) {
  refuse_meanings(source, options,
                  "a file of features gives only the map's extent. Price them with `burn`");
  if (source.path().empty()) source.fail("holds features, which are read only from a file");
  const auto [layer, files] =
      read_vector_file(source.path().string() + (source.layer.empty() ? "" : ":" + source.layer));
  const Bounds bounds = extent_of_features(source, layer);
  if (!options.resolution) {
    source.fail(
        "holds features, and no cells. Give `resolution`, the size of a cell in metres, for a "
        "blank map over its extent; then add its features with `burn` or `barriers`");
  }
  if (options.window && options.coords.value_or(Coords::cell) == Coords::cell) {
    source.fail("has no cells for `window` to count. Add `coords` map or `coords` lonlat");
  }
  Reading reading{.files = {files.begin() + 1, files.end()}};
  if (options.barriers.empty() && options.burn.empty() && !has_layer_files(options)) {
    reading.warnings.push_back(
        source.name() + ": gives only the map's extent. Add features with `burn` or `barriers`");
  }
  with_gdal(source.name(), [&, crs = layer.crs](Gdal& gdal) {
    lay_out_cells(gdal, source, options, crs, bounds, reading);
  });
  return reading;
}

Reading refuse_features_as_layer(Source& source, const LoadOptions& /*options*/,
                                 const Reading& /*map*/) {
  source.fail("holds features, and no raster. Price them with `burn`, or add them as `barriers`");
}

}  // namespace

const Format kVector{"vector", recognises_features, read_extent, "", refuse_features_as_layer};

}  // namespace wayfield::io
