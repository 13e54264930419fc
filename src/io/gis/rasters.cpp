#include "wayfield/rasters.hpp"

#include <cmath>
#include <utility>
#include <variant>

#include "io/gis/interpret.hpp"
#include "io/gis/module.hpp"

namespace wayfield {

RasterMeaning interpret_raster(std::string_view name, StoredRaster raster,
                               const LoadOptions& options, Systems& systems,
                               std::string_view band_advice) {
  const io::Source source("", name);
  const RasterFacts& facts = raster.facts;
  io::require_one_band(source, facts, band_advice);
  const io::Placement placement = io::locate_cells(source, facts, options, systems);
  // The caller indexes its own array by a route's cells, so it cannot be turned as a file is.
  if (placement.x_first) {
    source.fail(
        "has x as its first dimension, but y comes first. Read its file with `load`, which turns "
        "it; or transpose the array");
  }
  io::Reading reading;
  io::set_ground(source, facts, placement, options, systems, reading);
  RasterMeaning meaning{.rules = reading.rules,
                        .frame = reading.frame,
                        .z_scale_needed = reading.z_scale_needed,
                        .repeated_columns = reading.repeated_columns};
  if (!std::holds_alternative<std::monostate>(raster.values)) {
    reading.set_size(source, raster.width, raster.height);
    reading.numbers = std::move(raster.values);
    io::decode_values(source, facts, placement, options, reading);
    (options.as ? io::give_meaning : io::apply_nodata)(source, options, reading);
  }
  meaning.layers = std::move(reading.layers);
  meaning.numbers = std::move(reading.numbers);
  return meaning;
}

bool reads_gis_files() { return io::has_gdal(); }

StoredRaster read_stored_raster(const std::string& path, int band, Rect area) {
  StoredRaster stored{.width = area.width, .height = area.height};
  io::with_gdal(path, [&](io::Gdal& gdal) {
    const auto raster = gdal.open_raster({path}, band);
    stored.facts = raster->facts;
    stored.values = raster->read(area);
  });
  return stored;
}

bool same_cells(const Extent& one, const Extent& other) {
  constexpr double kShareOfCell = 1e-3;
  const auto coincide = [&](Cell cell) {
    const Point there = other.frame->in_cells(one.frame->centre(cell));
    return std::hypot(there.x - cell.x - 0.5, there.y - cell.y - 0.5) < kShareOfCell;
  };
  return one.width == other.width && one.height == other.height && coincide({0, 0}) &&
         coincide({one.width, 0}) && coincide({0, one.height});
}

}  // namespace wayfield
