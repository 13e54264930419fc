#include <cpl_conv.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <optional>
#include <span>

#include "gdal/gather.hpp"
#include "gdal/input.hpp"
#include "gdal/mosaic.hpp"
#include "gdal/parts.hpp"
#include "io/gis/room.hpp"
#include "io/large_vector.hpp"

namespace wayfield::gdal {
namespace {

constexpr std::int64_t kSpareBytes = 32 << 20;
constexpr const char* kDamaged = "is cut off or damaged";

template <class T>
constexpr GDALDataType kTypeOf = sizeof(T) == sizeof(float) ? GDT_Float32 : GDT_Float64;
template <class T>
constexpr T kMissing = std::numeric_limits<T>::quiet_NaN();

GDALRasterBandH band_of(GDALDatasetH dataset, int number) {
  const int bands = GDALGetRasterCount(dataset);
  const char* const part = GDALGetMetadataItem(dataset, "SUBDATASET_1_NAME", "SUBDATASETS");
  if (bands == 0 && part != nullptr) {
    throw Failure(std::string("holds several rasters, which gdalinfo lists. Pick one, as in ") +
                  "gdal_translate '" + part + "' one.vrt");
  }
  if (number < 1 || number > bands) {
    throw Failure("has " + std::to_string(bands) + (bands == 1 ? " band" : " bands") +
                  ", so `band` cannot be " + std::to_string(number));
  }
  return GDALGetRasterBand(dataset, number);
}

void fetch_cells(GDALRasterBandH band, Rect area, void* into, GDALDataType type) {
  const Errors errors;
  errors.check(GDALRasterIO(band, GF_Read, area.x, area.y, area.width, area.height, into,
                            area.width, area.height, type, 0, 0) == CE_None,
               kDamaged);
}

void flush_bands(GDALDatasetH dataset) {
  for (int i = 1; i <= GDALGetRasterCount(dataset); ++i) {
    GDALFlushRasterCache(GDALGetRasterBand(dataset, i));
  }
}

class Band final : public io::GisRaster {
 public:
  Band(const io::GisFile& file, int number) : input_(file), number_(number) {
    const Errors errors;
    open();
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(band_)) != 0) {
      throw Failure("holds complex numbers");
    }
    facts = facts_of(band_, input_.tiles());
    if (facts.rows.centres.size() > 1) put_north_up();
    if (errors.cut_off()) errors.fail(kDamaged);
    const bool scaled = facts.scale != 1 || facts.offset != 0;
    if (scaled || GDALGetDataTypeSizeBytes(GDALGetRasterDataType(band_)) > 4) {
      value_size = sizeof(double);
    }
    const std::string_view driver = driver_of(dataset_.get());
    is_text = driver == "AAIGrid" || driver == "GRASSASCIIGrid";
    if (driver == "VRT") gaps_.emplace(input_.path(), number);
    // A mask that only repeats the nodata value would have the cells read twice.
    const int flags = GDALGetMaskFlags(band_);
    if ((flags & GMF_PER_DATASET) != 0 ? (flags & GMF_ALPHA) == 0 : flags == 0) {
      masks_.push_back(GDALGetMaskBand(band_));
    }
    // GDAL itself heeds an alpha band only in bytes, and only where there is no nodata value.
    for (int i = 1; i <= GDALGetRasterCount(dataset_.get()); ++i) {
      GDALRasterBandH other = GDALGetRasterBand(dataset_.get(), i);
      if (i != number && is_alpha(other)) masks_.push_back(other);
    }
    files = input_.files();
  }

  /// 32-bit whole numbers mostly fit a float exactly, and are read again where they do not.
  Values read(Rect area) override {
    if (value_size == sizeof(float)) {
      std::vector<float> values = read_as<float>(area);
      const auto is_rounded = [nodata = static_cast<float>(facts.nodata.value_or(0))](float value) {
        return std::abs(value) >= 0x1p24F && value != nodata;
      };
      if (facts.integer_bits != 32 || std::ranges::none_of(values, is_rounded)) return values;
    }
    return read_as<double>(area);
  }

  std::pair<std::string, std::string> unpacked() override {
    std::string path = input_.path();
    constexpr std::string_view kGzip = "/vsigzip/";
    if (path.starts_with(kGzip))
      path = std::filesystem::path(path.substr(kGzip.size())).replace_extension();
    return {path, bytes_of_file(input_.path())};
  }

 private:
  void open() {
    dataset_.reset();
    dataset_ = input_.open(GDAL_OF_RASTER);
    band_ = band_of(dataset_.get(), number_);
  }

  /// GDAL turns a netCDF file over or not by rules of its own, and the axis must match the rows.
  void put_north_up() {
    std::vector<double>& centres = facts.rows.centres;
    const bool rises = centres[0] < centres[1];
    if (rises) std::ranges::reverse(centres);
    CPLSetThreadLocalConfigOption("GDAL_NETCDF_BOTTOMUP", rises ? "YES" : "NO");
    open();
    CPLSetThreadLocalConfigOption("GDAL_NETCDF_BOTTOMUP", nullptr);
  }

  /// Whole blocks, so that none is decoded twice. A mosaic hides its sources', so it gets many.
  [[nodiscard]] int rows_at_a_time() const {
    int block_width = 0;
    int block_height = 0;
    GDALGetBlockSize(band_, &block_width, &block_height);
    const int least = block_width < facts.extent.width ? 512 : 32;
    return (least + block_height - 1) / block_height * block_height;
  }

  template <class T>
  std::vector<T> read_as(Rect area) {
    auto values = large_vector<T>(std::size_t(area.width) * std::size_t(area.height));
    io::require_room();
    const bool whole = area.width == facts.extent.width && area.height == facts.extent.height;
    // A reader that works down the rows never comes back, so it needs only the latest blocks.
    const bool goes_down = area.x == last_.x && area.width == last_.width && area.y > last_.y;
    const std::int64_t row_of_blocks = std::int64_t{area.width} * rows_at_a_time() * sizeof(T);
    last_ = area;
    const int end = area.y + area.height;
    for (Rect rows{area.x, area.y, area.width, 0}; rows.y < end; rows.y += rows.height) {
      rows.height = std::min(rows_at_a_time(), end - rows.y);
      const std::size_t count = std::size_t(rows.width) * std::size_t(rows.height);
      const std::span<T> strip(io::extend(values, count), count);
      fetch_cells(band_, rows, strip.data(), kTypeOf<T>);
      apply_masks(rows, strip);
      const bool has_passed = goes_down || rows.y > area.y;
      if (!whole && !(has_passed && GDALGetCacheUsed64() > kSpareBytes + 2 * row_of_blocks)) {
        continue;  // The next part may need the same blocks.
      }
      // Or GDAL would keep a second copy of the raster.
      flush_bands(dataset_.get());
      for (GDALRasterBandH mask : masks_) GDALFlushRasterCache(mask);
    }
    return values;
  }

  template <class T>
  void apply_masks(Rect area, std::span<T> values) {
    for (GDALRasterBandH mask : masks_) {
      std::vector<std::uint8_t> valid(values.size());
      fetch_cells(mask, area, valid.data(), GDT_Byte);
      for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = valid[i] != 0 ? values[i] : kMissing<T>;
      }
    }
    if (!gaps_ || std::ranges::count(values, 0) == 0 || gaps_->band() == nullptr) return;
    std::vector<float> marked(values.size());
    fetch_cells(gaps_->band(), area, marked.data(), GDT_Float32);
    GDALFlushRasterCache(gaps_->band());
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isnan(marked[i])) values[i] = kMissing<T>;
    }
  }

  Input input_;
  int number_;
  Dataset dataset_;
  GDALRasterBandH band_ = nullptr;
  std::vector<GDALRasterBandH> masks_;  ///< Each is 0 where a cell is hidden.
  std::optional<MosaicGaps> gaps_;
  Rect last_;  ///< The area that was read last.
};

}  // namespace

std::unique_ptr<io::GisRaster> open_raster(const io::GisFile& file, int band) {
  return std::make_unique<Band>(file, band);
}

}  // namespace wayfield::gdal
