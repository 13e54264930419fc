#pragma once

// The one interpreter of rasters, for files and for Python's datasets and arrays alike.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/gis/facts.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// Where a raster's cells lie.
struct Placement {
  Extent extent{};
  std::optional<Crs> crs{};
  /// The metres in a unit of x and of y, if the axes or a system that is not geographic say.
  std::optional<Point> metres{};
  bool x_first = false;  ///< Each row of the raster holds one x, not one y.
};

/// Refuses a raster with several bands to choose from. `way_out` says how to choose.
void require_one_band(const Source& source, const RasterFacts& facts, std::string_view way_out);

/// Refuses cells that are no regular grid, unless `options` give their size.
[[nodiscard]] Placement locate_cells(const Source& source, const RasterFacts& facts,
                                     const LoadOptions& options, Systems& systems);

/// The size of the cells on the ground in metres, for all rows or for each. Refuses cells that no
/// such sizes fit within 0.5%. `placement` has a frame.
[[nodiscard]] std::vector<CellSize> ground_sizes(const Source& source, const Placement& placement,
                                                 const LoadOptions& options, Systems& systems);

/// The step along x that leads once round the Earth, in degrees and in cylindrical projections
/// such as Mercator. It is 0 in any other system.
[[nodiscard]] double full_turn(const Extent& extent, const Crs& crs, Systems& systems);

/// How many columns lead once round the Earth, if the raster has that many; else 0.
[[nodiscard]] std::int32_t columns_in_turn(const Extent& extent, const Crs& crs, Systems& systems);

/// Moves each point by whole turns to where the cells are, since a raster's longitudes may run
/// from 0 to 360 or on past 180. `extent` has a coordinate system.
void turn_toward(const Extent& extent, Systems& systems, std::span<Point> points);

/// Whether its heights need a `z_scale` from the user.
[[nodiscard]] bool has_doubtful_unit(const RasterFacts& facts, const Placement& placement);

/// The km/h in one of its values. Refuses a unit that is no speed, or is in doubt.
[[nodiscard]] double speed_unit_of(const Source& source, const RasterFacts& facts);

/// The problem and the way out, if a raster of classes is to be read as costs or speeds with no
/// legend. Otherwise it is empty.
[[nodiscard]] std::string why_needs_legend(const RasterFacts& facts, const LoadOptions& options);

/// Gives a map its frame, the size of its cells, its wrap, and its usual rules.
void set_ground(const Source& source, const RasterFacts& facts, const Placement& placement,
                const LoadOptions& options, Systems& systems, Reading& reading);

/// Turns the stored values in `reading.numbers` into what they stand for: missing ones become NaN,
/// packed ones are unpacked, and depths become heights.
void decode_values(const Source& source, const RasterFacts& facts, const Placement& placement,
                   const LoadOptions& options, Reading& reading);

}  // namespace wayfield::io
