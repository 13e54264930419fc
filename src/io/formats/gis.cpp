// GeoTIFF, Esri ASCII, SRTM, VRT and every other raster that GDAL reads from a local file.

#include <algorithm>
#include <array>

#include "io/formats.hpp"
#include "io/gis/interpret.hpp"
#include "io/gis/layer.hpp"
#include "io/gis/module.hpp"
#include "io/gis/picture.hpp"
#include "io/gis/placing.hpp"
#include "io/gis/text_grid.hpp"
#include "io/gis/units.hpp"
#include "io/gis/window.hpp"
#include "io/images/colours.hpp"
#include "io/tables/point_grid.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

using namespace std::string_view_literals;

constexpr std::array kTiffSignatures = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
/// Of formats that may look like text, or that deserve the package's name where GDAL is missing.
constexpr std::array kExtensions = {".adf"sv, ".bil"sv, ".dem"sv, ".dt0"sv,  ".dt1"sv, ".dt2"sv,
                                    ".ers"sv, ".flt"sv, ".grd"sv, ".gpkg"sv, ".hgt"sv, ".img"sv,
                                    ".jp2"sv, ".nc"sv,  ".rst"sv, ".sdat"sv, ".tif"sv, ".tiff"sv};

/// Reads a packed table of points as the plain file would be read.
bool unpack_points(Gdal& gdal, Source& source) {
  const auto member = gdal.table_in_archive(gis_file(source));
  if (!member) return false;
  Source table(member->second, concat(source.name(), "/", member->first));
  if (!looks_like_text(table.head()) || is_text_grid(table) || !rewrite_points_as_grid(table)) {
    return false;
  }
  source.rewrite(std::string(table.text()));
  source.point_headings = table.point_headings;
  return true;
}

/// A heading such as z_ft or "Easting (m)" names a unit.
void take_units_from_headings(const Source& source, RasterFacts& facts) {
  const auto& [x, y, value] = source.point_headings;
  if (metres_in(x)) facts.columns = {"x", {{"units", x}}};
  if (metres_in(y)) facts.rows = {"y", {{"units", y}}};
  if (metres_in(value)) facts.units = {value};
}

bool recognises(Source& source, const LoadOptions& /*options*/) {
  const auto opens_file = [&](std::string_view mark) { return source.head().starts_with(mark); };
  if (std::ranges::any_of(kTiffSignatures, opens_file)) return true;
  const bool is_text = looks_like_text(source.head());
  if (std::ranges::count(kExtensions, source.extension()) > 0) {
    // An SRTM tile has no header, and high ground has no zero bytes.
    if (!is_text || source.extension() == ".hgt" || is_text_grid(source)) return true;
  } else if (is_text) {
    const std::string_view start = opening(source.text()).substr(0, 512);
    return is_text_grid(source) ||
           (start.starts_with('<') && start.find("<VRTDataset") != std::string_view::npos);
  }
  if (source.size() == 0 || !has_gdal()) return false;
  bool known = false;
  with_gdal(source.name(), [&](Gdal& gdal) {
    known = unpack_points(gdal, source) || gdal.is_raster(gis_file(source));
  });
  return known;
}

/// Of a mosaic. It reads them whole, so it comes after the refusals that are quick.
void check_text_sources(const GisRaster& raster) {
  if (raster.is_text) return;
  for (const std::string& name : raster.files) {
    if (!lower_case(name).ends_with(".asc")) continue;
    if (Source source(name); is_text_grid(source)) refuse_text_grid_that_gdal_misreads(source);
  }
}

std::unique_ptr<GisRaster> open_raster(Gdal& gdal, Source& source, const LoadOptions& options,
                                       std::string_view way_out, Reading& reading) {
  GisFile file = gis_file(source);
  if (is_text_grid(source)) {
    file.content = checked_text_grid(source);
  }
  auto raster = gdal.open_raster(file, options.band.value_or(1));
  if (raster->is_text && !file.content) {  // It is in an archive.
    const auto [path, text] = raster->unpacked();
    Source unpacked(text, source.name());
    const std::string archive = file.path;
    file = {.path = path, .content = checked_text_grid(unpacked), .is_brief = true};
    raster = gdal.open_raster(file, options.band.value_or(1));
    raster->files.push_back(archive);
  }
  reading.files = raster->files;
  take_units_from_headings(source, raster->facts);
  if (!options.band && !reads_colours(options)) require_one_band(source, raster->facts, way_out);
  // GRASS exports true costs with a colour table too, so only speeds are refused.
  if (const std::string why = why_needs_legend(raster->facts, options); !why.empty()) {
    reading.warnings.push_back(concat(source.name(), ": ", why));
  }
  return raster;
}

Reading read(Source& source, const LoadOptions& given) {
  const LoadOptions options = options_for_image(source, given);
  Reading reading;
  with_gdal(source.name(), [&](Gdal& gdal) {
    const auto raster =
        open_raster(gdal, source, options, "To read one band, name it with `band`", reading);
    if (options.window || options.resolution) {
      check_text_sources(*raster);
      read_window(gdal, source, options, *raster, reading);
      return refuse_doubtful_drawing(source, raster->facts, options, reading);
    }
    const Extent& extent = raster->facts.extent;
    set_size_within_memory(gdal, source, extent.width, extent.height, raster->value_size, reading);
    if (reads_colours(options)) {
      place_on_earth(gdal, source, options, raster->facts, nullptr, reading);
      read_colours(gdal, source, gis_file(source), options, {0, 0, extent.width, extent.height},
                   reading);
      return;
    }
    const auto read_all = [&] {
      check_text_sources(*raster);
      return raster->read({0, 0, extent.width, extent.height});
    };
    place_on_earth(gdal, source, options, raster->facts, read_all, reading);
    refuse_doubtful_drawing(source, raster->facts, options, reading);
  });
  return reading;
}

Reading read_onto(Source& source, const LoadOptions& options, const Reading& map) {
  Reading reading;
  with_gdal(source.name(), [&](Gdal& gdal) {
    const auto raster = open_raster(gdal, source, options,
                                    "To use one band, take it out with gdal_translate -b", reading);
    check_text_sources(*raster);
    read_layer(gdal, source, options, *raster, map, reading);
  });
  return reading;
}

}  // namespace

const Format kGis{.name = "gis", .recognises = recognises, .read = read, .read_onto = read_onto};

}  // namespace wayfield::io
