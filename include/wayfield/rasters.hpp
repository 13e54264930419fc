#pragma once

// For programs that open GIS rasters with a library of their own. They gather what a raster says of
// itself, and `interpret_raster` judges that as `load` judges a file. Link wayfield::io.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/io.hpp"
#include "wayfield/map.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield {

/// A coordinate system.
struct Crs {
  /// A local system is not tied to the Earth.
  enum class Kind : std::uint8_t { local, projected, geographic };

  std::string wkt{};
  Kind kind = Kind::local;
  double unit = 1;  ///< Of its coordinates: in radians if it is geographic, else in metres.
  double equator_radius = 0;
  double flattening = 0;
  /// Of its vertical axis, in metres. It is negative if that points down, and 0 if there is none.
  double height_unit = 0;
};

/// Moves points into another system. One that has no place there becomes infinite.
using Conversion = std::function<void(std::span<Point>)>;

/// A library that knows coordinate systems. Their x is east or longitude.
class Systems {
 public:
  [[nodiscard]] virtual std::optional<Crs> find_crs(const std::string& name) = 0;
  [[nodiscard]] virtual Conversion conversion(const std::string& from, const std::string& to) = 0;
  /// From a projected system to its own longitudes and latitudes, in radians.
  [[nodiscard]] virtual Conversion unprojection(const std::string& crs) = 0;
  /// For each cell, row by row: the number from 1 of the last polygon that holds its centre, or 0.
  /// Their coordinates are columns and rows. It is asked only where the GDAL module is missing, and
  /// a library that has no rasteriser returns nothing.
  [[nodiscard]] virtual std::vector<std::int32_t> rasterise(std::span<const Polygon> /*polygons*/,
                                                            std::int32_t /*width*/,
                                                            std::int32_t /*height*/) {
    return {};
  }

 protected:
  ~Systems() = default;
};

/// Some cells, and where they lie.
struct Extent {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::optional<Frame> frame{};
};

struct LessInAnyCase {
  bool operator()(const std::string& one, const std::string& other) const {
    const auto small = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::lexicographical_compare(one, other, {}, small, small);
  }
};

/// By the names of the CF conventions, in any case. Commas or spaces part the numbers of a list.
using Attributes = std::map<std::string, std::string, LessInAnyCase>;

/// A dimension, in the formats that name theirs.
struct Axis {
  std::string name{};
  Attributes attributes{};
  std::vector<double> centres{};  ///< One for each column or row, or none.
};

struct RasterFacts {
  /// Arithmetic on an array keeps its attributes, which may then no longer describe its values.
  enum class History : std::uint8_t { as_stored, unknown, changed };

  Extent extent{};  ///< Its frame is the raster's affine transform, and names no system.
  std::string crs{};
  Axis columns{};
  Axis rows{};
  bool placed_by_points = false;  ///< By control points, or by a position for each cell.

  int bands = 1;  ///< To choose from: 1 once the user has named one. An alpha band is not counted.
  bool is_colour = false;

  int integer_bits = 0;  ///< Of a stored value; 0 for floating point.
  std::optional<double> nodata{};
  double scale = 1;  ///< Still to be applied, as `offset` is.
  double offset = 0;
  std::vector<std::string> units{};  ///< Of its values. Each tile of a mosaic may name one.
  Attributes attributes{};
  History history = History::as_stored;
  /// A mask, a mosaic's gaps or a warp's corners may have left zeros, and nothing tells where.
  bool zero_may_be_missing = false;
  bool unit_may_be_lost = false;  ///< Only its file could tell, which can no longer be found.
};

/// One band, with its values as they are stored, or NaN where a mask hides them.
struct StoredRaster {
  RasterFacts facts{};
  std::int32_t width = 0;
  std::int32_t height = 0;
  Values values{};  ///< Without any, only the facts are judged.
};

/// What a raster means for a grid. The members are those of a `Map`.
struct RasterMeaning {
  /// The size of the cells, the wrap, and the layer that `LoadOptions::as` names.
  Layers layers{};
  Values numbers{};  ///< Without `as`: the unpacked values, with NaN where one is missing.
  Rules rules{};
  std::optional<Frame> frame{};
  std::string z_scale_needed{};
  /// How many of the last columns lie where the first ones do, once round the Earth. Leave them out
  /// of every layer of the grid.
  std::int32_t repeated_columns = 0;
};

/// Throws `Error` for a raster that is no regular grid with y as its first dimension, or has
/// several bands. `name` stands for it in messages, and `band_advice` says how to choose a band.
[[nodiscard]] RasterMeaning interpret_raster(std::string_view name, StoredRaster raster,
                                             const LoadOptions& options, Systems& systems,
                                             std::string_view band_advice = {});

/// What `Map::warnings`, `Map::files` and `Map::burnt_walls` would gain.
struct BurnNotes {
  std::vector<std::string> warnings{};
  std::vector<std::string> files{};
  BurntWalls walls{};
};

/// Makes some layers `timed`, as `load` does for speeds. Their costs are multiplied by these paces,
/// in seconds a metre, of which there is one for all cells or one for each. A cell that is faster
/// than 10 km/h is driven. It comes before `burn_features`, whose numbers are then speeds.
void apply_paces(Layers& layers, std::span<const double> paces);

/// Applies the `barriers` and the `burn` of some options to a grid's finished layers, as `load`
/// does. `z_scale` is that of its rules. If it throws, the layers may be partly changed.
[[nodiscard]] BurnNotes burn_features(Layers& layers, const LoadOptions& options,
                                      const std::optional<Frame>& frame, double z_scale = 1,
                                      Systems* systems = nullptr);

/// Whether this build has the module for GIS files, and can load it.
[[nodiscard]] bool reads_gis_files();

/// An area of one band of a file, as GDAL gives it to `load`. Bands count from 1.
[[nodiscard]] StoredRaster read_stored_raster(const std::string& path, int band, Rect area);

/// Whether both have the same cells in the same places. Each has a frame.
[[nodiscard]] bool same_cells(const Extent& one, const Extent& other);

}  // namespace wayfield
