#include "io/write/layer_files.hpp"

#include <algorithm>

#include "io/answers/on_earth.hpp"
#include "io/answers/route_layers.hpp"
#include "io/gis/module.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/layer_text.hpp"
#include "io/write/output_file.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

void require_place(const std::string& file, FileFormat format, MapView map) {
  if (!io::holds_shapes(format)) return;
  if (map.frame == nullptr) {
    throw Error(file + ": needs a map that says where it lies, such as a GeoTIFF");
  }
  if (format != FileFormat::gpkg && map.frame->crs.empty()) {
    throw Error(file +
                ": holds longitudes and latitudes, but the map names no coordinate system. Name a "
                "raster's with `crs`; for positions in the map's own frame, write .gpkg, or use a "
                "route's `poses`");
  }
  if (format == FileFormat::gpkg || map.systems == nullptr) io::require_gdal(file);
}

/// The new file replaces the whole of the old one.
void refuse_harm_to_geopackage(const std::string& file, std::span<const std::string> layers) {
  std::error_code ignored;
  for (const char* log : {"-wal", "-journal"}) {
    // SQLite would replay the old file's changes over the new one.
    if (!std::filesystem::exists(io::target_of(file).string() + log, ignored)) continue;
    throw Error(io::concat(file, ": is open in another program, as ", file, log,
                           " shows. Close it there, or name another file"));
  }
  if (!std::filesystem::is_regular_file(file, ignored)) return;
  io::Source source(file);
  if (!source.head().starts_with("SQLite format 3")) return;
  std::vector<std::string> others;
  io::with_gdal(
      file, [&](io::Gdal& gdal) { others = gdal.layers_at_stake(io::gis_file(source), layers); });
  if (others.empty()) return;
  for (std::string& name : others) name = io::quote(name);
  source.fail(io::concat("holds ", io::list(others),
                         ", which writing it would destroy. Name another file"));
}

/// Also makes its texts fit for a file.
void require_sound(OutputLayer& layer) {
  const auto is_short = [](const auto& line) { return line.size() < 2; };
  const auto is_broken = [&](const Polygon& polygon) {
    return polygon.empty() || std::ranges::any_of(polygon, is_short);
  };
  const bool of_areas = layer.kind == OutputLayer::Kind::polygons;
  for (OutputFeature& feature : layer.features) {
    if (feature.attributes.size() != layer.columns.size() ||
        !(of_areas ? feature.lines.empty() : feature.polygons.empty()) ||
        std::ranges::any_of(feature.lines, is_short) ||
        std::ranges::any_of(feature.polygons, is_broken)) {
      throw Error(io::concat("feature ", &feature - layer.features.data() + 1, " of the layer ",
                             io::quote(layer.name), " needs one attribute for each column, and ",
                             "shapes of the layer's kind with two points or more"));
    }
    for (Attribute& attribute : feature.attributes) {
      if (auto* text = std::get_if<std::string>(&attribute)) *text = io::well_formed(*text);
    }
  }
}

}  // namespace

void io::check_layer_file(const std::string& file, FileFormat format, MapView map,
                          std::span<const std::string> layers) {
  if (is_geotiff(format) && map.grid.is_volume()) {
    throw Error(file + ": a GeoTIFF is flat, but the map is a volume. Write .npy, .csv or .json");
  }
  if (format == FileFormat::txt && map.grid.is_volume()) {
    throw Error(
        file +
        ": the lines for visualisers have no z, but the map is a volume. Write .csv or .json");
  }
  for (const std::string& layer : layers) {
    if (std::ranges::count(kAreaLayers, layer) > 0) require_flat_areas(map, file + ": ");
  }
  require_place(file, format, map);
  if (format == FileFormat::gpkg) refuse_harm_to_geopackage(file, layers);
}

std::string encode_layers(std::vector<OutputLayer> layers, MapView map, FileFormat format) {
  io::require_among(format, io::kLineFormats, "encode_layers");
  const std::string file = io::concat("a .", kNames<FileFormat>[std::size_t(format)], " file");
  require_place(file, format, map);
  if (layers.empty() || (layers.size() > 1 && format != FileFormat::gpkg)) {
    throw Error(io::concat(file, " cannot hold ", layers.size(), " layers"));
  }
  for (OutputLayer& layer : layers) require_sound(layer);
  OutputLayer& first = layers[0];
  if (format == FileFormat::csv) return io::as_csv(first);
  if (format == FileFormat::geojson) {
    io::to_degrees(first, map);
    io::cut_at_antimeridian(first, map);
    return io::as_geojson(first);
  }
  if (format == FileFormat::gpx) {
    if (first.kind == OutputLayer::Kind::polygons) {
      throw Error(file + " holds no areas; write .gpkg or .geojson");
    }
    io::to_degrees(first, map);
    return io::as_gpx(first);
  }
  std::string content;
  io::with_gdal("the GeoPackage",
                [&](io::Gdal& gdal) { content = gdal.encode_geopackage(layers, map.frame->crs); });
  return content;
}

void save_layers(std::vector<OutputLayer> layers, MapView map, const std::filesystem::path& file) {
  const FileFormat format = io::format_of(file.string(), io::kLineFormats, "save_layers");
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(), &OutputLayer::name);
  io::check_layer_file(file.string(), format, map, names);
  io::save_whole(file, encode_layers(std::move(layers), map, format));
}

void save_layer(OutputLayer layer, MapView map, const std::filesystem::path& file) {
  std::vector<OutputLayer> layers;
  layers.push_back(std::move(layer));
  save_layers(std::move(layers), map, file);
}

}  // namespace wayfield
