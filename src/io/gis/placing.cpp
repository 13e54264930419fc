#include "io/gis/placing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/gis/lengths.hpp"
#include "io/gis/module.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

namespace fs = std::filesystem;

std::optional<Crs> find_crs(Gdal& gdal, const Source& source, const LoadOptions& options,
                            const Frame& frame) {
  if (options.crs.empty() && frame.crs.empty()) return std::nullopt;
  if (auto crs = gdal.find_crs(options.crs.empty() ? frame.crs : options.crs)) return crs;
  if (options.crs.empty()) source.fail("has an unknown coordinate system. Name one with `crs`");
  source.fail(concat(quote(options.crs), " is an unknown coordinate system, or not one for maps. ",
                     "`crs` takes a code such as EPSG:4326, WKT, a PROJ string or a .prj file"));
}

void warn_if_stretched(Gdal& gdal, const Source& source, const Extent& extent, const Crs& crs,
                       Reading& reading) {
  constexpr double kTolerance = 0.05;
  if (crs.kind != Crs::Kind::flat) return;
  const double scale =
      gdal.scale_at(crs.wkt, extent.frame->centre({extent.width / 2, extent.height / 2}));
  if (std::abs(scale - 1) <= kTolerance) return;
  reading.warnings.push_back(
      concat(source.name(), ": its projection makes lengths at its centre ",
             std::round(scale * 100) / 100, " times the true ones. ",
             "Reproject it with gdalwarp, or give true metres with `cell_size`"));
}

}  // namespace

void set_gis_rules(const Source& source, bool heights, const std::string& unit_name,
                   const std::optional<Crs>& crs, Reading& reading) {
  reading.rules.charge = Charge::mean;
  if (!heights) return;
  reading.rules.walk = Walk::tobler;
  const std::string unit = lower_case(unit_name);
  const auto has = [&](std::string_view part) { return unit.find(part) != std::string::npos; };
  if (has("foot") || has("feet") || unit == "ft" || unit == "ftus" || unit == "us-ft") {
    reading.rules.z_scale = has("us") ? 1200.0 / 3937 : 0.3048;
  } else if (unit != "m" && !unit.starts_with("met") &&
             (!unit.empty() || (crs && crs->kind == Crs::Kind::flat && crs->unit != 1))) {
    reading.warnings.push_back(
        concat(source.name(), ": its ",
               unit.empty() ? "coordinates are not in metres, and its heights name no unit"
                            : "heights are in " + quote(unit_name),
               ". They count as metres unless `z_scale` converts them: 0.3048 for feet"));
  }
}

void place_on_earth(Gdal& gdal, const Source& source, const LoadOptions& options,
                    const GisRaster& raster, Reading& reading) {
  if (!raster.extent.frame) {
    if (options.crs.empty()) return;
    source.fail("does not say where its cells lie, so `crs` has nothing to name");
  }
  const std::optional<Crs> crs = find_crs(gdal, source, options, *raster.extent.frame);
  if (!options.cell_size) reading.layers.cell_sizes = cell_sizes(source, raster.extent, crs);
  if (!options.cell_size && crs) warn_if_stretched(gdal, source, raster.extent, *crs, reading);
  if (std::error_code ignored; fs::is_regular_file(options.crs, ignored)) {
    reading.files.push_back(options.crs);
  }
  reading.frame = raster.extent.frame;
  reading.frame->unit = "m";
  reading.frame->crs = crs ? crs->wkt : "";
  set_gis_rules(source, options.as == Meaning::heights, raster.unit, crs, reading);
}

bool has_world_file(const Source& source) {
  constexpr std::array kPictures = {".png", ".pgm", ".bmp", ".gif", ".jpg", ".jpeg"};
  const std::string own = source.extension();
  if (source.path().empty() || std::ranges::count(kPictures, own) == 0) return false;
  std::error_code ignored;
  const auto is_beside = [&](std::string extension) {
    fs::path file = source.path();
    if (fs::is_regular_file(file.replace_extension(extension), ignored)) return true;
    for (char& c : extension) c = c == '.' ? c : static_cast<char>(c - 'a' + 'A');
    return fs::is_regular_file(file.replace_extension(extension), ignored);
  };
  // Such as .pgw or .pngw.
  const std::array<std::string, 3> extensions{{{'.', own[1], own.back(), 'w'}, own + "w", ".wld"}};
  return std::ranges::any_of(extensions, is_beside) ||
         fs::is_regular_file(source.path().string() + ".aux.xml", ignored);
}

void place_image(Source& source, const LoadOptions& options, bool with_numbers, Reading& reading) {
  if (!has_world_file(source)) return;
  if (!has_gdal() && options.crs.empty()) {
    reading.warnings.push_back(source.name() + ": its world file needs GDAL, so it was not read. " +
                               "Install libgdal-dev and build again");
    return;
  }
  with_gdal(source.name(), [&](Gdal& gdal) {
    const auto raster = gdal.open_raster(gis_file(source), 1);
    reading.files = raster->files;
    place_on_earth(gdal, source, options, *raster, reading);
    if (with_numbers) reading.numbers = raster->read();
  });
}

}  // namespace wayfield::io
