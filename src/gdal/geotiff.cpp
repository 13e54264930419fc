#include <cpl_conv.h>
#include <cpl_multiproc.h>
#include <cpl_string.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <thread>

#include "gdal/parts.hpp"
#include "io/gis/room.hpp"

namespace wayfield::gdal {
namespace {

constexpr std::size_t kTile = 256;

/// Tiles go straight to the compressor, so only one row of them is ever in memory.
template <class T>
void write_tiles(GDALRasterBandH band, const io::Raster& raster, double nodata,
                 const Errors& errors) {
  const std::size_t across = (raster.width + kTile - 1) / kTile;
  std::vector<double> row(across * kTile, nodata);
  std::vector<T> tiles(across * kTile * kTile);
  io::require_room();
  for (std::size_t top = 0; top < raster.height; top += kTile) {
    for (std::size_t y = 0; y < kTile; ++y) {
      if (top + y < raster.height) raster.fill_row(top + y, std::span(row).first(raster.width));
      for (std::size_t tile = 0; tile < across; ++tile) {
        std::ranges::transform(
            std::span(row).subspan(tile * kTile, kTile), &tiles[(tile * kTile + y) * kTile],
            [nodata](double value) { return static_cast<T>(value < kInfinity ? value : nodata); });
      }
    }
    for (std::size_t tile = 0; tile < across; ++tile) {
      errors.check(GDALWriteBlock(band, static_cast<int>(tile), static_cast<int>(top / kTile),
                                  &tiles[tile * kTile * kTile]) == CE_None,
                   kUnwritten);
    }
  }
}

struct Storage {
  GDALDataType type;
  double nodata;
  const char* predictor;
  void (*write)(GDALRasterBandH, const io::Raster&, double, const Errors&);
};

Storage storage_for(const io::Raster& raster) {
  // A negative cost could be mistaken for the usual number.
  const double no_cost = raster.lowest < 0 ? std::numeric_limits<double>::quiet_NaN() : -9999;
  if (raster.type == io::NumberType::uint8) return {GDT_Byte, 255, "1", write_tiles<std::uint8_t>};
  if (raster.type == io::NumberType::int32) return {GDT_Int32, -1, "1", write_tiles<std::int32_t>};
  // Up to here a float keeps whole numbers whole, in half the bytes.
  if (std::max(raster.highest, -raster.lowest) <= 0x1p24)
    return {GDT_Float32, no_cost, "2", write_tiles<float>};
  return {GDT_Float64, no_cost, "3", write_tiles<double>};
}

bool can_start(unsigned threads) {
  std::mutex held;  // It keeps them all alive at once.
  std::vector<std::thread> started;
  started.reserve(threads);
  try {
    const std::lock_guard hold(held);
    while (started.size() < threads)
      started.emplace_back([&] { const std::lock_guard wait(held); });
  } catch (const std::exception&) {
    threads = 0;
  }
  for (std::thread& thread : started) thread.join();
  return threads > 0;
}

/// GDAL waits forever for a thread that could not start, and crashes where one finds no heap.
unsigned threads_for(const io::Raster& raster) {
  constexpr std::size_t kMegabytesEach = 160;
  const auto cores = static_cast<unsigned>(CPLGetNumCPUs());
  const unsigned threads = raster.threads == 0 ? cores : std::min(raster.threads, cores);
  // Twice as many, since the trial's threads still count for a moment after they end.
  return threads > 1 && io::has_room(threads * kMegabytesEach) && can_start(2 * threads) ? threads
                                                                                         : 1;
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
  const std::string predictor = std::string("PREDICTOR=") + storage.predictor;
  const std::string threads = "NUM_THREADS=" + std::to_string(threads_for(raster));
  const std::array<const char*, 7> options = {
      "TILED=YES",        "COMPRESS=DEFLATE", "ZLEVEL=1", predictor.c_str(),
      "BIGTIFF=IF_SAFER", threads.c_str(),    nullptr};
  CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO");  // A side file would not be renamed.

  const Reference reference = frame && !frame->crs.empty() ? reference_of(frame->crs) : nullptr;
  const MemoryFolder memory;
  const Errors errors;
  Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"),
                             (path.empty() ? memory.path("field.tif") : path).c_str(),
                             static_cast<int>(raster.width), static_cast<int>(raster.height), 1,
                             storage.type, options.data()));
  errors.check(dataset != nullptr, kUnwritten);
  if (frame) GDALSetGeoTransform(dataset.get(), geotransform_of(*frame).data());
  if (reference) GDALSetSpatialRef(dataset.get(), reference.get());
  GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
  GDALSetRasterNoDataValue(band, storage.nodata);
  storage.write(band, raster, storage.nodata, errors);
  dataset.reset();
  errors.check(true, kUnwritten);
  return path.empty() ? memory.content("field.tif") : "";
}

}  // namespace wayfield::gdal
