#include "io/gis/lengths.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/gis/whereabouts.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;

double length(Point step) { return std::hypot(step.x, step.y); }

bool looks_like_degrees(const Extent& extent) {
  const double size = length(extent.frame->column);
  const auto [low, high] = bounds_of(outline(extent));
  const bool fits =
      low.x >= -180 - size && high.x <= 360 + size && low.y >= -90 - size && high.y <= 90 + size;
  return fits && (size < 0.5 || std::abs(high.x - low.x - 360) <= size);
}

/// The metres that two small angles span at a latitude, all in radians.
CellSize on_ellipsoid(const Crs& crs, double latitude, double east, double north) {
  constexpr double kLeastCosine = 1e-9;  // A row on a pole still needs a width.
  const double eccentricity_squared = crs.flattening * (2 - crs.flattening);
  const double w_squared = 1 - eccentricity_squared * std::pow(std::sin(latitude), 2);
  const double across = crs.equator_radius / std::sqrt(w_squared);
  const double along = across * (1 - eccentricity_squared) / w_squared;
  return {across * std::max(std::cos(latitude), kLeastCosine) * east, along * north};
}

CellSize size_of_row(const Source& source, const Frame& frame, const Crs& crs, int row) {
  const double y = frame.centre({0, row}).y * crs.unit;
  const double east = std::abs(frame.column.x) * crs.unit;
  const double north = std::abs(frame.row.y) * crs.unit;
  if (crs.kind == Crs::Kind::web_mercator) {
    const double radius = crs.equator_radius;
    const double latitude = std::atan(std::sinh(y / radius));
    return on_ellipsoid(crs, latitude, east / radius, north / radius * std::cos(latitude));
  }
  if (std::abs(y) > kQuarterTurn * (1 + 1e-6)) {
    source.fail(concat("its coordinate system is in degrees, but ", y / crs.unit,
                       " is no latitude. Name the right one with `crs`"));
  }
  return on_ellipsoid(crs, y, east, north);
}

}  // namespace

std::vector<CellSize> cell_sizes(const Source& source, const Extent& extent,
                                 const std::optional<Crs>& crs) {
  constexpr double kTolerance = 1e-6;
  const Frame& frame = *extent.frame;
  const CellSize size{length(frame.column), length(frame.row)};
  if (!crs && looks_like_degrees(extent)) {
    source.fail(concat("names no coordinate system, and its cells of ", size.x,
                       " look like degrees. If they are, add `crs` EPSG:4326; or give their size ",
                       "in metres with `cell_size`"));
  }
  const auto refuse = [&](std::string_view problem) {
    source.fail(concat(problem, ". Make it north-up with gdalwarp, or give the size of its cells ",
                       "in metres with `cell_size`"));
  };
  const double skew = frame.column.x * frame.row.x + frame.column.y * frame.row.y;
  if (std::abs(skew) > kTolerance * size.x * size.y) {
    refuse("is rotated or sheared so that its cells are not rectangles");
  }
  if (!crs) return {size};
  if (crs->kind == Crs::Kind::flat) return {{size.x * crs->unit, size.y * crs->unit}};
  if (std::abs(frame.column.y) > kTolerance * size.x) {
    refuse("is rotated, so the true size of its cells changes along each row");
  }
  std::vector<CellSize> sizes(extent.height);
  for (int row = 0; row < extent.height; ++row) sizes[row] = size_of_row(source, frame, *crs, row);
  return sizes;
}

}  // namespace wayfield::io
