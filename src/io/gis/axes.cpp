// Where a raster lies, by its transform, its axes and its coordinate system.

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <string>
#include <utility>

#include "io/gis/interpret.hpp"
#include "io/gis/units.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, lower_case(word)) > 0;
}

/// What an axis measures.
struct AxisRole {
  char letter = 0;  ///< 'x', 'y', or 0 if nothing tells.
  bool in_degrees = false;
  bool is_lonlat = false;  ///< Degrees about a rotated pole are not.
};

AxisRole role_of(const Axis& axis) {
  const std::string unit = lower_case(attribute(axis.attributes, "units"));
  const std::string standard = attribute(axis.attributes, "standard_name");
  const std::string letter = lower_case(attribute(axis.attributes, "axis"));
  const bool in_degrees = unit.starts_with("deg");
  const auto points = [&](std::string_view way, std::string_view initial) {
    return in_degrees && (unit.ends_with(way) || unit.ends_with(concat("_", initial)) ||
                          is_one_of(unit, {concat("degree", initial), concat("degrees", initial)}));
  };
  const bool by_name = standard.empty() && (in_degrees || !names_a_unit(unit));
  const bool east = standard == "longitude" || points("east", "e") ||
                    (by_name && is_one_of(axis.name, {"lon", "long", "longitude"}));
  const bool north = standard == "latitude" || points("north", "n") ||
                     (by_name && is_one_of(axis.name, {"lat", "latitude"}));
  AxisRole role{.in_degrees = in_degrees, .is_lonlat = east || north};
  const bool across =
      east || letter == "x" || is_one_of(standard, {"projection_x_coordinate", "grid_longitude"});
  const bool along =
      north || letter == "y" || is_one_of(standard, {"projection_y_coordinate", "grid_latitude"});
  // Its name counts only where its attributes say nothing.
  if (across || (!along && is_one_of(axis.name,
                                     {"x", "xc", "east", "easting", "lon", "longitude", "rlon"}))) {
    role.letter = 'x';
  } else if (along ||
             is_one_of(axis.name, {"y", "yc", "north", "northing", "lat", "latitude", "rlat"})) {
    role.letter = 'y';
  }
  return role;
}

/// How far rounding may have moved the centres: to 32 bits, or to a few decimals.
double rounding_of(const std::vector<double>& centres, double step) {
  const double float_step = std::max(std::abs(centres.front()), std::abs(centres.back())) *
                            std::numeric_limits<float>::epsilon();
  const auto is_float = [](double centre) { return static_cast<float>(centre) == centre; };
  const double noise = std::ranges::all_of(centres, is_float) ? float_step : float_step * 1e-6;
  double decimal = 1;
  const auto is_multiple = [&](double centre) {
    return std::abs(std::remainder(centre, decimal)) <= noise;
  };
  while (decimal > step / 200 && !std::ranges::all_of(centres, is_multiple)) decimal /= 10;
  return std::max({step / 200, std::min(decimal, step / 20), std::min(noise, step / 2)});
}

/// The step between centres, if there are several and one step fits them all.
std::optional<double> even_step(std::vector<double> centres, bool is_longitude) {
  for (std::size_t i = 1; is_longitude && centres.size() > 2 && i < centres.size(); ++i) {
    centres[i] -= 360 * std::round((centres[i] - centres[i - 1]) / 360);
  }
  const double step = (centres.back() - centres.front()) / static_cast<double>(centres.size() - 1);
  if (step == 0 || !std::isfinite(step)) return std::nullopt;
  const double tolerance = rounding_of(centres, std::abs(step));
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const double expected = centres.front() + static_cast<double>(i) * step;
    if (!(std::abs(centres[i] - expected) <= tolerance)) return std::nullopt;
  }
  return step;
}

/// The centres count before the transform, which stays as it was when an array is sliced.
std::optional<Frame> frame_of_axes(const Source& source, const RasterFacts& facts,
                                   const LoadOptions& options, const Placement& placement) {
  const std::optional<Frame>& stored = facts.extent.frame;
  const Axis& x = placement.x_first ? facts.rows : facts.columns;
  const Axis& y = placement.x_first ? facts.columns : facts.rows;
  if (x.centres.empty() || y.centres.empty()) return stored;
  const bool in_degrees = placement.crs && placement.crs->kind == Crs::Kind::geographic;
  const auto step_along = [&](const Axis& axis) -> std::optional<double> {
    if (axis.centres.size() == 1) return 0;
    const std::optional<double> step = even_step(axis.centres, in_degrees && &axis == &x);
    if (step || options.cell_size) return step;
    source.fail(concat("has ", printable(axis.name), " coordinates that are not evenly spaced. ",
                       "Resample it to a regular grid, or give the size of its cells in metres ",
                       "with `cell_size`"));
  };
  const std::optional<double> across = step_along(x);
  const std::optional<double> down = step_along(y);
  if (!across || !down) return std::nullopt;
  // An axis with one centre has no step of its own.
  Point step{*across, *down};
  if (step.x == 0) step.x = stored && stored->column.x != 0 ? stored->column.x : std::abs(step.y);
  if (step.y == 0) step.y = stored && stored->row.y != 0 ? stored->row.y : -std::abs(step.x);
  if (step.x == 0 || !std::isfinite(x.centres[0] + y.centres[0])) return std::nullopt;

  Frame frame{{x.centres[0] - step.x / 2, y.centres[0] - step.y / 2}, {step.x, 0}, {0, step.y}};
  if (placement.x_first) std::swap(frame.column, frame.row);
  if (!stored) return frame;
  // Where both agree, the transform is the more exact. GDAL moves it by a turn if it is past 180.
  Frame turned = frame;
  if (in_degrees) turned.origin.x += 360 * std::round((stored->origin.x - frame.origin.x) / 360);
  return same_cells(facts.extent, {facts.extent.width, facts.extent.height, turned}) ? *stored
                                                                                     : frame;
}

std::optional<Crs> system_of(const Source& source, const RasterFacts& facts,
                             const LoadOptions& options, Systems& systems) {
  std::optional<Crs> own = facts.crs.empty() ? std::nullopt : systems.find_crs(facts.crs);
  if (!options.crs.empty()) {
    std::optional<Crs> named = systems.find_crs(options.crs);
    if (!named) {
      source.fail(concat(quote(options.crs), " is an unknown coordinate system, or not one for ",
                         "maps. `crs` takes a code such as EPSG:4326, WKT, a PROJ string or a ",
                         ".prj file"));
    }
    if (own && named->height_unit == 0) named->height_unit = own->height_unit;
    return named;
  }
  if (own) return own;
  if (!facts.crs.empty()) source.fail("has an unknown coordinate system. Name one with `crs`");
  if (!role_of(facts.columns).is_lonlat || !role_of(facts.rows).is_lonlat) return std::nullopt;
  return systems.find_crs(kLonLat);
}

/// The metres in a unit of an axis, if it names a length. Refuses one that does not suit `crs`.
std::optional<double> unit_of_axis(const Source& source, const Axis& axis,
                                   const LoadOptions& options, const std::optional<Crs>& crs) {
  const std::string unit = attribute(axis.attributes, "units");
  if (!names_a_unit(unit)) return std::nullopt;
  const std::optional<double> metres = metres_in(unit);
  const bool in_degrees = crs && crs->kind == Crs::Kind::geographic;
  // A system in feet whose axes say metres is more often mislabelled than converted.
  const bool suits = in_degrees
                         ? role_of(axis).in_degrees
                         : metres && (!crs || crs->unit == 1 || same_unit(*metres, crs->unit));
  if (suits) return metres;
  if (!options.crs.empty() || options.cell_size) return std::nullopt;
  source.fail(
      concat("has ", printable(axis.name), " coordinates in ", quote(unit), ", ",
             crs ? "which is not the unit of " + crs_name(crs->wkt) : "but no coordinate system",
             ". Name the system that they are in with `crs`, or give the size of its ",
             "cells in metres with `cell_size`"));
}

/// Axes in kilometres are brought into the metres of their coordinate system.
void apply_axis_units(const Source& source, const RasterFacts& facts, const LoadOptions& options,
                      Placement& placement) {
  const std::optional<Crs>& crs = placement.crs;
  std::optional<double> x = unit_of_axis(source, facts.columns, options, crs);
  std::optional<double> y = unit_of_axis(source, facts.rows, options, crs);
  if (placement.x_first) std::swap(x, y);
  if (!x) x = y;
  if (!y) y = x;
  if (!crs && x && y) placement.metres = Point{*x, *y};
  if (!crs || crs->kind == Crs::Kind::geographic) return;
  placement.metres = Point{crs->unit, crs->unit};
  const auto ratio = [&](std::optional<double> metres) {
    return !metres || same_unit(*metres, crs->unit) ? 1 : *metres / crs->unit;
  };
  Frame& frame = *placement.extent.frame;
  for (Point* point : {&frame.origin, &frame.column, &frame.row}) {
    *point = {point->x * ratio(x), point->y * ratio(y)};
  }
}

/// GDAL labels the axes of any netCDF file with no coordinate system as degrees.
bool is_mislabelled(const RasterFacts& facts) {
  if (!facts.crs.empty() || !role_of(facts.rows).in_degrees || !facts.extent.frame) return false;
  const Point middle =
      facts.extent.frame->centre({facts.extent.width / 2, facts.extent.height / 2});
  return std::abs(middle.x) > 720 || std::abs(middle.y) > 360;
}

}  // namespace

Placement locate_cells(const Source& source, const RasterFacts& facts, const LoadOptions& options,
                       Systems& systems) {
  if (is_mislabelled(facts)) {
    return locate_cells(source, {.extent = facts.extent}, options, systems);
  }
  Placement placement{.extent = facts.extent, .crs = system_of(source, facts, options, systems)};
  const char across = role_of(facts.columns).letter;
  const char down = role_of(facts.rows).letter;
  placement.x_first = across != down && (across == 'y' || down == 'x');
  std::optional<Frame>& frame = placement.extent.frame;
  frame = frame_of_axes(source, facts, options, placement);
  if (!frame) {
    if (!facts.placed_by_points || options.cell_size) return placement;
    source.fail(
        "is placed by control points or by a position for each cell, not as a regular grid. "
        "Rectify it with gdalwarp -ot Float32 -dstnodata nan, or give the size of its cells in "
        "metres with `cell_size`");
  }
  const double area = frame->column.x * frame->row.y - frame->row.x * frame->column.y;
  if (area == 0 || !std::isfinite(area + frame->origin.x + frame->origin.y)) {
    source.fail("has cells with no size");
  }
  const std::string mapping = attribute(facts.attributes, "grid_mapping");
  if (!placement.crs && !mapping.empty() && !options.cell_size) {
    source.fail(concat("lacks the coordinate system that its grid_mapping, ", quote(mapping),
                       ", should give. Name it with `crs`; or in xarray, open its file with ",
                       "decode_coords=\"all\""));
  }
  apply_axis_units(source, facts, options, placement);
  frame->unit = "m";
  frame->crs = placement.crs ? placement.crs->wkt : "";
  return placement;
}

}  // namespace wayfield::io
