#pragma once

#include <functional>
#include <span>
#include <vector>

#include "io/gis/degrees.hpp"
#include "io/gis/gdal.hpp"
#include "io/source.hpp"

namespace wayfield::io {

/// Whether a file of points is for GDAL to read, as GeoJSON, GPX and GeoPackage are; else a table.
[[nodiscard]] bool holds_features(Source& source);

/// As `read_vector_file`, but its `files` are only those that GDAL names. `layer` may be empty.
[[nodiscard]] VectorFile read_features(Source& source, const std::string& layer, GpxPart gpx);

[[nodiscard]] bool may_be_degrees(Point point);

/// Runs `job` with these systems, or with GDAL's if they are null. So do the functions below.
void with_systems(Systems* systems, const std::function<void(Systems&)>& job);

/// Moves points from a coordinate system into a frame that has one. Those with no place there
/// become infinite. Each is turned round the Earth where that brings it nearer to the cells.
void to_frame(const std::string& crs, const Extent& extent, std::span<Point> points,
              Systems* systems = nullptr);

[[nodiscard]] DegreesCheck degrees_check(const Extent& extent, Systems* systems = nullptr);

/// Moves points from a frame that has a coordinate system into WGS 84.
void to_lonlat(const Frame& frame, std::span<Point> points, Systems* systems = nullptr);

}  // namespace wayfield::io
