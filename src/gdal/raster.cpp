#include <algorithm>
#include <cmath>
#include <limits>

#include "gdal/input.hpp"
#include "gdal/parts.hpp"
#include "io/gis/room.hpp"
#include "io/large_vector.hpp"

namespace wayfield::gdal {
namespace {

constexpr const char* kDamaged = "is cut off or damaged";
constexpr std::size_t kWarpMegabytes = 128;

template <class T>
constexpr GDALDataType kTypeOf = sizeof(T) == sizeof(float) ? GDT_Float32 : GDT_Float64;
template <class T>
constexpr T kMissing = std::numeric_limits<T>::quiet_NaN();

std::optional<Frame> frame_of(GDALDatasetH dataset) {
  std::array<double, 6> t{};
  if (GDALGetGeoTransform(dataset, t.data()) != CE_None) {
    if (GDALGetGCPCount(dataset) == 0) return std::nullopt;
    throw Failure("is placed by control points, not as a regular grid. Rectify it with gdalwarp");
  }
  const double area = t[1] * t[5] - t[2] * t[4];
  if (area == 0 || !std::isfinite(area + t[0] + t[3])) throw Failure("has cells with no size");
  return Frame{.origin = {t[0], t[3]},
               .column = {t[1], t[4]},
               .row = {t[2], t[5]},
               .crs = wkt_of(GDALGetSpatialRef(dataset))};
}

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

class Band final : public io::GisRaster {
 public:
  Band(const io::GisFile& file, int number) : input_(file) {
    const Errors errors;
    dataset_ = input_.open(GDAL_OF_RASTER);
    band_ = band_of(dataset_.get(), number);
    const GDALDataType type = GDALGetRasterDataType(band_);
    if (GDALDataTypeIsComplex(type) != 0) throw Failure("holds complex numbers");
    extent = {GDALGetRasterBandXSize(band_), GDALGetRasterBandYSize(band_),
              frame_of(dataset_.get())};
    if (errors.cut_off()) errors.fail(kDamaged);
    scale_ = GDALGetRasterScale(band_, nullptr);
    offset_ = GDALGetRasterOffset(band_, nullptr);
    const bool scaled = scale_ != 1 || offset_ != 0;
    bands = GDALGetRasterCount(dataset_.get()) - ((GDALGetMaskFlags(band_) & GMF_ALPHA) != 0);
    if (scaled || GDALGetDataTypeSizeBytes(type) > 4) value_size = sizeof(double);
    const std::string_view driver = driver_of(dataset_.get());
    is_text = driver == "AAIGrid" || driver == "GRASSASCIIGrid";
    unit = GDALGetRasterUnitType(band_);
    files = input_.files();
  }

  Values read() override {
    return at_own_precision([&]<class T>(T /*kind*/) { return read_as<T>(); });
  }

  Values resample(const io::Extent& onto, bool nearest) override {
    return at_own_precision([&]<class T>(T /*kind*/) {
      const std::size_t cells = std::size_t(onto.width) * std::size_t(onto.height);
      auto values = io::large_vector<T>(cells);
      values.resize(cells);
      io::require_room(kWarpMegabytes);
      warp(band_, *extent.frame, onto, nearest, kTypeOf<T>, values.data());
      return values;
    });
  }

  bool holds_whole_numbers() override {
    if (scale_ != 1 || offset_ != 0) return false;
    if (!is_text) return GDALDataTypeIsInteger(GDALGetRasterDataType(band_)) != 0;
    const auto has_fraction = [](double value) { return value > std::floor(value); };
    return std::ranges::none_of(read_as<double>(), has_fraction);
  }

 private:
  /// 32-bit whole numbers mostly fit a float exactly, and are read again where they do not.
  Values at_own_precision(const auto& fetch) {
    if (value_size == sizeof(float)) {
      std::vector<float> values = fetch(float{});
      const GDALDataType type = GDALGetRasterDataType(band_);
      const auto is_rounded = [](float value) { return std::abs(value) >= 0x1p24F; };
      if ((type != GDT_Int32 && type != GDT_UInt32) || std::ranges::none_of(values, is_rounded)) {
        return values;
      }
    }
    std::vector<double> values = fetch(double{});
    if (scale_ != 1 || offset_ != 0) {
      for (double& value : values) value = value * scale_ + offset_;
    }
    return values;
  }

  /// Whole blocks, so that none is decoded twice. A mosaic hides its sources', so it gets many.
  [[nodiscard]] int rows_at_a_time() const {
    int block_width = 0;
    int block_height = 0;
    GDALGetBlockSize(band_, &block_width, &block_height);
    const int least = block_width < extent.width ? 512 : 32;
    return (least + block_height - 1) / block_height * block_height;
  }

  template <class T>
  std::vector<T> read_as() {
    const Errors errors;
    const int width = extent.width;
    const bool masked = (GDALGetMaskFlags(band_) & GMF_ALL_VALID) == 0;
    auto values = io::large_vector<T>(std::size_t(width) * std::size_t(extent.height));
    io::require_room();
    std::vector<std::uint8_t> valid;
    for (int y = 0, rows = 0; y < extent.height; y += rows) {
      rows = std::min(rows_at_a_time(), extent.height - y);
      const auto fetch = [&](GDALRasterBandH band, void* into, GDALDataType type) {
        errors.check(GDALRasterIO(band, GF_Read, 0, y, width, rows, into, width, rows, type, 0,
                                  0) == CE_None,
                     kDamaged);
      };
      const std::size_t count = std::size_t(width) * std::size_t(rows);
      T* const strip = io::extend(values, count);
      fetch(band_, strip, kTypeOf<T>);
      if (masked) {
        valid.resize(count);
        fetch(GDALGetMaskBand(band_), valid.data(), GDT_Byte);
        const std::uint8_t* const mask = valid.data();
        for (std::size_t i = 0; i < count; ++i) strip[i] = mask[i] != 0 ? strip[i] : kMissing<T>;
        GDALFlushRasterCache(GDALGetMaskBand(band_));
      }
      // Or GDAL would keep a second copy of the raster.
      for (int i = 1; i <= GDALGetRasterCount(dataset_.get()); ++i) {
        GDALFlushRasterCache(GDALGetRasterBand(dataset_.get(), i));
      }
    }
    return values;
  }

  Input input_;
  Dataset dataset_;
  GDALRasterBandH band_ = nullptr;
  double scale_ = 1;
  double offset_ = 0;
};

}  // namespace

std::unique_ptr<io::GisRaster> open_raster(const io::GisFile& file, int band) {
  return std::make_unique<Band>(file, band);
}

}  // namespace wayfield::gdal
