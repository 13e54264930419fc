// The size of a raster's cells on the ground.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "io/gis/interpret.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr double kTurnInRadians = 2 * std::numbers::pi;
constexpr double kMostLengthError = 0.005;
constexpr int kProbesOnASide = 9;
constexpr std::string_view kOrCellSize = "or give the size of its cells in metres with `cell_size`";

double step_length(Point step) { return std::hypot(step.x, step.y); }

bool looks_like_degrees(const Extent& extent) {
  const double size = step_length(extent.frame->column);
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

std::vector<CellSize> sizes_in_degrees(const Source& source, const Extent& extent, const Crs& crs) {
  const Frame& frame = *extent.frame;
  std::vector<CellSize> sizes(extent.height);
  for (int row = 0; row < extent.height; ++row) {
    const double y = frame.centre({0, row}).y * crs.unit;
    if (std::abs(y) > kTurnInRadians / 4 * (1 + 1e-6)) {
      source.fail(concat("its coordinate system is in degrees, but ", y / crs.unit,
                         " is no latitude. Name the right one with `crs`"));
    }
    sizes[row] =
        on_ellipsoid(crs, y, std::abs(frame.column.x) * crs.unit, std::abs(frame.row.y) * crs.unit);
  }
  return sizes;
}

/// A cell as it lies on the ground: a parallelogram.
struct GroundCell {
  CellSize size{};
  double cosine = 0;  ///< Of the angle between its sides.

  /// The worst error, over all directions, of taking it for a rectangle of this size. The ratios
  /// of true to taken lengths are the half axes of Tissot's indicatrix.
  [[nodiscard]] double error_as(CellSize taken) const {
    const double x = size.x / taken.x;
    const double y = size.y / taken.y;
    const double mean = (x * x + y * y) / 2;
    const double spread = std::hypot((x * x - y * y) / 2, x * y * cosine);
    return std::max(1 / std::sqrt(std::max(mean - spread, 1e-12)) - 1,
                    1 - 1 / std::sqrt(mean + spread));
  }
};

/// Measures the cells of a projected raster on its ellipsoid.
class GroundSurvey {
 public:
  GroundSurvey(const Extent& extent, Crs crs, Systems& systems)
      : extent_(extent), crs_(std::move(crs)), unproject_(systems.unprojection(crs_.wkt)) {
    // Web maps, MODIS and weather models project WGS 84's latitudes as if they lay on a sphere.
    if (crs_.flattening == 0 && std::abs(crs_.equator_radius / 6'371'000 - 1) < 0.003) {
      crs_.equator_radius = 6'378'137;
      crs_.flattening = 1 / 298.257223563;
    }
  }

  /// For each of `rows` rows, those of `columns` cells that lie on the Earth. Both are spread
  /// evenly from edge to edge.
  [[nodiscard]] std::vector<std::vector<GroundCell>> measure(int rows, int columns) const {
    constexpr double kReachInMetres = 100;
    const Frame& frame = *extent_.frame;
    const double across = kReachInMetres / (step_length(frame.column) * crs_.unit);
    const double down = kReachInMetres / (step_length(frame.row) * crs_.unit);
    const auto spread = [](int index, int count, int size) {
      return static_cast<int>(std::int64_t{index} * (size - 1) / std::max(count - 1, 1));
    };
    std::vector<Point> points;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const Point at = frame.centre(
            {spread(column, columns, extent_.width), spread(row, rows, extent_.height)});
        for (const auto& [step, cells] : {std::pair{frame.column, across}, {frame.row, down}}) {
          points.push_back({at.x - step.x * cells, at.y - step.y * cells});
          points.push_back({at.x + step.x * cells, at.y + step.y * cells});
        }
      }
    }
    unproject_(points);
    std::vector<std::vector<GroundCell>> measured(rows);
    for (std::size_t i = 0; i < points.size(); i += 4) {
      const Chord x = chord(points[i], points[i + 1]);
      const Chord y = chord(points[i + 2], points[i + 3]);
      const double width = std::sqrt(dot(x, x));
      const double height = std::sqrt(dot(y, y));
      const double cosine = dot(x, y) / (width * height);
      if (!std::isfinite(cosine)) continue;
      measured[i / 4 / columns].push_back({{width / (2 * across), height / (2 * down)}, cosine});
    }
    return measured;
  }

 private:
  /// In space, so that neither a pole nor the 180th meridian is a special case.
  using Chord = std::array<double, 3>;

  static double dot(const Chord& one, const Chord& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  }
  [[nodiscard]] Chord from_centre(Point lonlat) const {
    const double squash = (1 - crs_.flattening) * (1 - crs_.flattening);
    const double sine = std::sin(lonlat.y);
    const double normal = crs_.equator_radius / std::sqrt(1 - (1 - squash) * sine * sine);
    const double from_axis = normal * std::cos(lonlat.y);
    return {from_axis * std::cos(lonlat.x), from_axis * std::sin(lonlat.x), normal * squash * sine};
  }
  [[nodiscard]] Chord chord(Point from, Point to) const {
    const Chord first = from_centre(from);
    const Chord last = from_centre(to);
    return {last[0] - first[0], last[1] - first[1], last[2] - first[2]};
  }

  const Extent& extent_;
  Crs crs_;
  Conversion unproject_;
};

double worst_error(const std::vector<GroundCell>& cells, CellSize taken) {
  double worst = 0;
  for (const GroundCell& cell : cells) worst = std::max(worst, cell.error_as(taken));
  return worst;
}

/// Midway between the least and the greatest, which makes the worst error least.
CellSize middle_size(const std::vector<GroundCell>& cells) {
  Bounds bounds;
  for (const GroundCell& cell : cells) bounds.add({cell.size.x, cell.size.y});
  return {std::sqrt(bounds.low.x * bounds.high.x), std::sqrt(bounds.low.y * bounds.high.y)};
}

/// Left to itself, gdalwarp fills the corners with 0, and none of its methods keeps every thin
/// barrier. So it only lays out the cells for costs and walls, and wayfield resamples them.
std::string how_to_reproject(const LoadOptions& options) {
  if (options.as == Meaning::heights) {
    return "Reproject it with 'gdalwarp -t_srs EPSG:4326 -r bilinear -ot Float32 -dstnodata nan "
           "in.tif out.tif', ";
  }
  const bool of_walls = options.as == Meaning::walls && options.legend.empty();
  return concat(
      "Reproject it so that every barrier is kept: run 'gdalwarp -t_srs EPSG:4326 in.tif ",
      "grid.vrt' and 'gdal_create -if grid.vrt -bands 1 -burn 0 blank.tif', and read ",
      "blank.tif with `as` walls and `costs` in.tif", of_walls ? " and `legend` '0=1,*=wall'" : "",
      "; ");
}

std::vector<CellSize> projected_sizes(const Source& source, const Extent& extent, const Crs& crs,
                                      CellSize own, const LoadOptions& options, Systems& systems) {
  const GroundSurvey survey(extent, crs, systems);
  std::vector<GroundCell> probes;
  for (const auto& row : survey.measure(kProbesOnASide, kProbesOnASide)) {
    probes.insert(probes.end(), row.begin(), row.end());
  }
  if (probes.empty()) {
    source.fail(concat("lies off the Earth in ", crs_name(crs.wkt),
                       ". Name the right coordinate system with `crs`, ", kOrCellSize));
  }
  if (worst_error(probes, own) <= kMostLengthError) return {own};

  const bool follows_parallels = extent.frame->column.y == 0 && full_turn(extent, crs, systems) > 0;
  std::vector<CellSize> sizes;
  double worst = 0;
  for (const auto& row : survey.measure(extent.height, follows_parallels ? 1 : kProbesOnASide)) {
    sizes.push_back(row.empty() ? own : middle_size(row));
    worst = std::max(worst, worst_error(row, sizes.back()));
  }
  if (worst <= kMostLengthError) return sizes;
  source.fail(concat("the scale of ", crs_name(crs.wkt), " is so uneven here that lengths would ",
                     "be up to ", std::ceil(worst * 1e4) / 100, "% off, and the limit is 0.5%. ",
                     how_to_reproject(options), kOrCellSize));
}

}  // namespace

std::vector<CellSize> ground_sizes(const Source& source, const Placement& placement,
                                   const LoadOptions& options, Systems& systems) {
  constexpr double kTolerance = 1e-6;
  const auto& [extent, crs, metres, x_first] = placement;
  if (!crs && !metres && looks_like_degrees(extent)) {
    source.fail(concat("names no coordinate system, and its cells of ",
                       step_length(extent.frame->column), " look like degrees. If they are, add ",
                       "`crs` EPSG:4326; or give their size in metres with `cell_size`"));
  }
  const auto refuse = [&](std::string_view problem) {
    source.fail(concat(problem, ". ",
                       crs && crs->kind != Crs::Kind::local
                           ? how_to_reproject(options)
                           : "Make it north-up with gdalwarp -ot Float32 -dstnodata nan, ",
                       kOrCellSize));
  };
  const Point unit = metres.value_or(Point{1, 1});
  const Point column{extent.frame->column.x * unit.x, extent.frame->column.y * unit.y};
  const Point row{extent.frame->row.x * unit.x, extent.frame->row.y * unit.y};
  const CellSize own{step_length(column), step_length(row)};
  if (std::abs(column.x * row.x + column.y * row.y) > kTolerance * own.x * own.y) {
    refuse("is rotated or sheared so that its cells are not rectangles");
  }
  if (!crs || crs->kind == Crs::Kind::local) return {own};
  if (crs->kind == Crs::Kind::projected) {
    return projected_sizes(source, extent, *crs, own, options, systems);
  }
  if (std::abs(column.y) > kTolerance * own.x) {
    refuse("is rotated, so the true size of its cells changes along each row");
  }
  return sizes_in_degrees(source, extent, *crs);
}

}  // namespace wayfield::io
