#pragma once

// What wayfield asks of GDAL. The module in src/gdal implements it, and is loaded only when a file
// needs it, since GDAL and its hundred libraries take far longer to start than a search does.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/write/raster.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io {

inline constexpr const char* kLonLat = "EPSG:4326";

struct GisFile {
  std::string path{};                         ///< Absolute; or with `content`, perhaps only a name.
  std::optional<std::string_view> content{};  ///< Read in place of the file itself.
};

/// A coordinate system.
struct Crs {
  enum class Kind : std::uint8_t { flat, geographic, web_mercator };

  std::string wkt{};
  Kind kind = Kind::flat;
  double unit = 1;  ///< Of its coordinates: in radians if it is geographic, else in metres.
  double equator_radius = 0;
  double flattening = 0;
};

/// Some cells, and where they lie.
struct Extent {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::optional<Frame> frame{};
};

/// One band of an open raster. Its values are scaled as the file says, and nodata is NaN.
class GisRaster {
 public:
  virtual ~GisRaster() = default;

  /// In the file's own order of rows.
  [[nodiscard]] virtual Values read() = 0;
  /// Its values at the cells of `onto`, by nearest neighbour or bilinearly. Both need a frame.
  [[nodiscard]] virtual Values resample(const Extent& onto, bool nearest) = 0;
  /// By its type; or by its values, for a text grid, which has no type.
  [[nodiscard]] virtual bool holds_whole_numbers() = 0;

  Extent extent{};
  int bands = 1;
  bool is_text = false;                    ///< An Esri or GRASS ASCII grid.
  std::size_t value_size = sizeof(float);  ///< In memory.
  std::string unit{};                      ///< Of its values, if it says.
  std::vector<std::string> files{};
};

struct NamedPoint {
  Point point{};
  std::string name{};
};

struct PointLayer {
  std::string name{};
  std::string crs{};
  std::vector<NamedPoint> points{};
};

/// One line with its attributes.
struct GisLine {
  std::string crs{};
  std::vector<Point> points{};
  std::vector<double> heights{};  ///< None, or one for each point.
  std::vector<std::pair<std::string, std::string>> texts{};
  std::vector<std::pair<std::string, double>> numbers{};
};

enum class LineFormat : std::uint8_t { geojson, gpx, geopackage };

/// A coordinate system is named by any text that GDAL takes, and its x is east or longitude.
class Gdal {
 public:
  [[nodiscard]] virtual bool is_raster(const GisFile& file) = 0;
  [[nodiscard]] virtual std::unique_ptr<GisRaster> open_raster(const GisFile& file, int band) = 0;
  /// The layers that have points.
  [[nodiscard]] virtual std::vector<PointLayer> read_points(const GisFile& file) = 0;
  /// The names of a GeoPackage's layers, its rasters among them, but not of an earlier route's.
  [[nodiscard]] virtual std::vector<std::string> layers_in(const GisFile& file) = 0;

  [[nodiscard]] virtual std::optional<Crs> find_crs(const std::string& name) = 0;
  [[nodiscard]] virtual bool same_crs(const std::string& one, const std::string& other) = 0;
  /// A projection's length over the true one at a point, along the axis where they differ more.
  /// It is 1 where it is not known.
  [[nodiscard]] virtual double scale_at(const std::string& crs, Point point) = 0;
  /// A point that has no place in `to` becomes infinite.
  virtual void transform(const std::string& from, const std::string& to,
                         std::span<Point> points) = 0;

  /// The content of an .aux.xml file that names it; empty if a GeoTIFF can do so itself.
  [[nodiscard]] virtual std::string crs_beside_geotiff(const std::string& crs) = 0;
  /// With no `path`, it returns the file's content.
  virtual std::string write_geotiff(const std::string& path, const Raster& raster,
                                    const std::optional<Frame>& frame) = 0;
  [[nodiscard]] virtual std::string encode_line(const GisLine& line, LineFormat format) = 0;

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
