#include "io/gis/window.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/gis/footprints.hpp"
#include "io/gis/layer.hpp"
#include "io/gis/points.hpp"
#include "io/gis/surface.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// The map's cells along one axis. They are counted from the raster's corner, so that all windows
/// at one resolution have the same cells.
struct WindowAxis {
  double ratio = 1;  ///< The raster's cells in one of the map's.
  double first = 0;
  double count = 0;
  bool cut_before = false;
  bool cut_after = false;

  [[nodiscard]] double start() const { return first * ratio; }
};

/// Takes each cell that overlaps the span from `low` to `high` of the raster's `size` cells.
WindowAxis axis_over(double low, double high, double ratio, int size, bool goes_round) {
  constexpr double kRounding = 1e-6;
  // A cell whose centre would be off the raster is left out.
  const double all = std::ceil(size / ratio - 0.5 - kRounding);
  if (goes_round && all > 0) ratio = size / all;
  double first = std::floor(low / ratio + kRounding);
  double end = std::ceil(high / ratio - kRounding);
  if (goes_round) {
    if (end - first >= all) return {ratio, 0, all};
    const double turns = std::trunc(first / all) * all;
    return {ratio, first - turns, end - first, true, true};
  }
  first = std::max(first, 0.0);
  end = std::min(end, all);
  return {ratio, first, end - first, first > 0, end < all};
}

/// The raster's cells under an axis, and one more at each end, from which slopes are taken.
std::pair<int, int> cells_behind(const WindowAxis& axis, int size, bool goes_round) {
  const double first = std::floor(axis.start()) - 1;
  const double end = std::ceil(axis.start() + axis.count * axis.ratio) + 1;
  if (goes_round) return {int(first), int(end - first)};
  return {int(std::max(first, 0.0)), int(std::min<double>(end, size) - std::max(first, 0.0))};
}

/// Whole numbers may be degrees whose user forgot `coords`.
void refuse_doubtful_cells(const Source& source, const LoadOptions& options,
                           const Placement& placement, Systems& systems) {
  const auto [from, to] = *options.window;
  if (options.coords || !placement.crs || placement.crs->kind == Crs::Kind::local ||
      !may_be_degrees(from) || !may_be_degrees(to)) {
    return;
  }
  Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
  to_frame(kLonLat, placement.extent, {&middle, 1}, &systems);
  const auto& [width, height, frame] = placement.extent;
  if (!Rect(0, 0, width, height).contains(frame->cell_at(middle))) return;
  source.fail(
      "`window` is on the raster both as cells and as longitudes and latitudes. Say which with "
      "`coords` cell or `coords` lonlat");
}

/// In the raster's columns and rows.
Bounds window_bounds(const Source& source, const LoadOptions& options, const Placement& placement,
                     Systems& systems) {
  const auto& [width, height, frame] = placement.extent;
  if (!options.window) return {{0, 0}, {1.0 * width, 1.0 * height}};
  Bounds bounds;
  if (options.coords.value_or(Coords::cell) != Coords::cell) {
    for (const Point point : window_outline(source, options, placement, systems)) {
      bounds.add(frame->in_cells(point));
    }
    return bounds;
  }
  for (const Point corner : {options.window->from, options.window->to}) {
    if (!is_whole(corner.x) || !is_whole(corner.y)) {
      source.fail(concat("the corner ", corner.x, ",", corner.y, " of `window` is not a cell. A ",
                         "fraction needs `coords` map or `coords` lonlat"));
    }
    bounds.add(corner);
    bounds.add({corner.x + 1, corner.y + 1});
  }
  if (frame) refuse_doubtful_cells(source, options, placement, systems);
  return bounds;
}

[[noreturn]] void fail_as_off_raster(const Source& source, const LoadOptions& options,
                                     const Extent& extent) {
  std::string text = concat("`window` is off the raster, whose cells run from 0,0 to ",
                            extent.width - 1, ",", extent.height - 1);
  if (extent.frame) {
    text += concat(" and cover ", whereabouts(extent), ". Its corners were read as `coords` ",
                   kNames<Coords>[std::size_t(options.coords.value_or(Coords::cell))],
                   ", with x or longitude first");
  }
  source.fail(text);
}

void refuse_what_a_window_breaks(const Source& source, const LoadOptions& options,
                                 const Placement& placement) {
  if (placement.x_first) {
    source.fail(
        "has x as its first dimension, so `window` and `resolution` cannot read it by rows. "
        "Transpose it first, as gdalmdimtranslate does");
  }
  if (placement.extent.frame) return;
  if (options.resolution || options.coords.value_or(Coords::cell) != Coords::cell ||
      !options.crs.empty()) {
    source.fail(
        "does not say where its cells lie, so it takes no `resolution` or `crs`, and a `window` "
        "only in cells");
  }
}

void refuse_what_resampling_loses(const Source& source, const LoadOptions& options) {
  if (has_one_way(options.legend)) {
    source.fail("the directions in `legend` cannot be resampled, so leave out `resolution`");
  }
  if (options.markers.empty()) return;
  source.fail(concat("`resolution` mixes its values, so ", quote(options.markers[0]),
                     " cannot name a place. Name it as X,Y or by a file"));
}

}  // namespace

void check_window(const LoadOptions& options) {
  if (options.window) {
    const auto [from, to] = *options.window;
    if (!std::isfinite(from.x + from.y + to.x + to.y)) {
      throw Error("the corners of `window` must be finite numbers");
    }
    if (options.coords.value_or(Coords::cell) != Coords::cell &&
        (from.x == to.x || from.y == to.y)) {
      throw Error("`window` has no area. Give two opposite corners, as X0,Y0,X1,Y1");
    }
  }
  if (!options.resolution) return;
  if (!(*options.resolution > 0 && *options.resolution < kMaxAmount)) {
    throw Error(
        concat("`resolution` is ", *options.resolution, ", but must be above 0, in metres"));
  }
  if (options.cell_size) throw Error("`resolution` sets the cells' size, so leave out `cell_size`");
}

std::vector<Point> window_outline(const Source& source, const LoadOptions& options,
                                  const Placement& placement, Systems& systems) {
  auto [from, to] = *options.window;
  const bool in_degrees = options.coords == Coords::lonlat;
  if (in_degrees && from.x - to.x > 180) to.x += 360;  // As GeoJSON gives a box across 180.
  std::vector<Point> edge = outline({1, 1, Frame{from, {to.x - from.x, 0}, {0, to.y - from.y}}});
  if (!in_degrees) return edge;
  if (!placement.crs) source.fail("`coords` lonlat needs its coordinate system; see `crs`");
  if (std::max(std::abs(from.y), std::abs(to.y)) > 90) {
    source.fail("`window` has a latitude beyond 90. Longitude comes first");
  }
  const double longitude = (from.x + to.x) / 2;
  Point middle{std::remainder(longitude, 360), (from.y + to.y) / 2};
  to_frame(kLonLat, placement.extent, {&middle, 1}, &systems);
  std::vector<Point> moved = edge;
  systems.conversion(kLonLat, placement.crs->wkt)(moved);
  // A conversion may break the edge where longitudes start again.
  const double turn = full_turn(placement.extent, *placement.crs, systems);
  for (std::size_t i = 0; turn > 0 && i < edge.size(); ++i) {
    const double expected = middle.x + (edge[i].x - longitude) / 360 * turn;
    moved[i].x += turn * std::round((expected - moved[i].x) / turn);
  }
  return moved;
}

Point cells_in_resolution(const Source& source, const LoadOptions& options, Placement placement,
                          Point about, Systems& systems) {
  Frame frame = *placement.extent.frame;
  frame.origin = frame.at({about.x - 0.5, about.y - 0.5});
  placement.extent = {1, 1, frame};
  const CellSize size = ground_sizes(source, placement, options, systems)[0];
  return {*options.resolution / size.x, *options.resolution / size.y};
}

void set_size_within_memory(Gdal& gdal, const Source& source, double width, double height,
                            std::size_t value_size, Reading& reading) {
  constexpr double kSearchBytes = 10;  // A cell's cost so far, its step, and its moves.
  constexpr std::string_view kWayOut =
      ". Read a part with `window`, or larger cells with `resolution`, which is in metres";
  try {
    reading.set_size(source, width, height);
  } catch (const Error& error) {
    throw Error(concat(error.what(), kWayOut));
  }
  const double needed = (static_cast<double>(value_size) + kSearchBytes) * width * height;
  const double usable = gdal.usable_memory();
  if (usable == 0 || needed <= usable) return;
  const auto gigabytes = [](double bytes) { return std::round(bytes / 1e8) / 10; };
  source.fail(concat("is too large for memory: its ", width, " x ", height, " cells need ",
                     gigabytes(needed), " GB, and there are ", gigabytes(usable), kWayOut));
}

void read_window(Gdal& gdal, Source& source, const LoadOptions& options, GisRaster& raster,
                 Reading& reading) {
  const Placement whole = locate_cells(source, raster.facts, options, gdal);
  refuse_what_a_window_breaks(source, options, whole);
  const auto& [width, height, frame] = whole.extent;
  const bool may_go_round = frame && whole.crs && wraps_x(options.wrap.value_or(Wrap::x));
  const int round = may_go_round ? columns_in_turn(whole.extent, *whole.crs, gdal) : 0;
  const int columns = round > 0 ? round : width;

  auto [low, high] = window_bounds(source, options, whole, gdal);
  if (round == 0 || options.coords.value_or(Coords::cell) == Coords::cell) {
    low.x = std::max(low.x, 0.0);
    high.x = std::min<double>(high.x, columns);
  }
  low.y = std::max(low.y, 0.0);
  high.y = std::min<double>(high.y, height);
  if (!(low.x < high.x && low.y < high.y)) fail_as_off_raster(source, options, whole.extent);
  const Point middle{(low.x + high.x) / 2, (low.y + high.y) / 2};
  const Point ratio =
      options.resolution ? cells_in_resolution(source, options, whole, middle, gdal) : Point{1, 1};
  const WindowAxis across = axis_over(low.x, high.x, ratio.x, columns, round > 0);
  const WindowAxis down = axis_over(low.y, high.y, ratio.y, height, false);
  if (across.count < 1 || down.count < 1) {
    if (!options.resolution) fail_as_off_raster(source, options, whole.extent);
    source.fail("has no cell as large as `resolution` there. Give a smaller one, in metres");
  }
  reading.cut_edges = {across.cut_before, down.cut_before, across.cut_after, down.cut_after};
  set_size_within_memory(gdal, source, across.count, down.count, raster.value_size, reading);

  Placement part = whole;
  part.extent = {reading.layers.width, reading.layers.height, frame};
  if (std::optional<Frame>& own = part.extent.frame) {
    own->origin = frame->at({across.start(), down.start()});
    own->column = {frame->column.x * across.ratio, frame->column.y * across.ratio};
    own->row = {frame->row.x * down.ratio, frame->row.y * down.ratio};
  }
  set_ground(source, raster.facts, part, options, gdal, reading);
  reading.whole = whole.extent;
  const AreaReader reader{gdal, source, options, raster, whole, round};
  if (std::max(std::abs(across.ratio - 1), std::abs(down.ratio - 1)) < 1e-9) {
    return reader.read({int(across.first), int(down.first), int(across.count), int(down.count)},
                       reading);
  }

  refuse_what_resampling_loses(source, options);
  const auto [left, behind_width] = cells_behind(across, columns, round > 0);
  const auto [top, behind_height] = cells_behind(down, height, false);
  Frame behind = *frame;
  behind.origin = frame->at({1.0 * left, 1.0 * top});
  const ForeignLayer fine{
      .extent = {behind_width, behind_height, behind},
      .read = [&, corner = Cell{left, top}](Rect area) {
        return reader.layers_of({corner.x + area.x, corner.y + area.y, area.width, area.height});
      }};
  if (options.as == Meaning::heights) return resample_heights(fine, *reading.frame, reading);
  resample(fine, *reading.frame, reading);
}

}  // namespace wayfield::io
