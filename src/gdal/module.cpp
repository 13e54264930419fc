#include <cpl_vsi.h>

#include <mutex>

#include "gdal/input.hpp"
#include "gdal/parts.hpp"

namespace wayfield::gdal {
namespace {

class Module final : public io::Gdal {
 public:
  bool is_raster(const io::GisFile& file) override { return Input(file).is_raster(); }
  std::unique_ptr<io::GisRaster> open_raster(const io::GisFile& file, int band) override {
    return gdal::open_raster(file, band);
  }
  std::optional<std::pair<std::string, std::string>> table_in_archive(
      const io::GisFile& file) override {
    return Input(file).only_table();
  }
  VectorLayer attribute_table(const io::GisFile& file) override {
    return gdal::attribute_table(file);
  }
  std::vector<std::string> layers_at_stake(const io::GisFile& file,
                                           std::span<const std::string> replaced) override {
    return gdal::layers_at_stake(file, replaced);
  }
  VectorFile read_vectors(const io::GisFile& file, const std::string& layer, GpxPart gpx) override {
    return gdal::read_vectors(file, layer, gpx);
  }
  std::vector<std::int32_t> rasterise(std::span<const Polygon> polygons, std::int32_t width,
                                      std::int32_t height) override {
    return gdal::rasterise(polygons, width, height);
  }
  std::optional<Crs> find_crs(const std::string& name) override { return gdal::find_crs(name); }
  bool same_crs(const std::string& one, const std::string& other) override {
    return gdal::same_crs(one, other);
  }
  Conversion conversion(const std::string& from, const std::string& to) override {
    return gdal::conversion(from, to);
  }
  Conversion unprojection(const std::string& crs) override { return gdal::unprojection(crs); }
  std::string crs_beside_geotiff(const std::string& crs) override {
    return gdal::crs_beside_geotiff(crs);
  }
  std::string write_geotiff(const std::string& path, const io::Raster& raster,
                            const std::optional<Frame>& frame) override {
    return gdal::write_geotiff(path, raster, frame);
  }
  std::string encode_geopackage(std::span<const OutputLayer> layers,
                                const std::string& crs) override {
    return gdal::encode_geopackage(layers, crs);
  }
  std::vector<Polygon> within_one_turn(std::span<const Polygon> polygons) override {
    return gdal::within_one_turn(polygons);
  }
  double usable_memory() override { return static_cast<double>(CPLGetUsablePhysicalRAM()); }
};

}  // namespace

// The name holds the version, so that the module of another one is refused.
extern "C" [[gnu::visibility("default")]] void WAYFIELD_GDAL_ENTRY(
    const io::GdalJob& job, std::optional<std::string>& failure) try {
  run_offline([&] {
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
    Module module;
    job(module);
  });
} catch (const Failure& problem) {
  failure = problem.what();
}

static_assert(std::is_same_v<decltype(WAYFIELD_GDAL_ENTRY), io::GdalEntry>);

}  // namespace wayfield::gdal
