#pragma once

// What wayfield asks of GDAL. The module in src/gdal implements it, and is loaded only when a file
// needs it, since GDAL and its hundred libraries take far longer to start than a search does.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/gis/facts.hpp"
#include "io/write/raster.hpp"
#include "wayfield/map.hpp"
#include "wayfield/output_layer.hpp"

namespace wayfield::io {

struct GisFile {
  std::string path{};                         ///< Absolute; or with `content`, perhaps only a name.
  std::optional<std::string_view> content{};  ///< Read in place of the file itself.
  bool is_brief = false;  ///< `content` will not outlive the call, and must be copied.
};

/// One band of an open raster.
class GisRaster {
 public:
  virtual ~GisRaster() = default;

  /// The values as they are stored, or NaN where a mask hides them or a mosaic has a gap.
  [[nodiscard]] virtual Values read(Rect area) = 0;
  /// For a file in an archive: GDAL's name for it, by which its side files are found, and its
  /// bytes.
  [[nodiscard]] virtual std::pair<std::string, std::string> unpacked() = 0;

  RasterFacts facts{};
  bool is_text = false;                    ///< An Esri or GRASS ASCII grid.
  std::size_t value_size = sizeof(float);  ///< In memory.
  std::vector<std::string> files{};
};

/// A coordinate system is named by any text that GDAL takes.
class Gdal : public Systems {
 public:
  [[nodiscard]] virtual bool is_raster(const GisFile& file) = 0;
  [[nodiscard]] virtual std::unique_ptr<GisRaster> open_raster(const GisFile& file, int band) = 0;
  /// The name and the bytes of an archive's only file, if that is named as a text table is.
  [[nodiscard]] virtual std::optional<std::pair<std::string, std::string>> table_in_archive(
      const GisFile& file) = 0;
  /// That of a raster's first band, or else its category names, as `ZoneRaster::table` takes it.
  [[nodiscard]] virtual VectorLayer attribute_table(const GisFile& file) = 0;
  /// The names of a GeoPackage's layers, its rasters among them. Those of `replaced` are left out
  /// if they are still as `encode_geopackage` wrote them.
  [[nodiscard]] virtual std::vector<std::string> layers_at_stake(
      const GisFile& file, std::span<const std::string> replaced) = 0;
  /// As `read_vector_file` does. `layer` is empty if none was named.
  [[nodiscard]] virtual VectorFile read_vectors(const GisFile& file, const std::string& layer,
                                                GpxPart gpx) = 0;

  [[nodiscard]] virtual bool same_crs(const std::string& one, const std::string& other) = 0;

  /// The content of an .aux.xml file that names it; empty if a GeoTIFF can do so itself.
  [[nodiscard]] virtual std::string crs_beside_geotiff(const std::string& crs) = 0;
  /// With no `path`, it returns the file's content.
  virtual std::string write_geotiff(const std::string& path, const Raster& raster,
                                    const std::optional<Frame>& frame) = 0;
  [[nodiscard]] virtual std::string encode_geopackage(std::span<const OutputLayer> layers,
                                                      const std::string& crs) = 0;
  /// Polygons in degrees, with what lies beyond 180 cut off and moved west, and merged where they
  /// then meet.
  [[nodiscard]] virtual std::vector<Polygon> within_one_turn(std::span<const Polygon> polygons) = 0;

  /// In bytes, within this process's limits; 0 if it is not known.
  [[nodiscard]] virtual double usable_memory() = 0;

 protected:
  ~Gdal() = default;
};

using GdalJob = std::function<void(Gdal&)>;

/// The module's one export. It runs `job`, and says why if something that it asked of GDAL failed.
/// The job's own exceptions pass through.
using GdalEntry = void(const GdalJob& job, std::optional<std::string>& failure);

}  // namespace wayfield::io
