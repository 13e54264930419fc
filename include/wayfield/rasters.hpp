#pragma once

/// @file
/// For programs that open GIS rasters with their own library. Gather a raster's metadata in
/// `RasterFacts`, and `interpret_raster` treats it as `load` would treat the file. Link
/// `wayfield::io`.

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
  /// The kind of system. A `local` system is not tied to the Earth.
  enum class Kind : std::uint8_t { local, projected, geographic };

  std::string wkt{};
  Kind kind = Kind::local;
  /// The unit of its coordinates: in radians if it is geographic, and otherwise in metres.
  double unit = 1;
  double equator_radius = 0;
  double flattening = 0;
  /// The unit of its vertical axis, in metres. It is negative if the axis points down, and 0 if
  /// there is no such axis.
  double height_unit = 0;
};

/// Converts points to another coordinate system, in place. A point that cannot be converted becomes
/// infinite.
using Conversion = std::function<void(std::span<Point>)>;

/// An interface to a library that knows coordinate systems. Implement it to use that library
/// instead of GDAL. In every system, x is east or longitude.
class Systems {
 public:
  /// Describes the system with this name, or returns nothing if it is unknown.
  [[nodiscard]] virtual std::optional<Crs> find_crs(const std::string& name) = 0;
  /// The conversion from one system to another.
  [[nodiscard]] virtual Conversion conversion(const std::string& from, const std::string& to) = 0;
  /// The conversion from a projected system to its own longitudes and latitudes, in radians.
  [[nodiscard]] virtual Conversion unprojection(const std::string& crs) = 0;
  /// For each cell, row by row, the number (from 1) of the last polygon that holds its centre, or
  /// 0. The polygons are in columns and rows. wayfield calls this only if its GDAL module is
  /// missing. Return an empty vector if your library cannot rasterise.
  [[nodiscard]] virtual std::vector<std::int32_t> rasterise(std::span<const Polygon> /*polygons*/,
                                                            std::int32_t /*width*/,
                                                            std::int32_t /*height*/) {
    return {};
  }

 protected:
  ~Systems() = default;
};

/// The size of a raster in cells, and where it lies.
struct Extent {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::optional<Frame> frame{};
};

/// Orders texts without regard to the case of ASCII letters.
struct LessInAnyCase {
  /// Whether `one` comes before `other`.
  bool operator()(const std::string& one, const std::string& other) const {
    const auto small = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::lexicographical_compare(one, other, {}, small, small);
  }
};

/// Metadata, under the names of the CF conventions in any letter case. The numbers of a list are
/// separated by commas or spaces.
using Attributes = std::map<std::string, std::string, LessInAnyCase>;

/// A dimension of a raster, for formats that name their dimensions.
struct Axis {
  std::string name{};
  Attributes attributes{};
  std::vector<double> centres{};  ///< The coordinate of each column or row, or empty.
};

/// The metadata of a raster.
struct RasterFacts {
  /// Whether the values are still as they were stored. Arithmetic on an array keeps its attributes,
  /// which may then no longer describe the values.
  enum class History : std::uint8_t { as_stored, unknown, changed };

  Extent extent{};  ///< Its frame is the raster's affine transform, with no coordinate system.
  std::string crs{};
  Axis columns{};
  Axis rows{};
  /// Whether it is located by control points, or by a position for each cell.
  bool placed_by_points = false;

  /// How many bands there are to choose from, not counting alpha. It is 1 once the user has chosen
  /// a band.
  int bands = 1;
  bool is_colour = false;

  int integer_bits = 0;  ///< The bits of a stored value, or 0 for floating point.
  std::optional<double> nodata{};
  double scale = 1;   ///< The scale that has yet to be applied to the values.
  double offset = 0;  ///< The offset that has yet to be applied to the values.
  /// The units of the values. Each tile of a mosaic may name its own.
  std::vector<std::string> units{};
  Attributes attributes{};
  History history = History::as_stored;
  /// Whether a mask, the gaps of a mosaic or the corners of a warp may have left zeros that cannot
  /// be told from real values.
  bool zero_may_be_missing = false;
  /// Whether only the raster's file could tell its unit, and that file can no longer be found.
  bool unit_may_be_lost = false;
};

/// One band, with its values as they are stored, or NaN where a mask hides them.
struct StoredRaster {
  RasterFacts facts{};
  std::int32_t width = 0;
  std::int32_t height = 0;
  Values values{};  ///< If there are none, only the facts are checked.
};

/// The answer of `interpret_raster`. Members that a `Map` also has mean the same here.
struct RasterMeaning {
  /// The size of the cells, the wrap, and the layer that `LoadOptions::as` names.
  Layers layers{};
  Values numbers{};  ///< If `as` is not set: the unpacked values, with NaN for missing data.
  Rules rules{};
  std::optional<Frame> frame{};
  std::string z_scale_needed{};
  /// How many of the last columns repeat the first columns, after going once round the Earth. Leave
  /// them out of every layer of the grid.
  std::int32_t repeated_columns = 0;
};

/// Works out a grid's layers, rules and frame from a raster. Throws `Error` if the raster has
/// several bands, or is not a regular grid with y as its first dimension. Messages call the raster
/// `name`, and `band_advice` tells the user how to choose a band.
[[nodiscard]] RasterMeaning interpret_raster(std::string_view name, StoredRaster raster,
                                             const LoadOptions& options, Systems& systems,
                                             std::string_view band_advice = {});

/// What `burn_features` would add to `Map::warnings`, `Map::files` and `Map::burnt_walls`.
struct BurnNotes {
  std::vector<std::string> warnings{};
  std::vector<std::string> files{};
  BurntWalls walls{};
};

/// Makes layers `timed`, as `load` does for speeds. It multiplies the costs by `paces`, in seconds
/// per metre. Give one pace for all the cells, or one for each. A cell that is faster than 10 km/h
/// is marked as `driven`. Call this before `burn_features`, whose numbers are then speeds.
void apply_paces(Layers& layers, std::span<const double> paces);

/// Applies the `barriers` and `burn` of `options` to a grid's finished layers, as `load` does.
/// `z_scale` is that of the grid's rules. If it throws, the layers may be partly changed.
[[nodiscard]] BurnNotes burn_features(Layers& layers, const LoadOptions& options,
                                      const std::optional<Frame>& frame, double z_scale = 1,
                                      Systems* systems = nullptr);

/// Whether this build has the module for GIS files, and can load it.
[[nodiscard]] bool reads_gis_files();

/// Reads an area of one band of a file with GDAL, as `load` does. Bands count from 1.
[[nodiscard]] StoredRaster read_stored_raster(const std::string& path, int band, Rect area);

/// Whether two extents have the same cells in the same positions. Both must have a frame.
[[nodiscard]] bool same_cells(const Extent& one, const Extent& other);

}  // namespace wayfield
