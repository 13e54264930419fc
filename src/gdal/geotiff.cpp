#include <cpl_conv.h>
#include <cpl_string.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "base/parallel.hpp"
#include "gdal/parts.hpp"
#include "gdal/tiff_tiles.hpp"
#include "io/gis/room.hpp"

namespace wayfield::gdal {
namespace {

template <class T>
void store_cells(std::span<const double> values, double nodata, T* cells) {
  std::ranges::transform(values, cells, [nodata](double value) {
    return static_cast<T>(value < kInfinity ? value : nodata);
  });
}

/// Only one row of tiles is ever in memory.
template <class T>
void write_tiles(TileFile& file, const io::Raster& raster, double nodata, Predictor predictor) {
  const std::size_t across = (raster.width + kTileSide - 1) / kTileSide;
  const Work work{.threads = raster.threads};
  std::vector<double> row(across * kTileSide, nodata);
  std::vector<T> tiles(across * kTileCells);
  std::vector<TilePacker<T>> packers(detail::thread_count(work, across));
  std::vector<std::vector<std::uint8_t>> packed(across);
  const auto pack = [&](unsigned thread, std::size_t tile) {
    const auto bytes = packers[thread].pack({&tiles[tile * kTileCells], kTileCells}, predictor);
    packed[tile].assign(bytes.begin(), bytes.end());
  };
  io::require_room();
  for (std::size_t top = 0; top < raster.height; top += kTileSide) {
    for (std::size_t y = 0; y < kTileSide; ++y) {
      if (top + y < raster.height) raster.fill_row(top + y, std::span(row).first(raster.width));
      if (top + y == raster.height) std::ranges::fill(row, nodata);
      for (std::size_t tile = 0; tile < across; ++tile) {
        store_cells({&row[tile * kTileSide], kTileSide}, nodata,
                    &tiles[tile * kTileCells + y * kTileSide]);
      }
    }
    if (detail::in_parallel(across, work, pack) != Status::found) throw std::bad_alloc();
    for (const auto& tile : packed) file.append(tile);
  }
}

/// Where a few costs recur, as with land cover, so do the differences between neighbours, and they
/// pack best. On terrain they do not, and planes of bytes pack as well and far more quickly. This
/// tries both on a tile made of strips from all over the raster.
Predictor predictor_for_floats(const io::Raster& raster, double nodata) {
  constexpr std::size_t kStripRows = 16;
  if (std::min(raster.width, raster.height) < kTileSide) return Predictor::difference;
  std::vector<double> row(raster.width);
  std::vector<float> trial(kTileCells);
  for (std::size_t y = 0; y < kTileSide; ++y) {
    const std::size_t strip = y - y % kStripRows;
    raster.fill_row(strip * raster.height / kTileSide + y % kStripRows, row);
    const auto known = std::ranges::find_if(row, [](double value) { return value < kInfinity; });
    const auto first = std::min(known, row.end() - kTileSide);
    store_cells({first, kTileSide}, nodata, &trial[y * kTileSide]);
  }
  // With many blanks the trial says little, and there is little time to save.
  const auto is_known = [&](float cell) { return !std::isnan(cell) && cell != float(nodata); };
  if (std::ranges::count_if(trial, is_known) < std::ssize(trial) * 2 / 3)
    return Predictor::difference;
  TilePacker<float> packer;
  const std::size_t usual = packer.pack(trial, Predictor::difference).size();
  const std::size_t quick = packer.pack(trial, Predictor::byte_planes).size();
  return quick <= usual + usual / 8 ? Predictor::byte_planes : Predictor::difference;
}

struct Storage {
  GDALDataType type;
  double nodata;
  Predictor predictor;
  void (*write)(TileFile&, const io::Raster&, double, Predictor);
};

Storage storage_for(const io::Raster& raster) {
  // A negative cost could be mistaken for the usual number.
  const double no_cost = raster.lowest < 0 ? std::numeric_limits<double>::quiet_NaN() : -9999;
  if (raster.type == io::NumberType::uint8)
    return {GDT_Byte, 255, Predictor::none, write_tiles<std::uint8_t>};
  if (raster.type == io::NumberType::int32)
    return {GDT_Int32, -1, Predictor::none, write_tiles<std::int32_t>};
  // Up to here a float keeps whole numbers whole, in half the bytes.
  if (std::max(raster.highest, -raster.lowest) <= 0x1p24)
    return {GDT_Float32, no_cost, predictor_for_floats(raster, no_cost), write_tiles<float>};
  return {GDT_Float64, no_cost, Predictor::byte_planes, write_tiles<double>};
}

}  // namespace

std::string crs_beside_geotiff(const std::string& crs) {
  const MemoryFolder memory;
  const std::string path = memory.path("trial.tif");
  const auto fill_row = [](std::size_t /*y*/, std::span<double> /*row*/) {};
  write_geotiff(path, {1, 1, io::NumberType::uint8, fill_row, 0, 1}, Frame{.crs = crs});
  const Dataset trial(GDALOpen(path.c_str(), GA_ReadOnly));
  OGRSpatialReferenceH kept = trial ? GDALGetSpatialRef(trial.get()) : nullptr;
  if (kept != nullptr && same_crs(wkt_of(kept), crs)) return "";
  const Owned<char*, VSIFree> escaped(CPLEscapeString(crs.c_str(), -1, CPLES_XML));
  return std::string("<PAMDataset>\n  <SRS>") + escaped.get() + "</SRS>\n</PAMDataset>\n";
}

std::string write_geotiff(const std::string& path, const io::Raster& raster,
                          const std::optional<Frame>& frame) {
  const Storage storage = storage_for(raster);
  CPLStringList options;
  options.SetNameValue("TILED", "YES");
  options.SetNameValue("BLOCKXSIZE", std::to_string(kTileSide).c_str());
  options.SetNameValue("BLOCKYSIZE", std::to_string(kTileSide).c_str());
  options.SetNameValue("COMPRESS", "DEFLATE");
  options.SetNameValue("PREDICTOR", std::to_string(int(storage.predictor)).c_str());
  options.SetNameValue("BIGTIFF", "IF_SAFER");
  options.SetNameValue("SPARSE_OK", "YES");
  options.SetNameValue("ENDIANNESS", "LITTLE");
  CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO");  // A side file would not be renamed.

  const Reference reference = frame && !frame->crs.empty() ? reference_of(frame->crs) : nullptr;
  const MemoryFolder memory;
  const Errors errors;
  const std::string target = path.empty() ? memory.path("field.tif") : path;
  Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), target.c_str(),
                             static_cast<int>(raster.width), static_cast<int>(raster.height), 1,
                             storage.type, options.List()));
  errors.check(dataset != nullptr, kUnwritten);
  if (frame) GDALSetGeoTransform(dataset.get(), geotransform_of(*frame).data());
  if (reference) GDALSetSpatialRef(dataset.get(), reference.get());
  GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
  GDALSetRasterNoDataValue(band, storage.nodata);
  dataset.reset();
  errors.check(true, kUnwritten);
  TileFile file(target);
  storage.write(file, raster, storage.nodata, storage.predictor);
  file.finish();
  return path.empty() ? memory.content("field.tif") : "";
}

}  // namespace wayfield::gdal
