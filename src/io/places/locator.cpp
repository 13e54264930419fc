#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/border.hpp"
#include "io/gis/points.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/places.hpp"

namespace wayfield {
namespace {

std::string numbers_text(Point point, std::optional<double> z) {
  return io::concat(point.x, ",", point.y, z ? io::concat(",", *z) : "");
}

std::optional<double> floor_among(std::span<const double> floors, std::size_t i) {
  return i < floors.size() ? std::optional(floors[i]) : std::nullopt;
}

}  // namespace

Locator::Locator(MapView map, std::optional<Coords> coords)
    : Locator({map.grid.width(), map.grid.height(),
               map.frame != nullptr ? std::optional(*map.frame) : std::nullopt},
              coords, map.systems,
              map.grid.is_volume() ? std::optional(map.grid.depth()) : std::nullopt) {
  cell_size_ = map.grid.cell_size(map.grid.height() / 2);
}

Locator::Locator(const Extent& extent, std::optional<Coords> coords, Systems* systems,
                 std::optional<std::int32_t> depth)
    : area_(0, 0, extent.width, extent.height),
      depth_(depth),
      frame_(extent.frame),
      systems_(systems),
      coords_(coords) {
  if (frame_) {
    frame_->width = area_.width;
    frame_->height = area_.height;
  }
  require_coordinates();
  if (coords_ || !has_crs()) return;
  degrees_check_ = std::make_shared<io::DegreesCheck>(
      io::degrees_check({area_.width, area_.height, frame_}, systems_));
}

void Locator::require_coordinates() const {
  if (!reads(Coords::cell) && !frame_) {
    throw Error("the map has no frame of its own, so `coords` must be cell");
  }
  if (reads(Coords::lonlat) && !has_crs()) {
    throw Error("`coords` lonlat needs the map's coordinate system; see `crs`");
  }
}

Locator Locator::in_system(const std::string& crs) const {
  Locator other = *this;
  other.coords_ = Coords::lonlat;
  other.crs_ = crs;
  other.require_coordinates();
  return other;
}

std::optional<std::string> Locator::refusal(Point point, std::optional<double> z) const {
  const auto because = [&](std::string_view reason) {
    return io::concat(numbers_text(point, z), " is not a cell", reason);
  };
  if (z && !depth_) return because(", as the map is flat. Leave out its z");
  if (depth_ && !z)
    return because(
        io::concat(", as the map is a volume. Write X,Y,Z, with z from 0 to ", *depth_ - 1));
  if (z && !(std::isfinite(*z) && io::is_whole(*z)))
    return because(
        io::concat(". Its z must be the number of a floor, from 0 to ", depth_.value_or(1) - 1));
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) return because("");
  if (!reads(Coords::cell) || (io::is_whole(point.x) && io::is_whole(point.y))) return std::nullopt;
  return because(has_crs() ? ". A fraction needs `coords` map or `coords` lonlat"
                 : frame_  ? ". A fraction needs `coords` map"
                           : ". A fraction needs `coords`, and a map with a frame of its own");
}

std::vector<Cell> Locator::cells(std::span<const Point> points,
                                 std::span<const double> floors) const {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const auto reason = refusal(points[i], floor_among(floors, i))) throw Error(*reason);
  }
  std::vector<Cell> found = cells_in_plan(points);
  if (!depth_) return found;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto [x, y] = found[i];
    // A row past the end of its floor must not pass for one of the next floor.
    const bool inside = area_.contains(found[i]) && floors[i] >= 0 && floors[i] < *depth_;
    found[i] = inside ? Cell{x, y + int(floors[i]) * area_.height} : Cell{-1, -1};
  }
  return found;
}

Voxel Locator::voxel_of(Cell cell) const {
  const int z = depth_ ? std::clamp(cell.y / area_.height, 0, *depth_ - 1) : 0;
  return {cell.x, cell.y - z * area_.height, z};
}

std::vector<Cell> Locator::cells_in_plan(std::span<const Point> points) const {
  if (!coords_ && !points.empty() && frame_ && frame_->unit == "tiles" && frame_->column.y != 0) {
    throw Error(
        "the cells of a staggered map are not counted as its tiles are. For Tiled's columns and "
        "rows, add `coords` map; for cells, `coords` cell");
  }
  const Frame of_cells;
  const Frame& frame = reads(Coords::cell) ? of_cells : *frame_;
  std::vector<Cell> found(points.size());
  std::ranges::transform(in_frame(points), found.begin(),
                         [&](Point point) { return frame.cell_at(point); });
  if (coords_ || !degrees_check_ || found.empty()) return found;
  if (const std::optional<Cell> doubtful = degrees_check_->doubtful(found)) {
    throw Error(
        io::concat(doubtful->x, ",", doubtful->y, " is on the map both as a cell and as a ",
                   "longitude and latitude. Say which with `coords` cell or `coords` lonlat"));
  }
  return found;
}

std::vector<Point> Locator::in_frame(std::span<const Point> points) const {
  std::vector<Point> moved(points.begin(), points.end());
  if (reads(Coords::lonlat)) {
    io::to_frame(crs_.empty() ? io::kLonLat : crs_, {area_.width, area_.height, frame_}, moved,
                 systems_);
  }
  return moved;
}

std::vector<Point> Locator::offsets(std::span<const Point> points) const {
  if (reads(Coords::cell)) return std::vector<Point>(points.size());
  // A centre that has been through another coordinate system is still a centre.
  const auto held = [](double along) {
    return std::abs(along) > detail::kOnBorder ? std::clamp(along, -0.5, 0.5) : 0;
  };
  std::vector<Point> found = in_frame(points);
  for (Point& point : found) {
    const Point centre = frame_->centre(frame_->cell_at(point));
    const Point by = Frame{centre, frame_->column, frame_->row}.in_cells(point);
    point = {held(by.x), held(by.y)};
  }
  return found;
}

Cell Locator::cell(Point point, std::optional<double> z) const {
  const Cell found = cells({&point, 1}, z ? std::span(&*z, 1) : std::span<double>())[0];
  if (!Rect(0, 0, area_.width, area_.height * depth_.value_or(1)).contains(found))
    throw Error(why_off_map(point, z));
  return found;
}

std::vector<Point> Locator::points(std::span<const Cell> cells) const {
  std::vector<Point> named(cells.size());
  std::ranges::transform(cells, named.begin(), [&](Cell cell) {
    const Voxel at = voxel_of(cell);
    return reads(Coords::cell) ? Point{1.0 * at.x, 1.0 * at.y} : frame_->centre({at.x, at.y});
  });
  return from_frame(std::move(named));
}

std::vector<Point> Locator::from_frame(std::vector<Point> points) const {
  if (!reads(Coords::lonlat)) return points;
  if (crs_.empty()) {
    io::to_lonlat(*frame_, points, systems_);
  } else {
    io::with_systems(systems_,
                     [&](Systems& known) { known.conversion(frame_->crs, crs_)(points); });
  }
  return points;
}

std::vector<std::string> Locator::texts(std::span<const Cell> cells) const {
  std::vector<std::string> all = rounded_texts(points(cells));
  for (std::size_t i = 0; depth_ && i < all.size(); ++i)
    all[i] += io::concat(",", voxel_of(cells[i]).z);
  return all;
}

std::vector<Point> Locator::points_at(std::span<const Point> positions) const {
  std::vector<Point> named(positions.size());
  std::ranges::transform(positions, named.begin(), [&](Point at) {
    return reads(Coords::cell) ? at : frame_->at({at.x + 0.5, at.y + 0.5});
  });
  return from_frame(std::move(named));
}

std::vector<std::string> Locator::texts_at(std::span<const Point> positions,
                                           std::int32_t floor) const {
  std::vector<std::string> all = rounded_texts(points_at(positions));
  for (std::size_t i = 0; depth_ && i < all.size(); ++i) all[i] += io::concat(",", floor);
  return all;
}

std::vector<std::string> Locator::rounded_texts(std::span<const Point> points) const {
  constexpr double kMetresInDegree = 111'700;
  double step = 1;  // The least distance between two cells, in these coordinates.
  if (!reads(Coords::cell)) {
    step = std::min(std::hypot(frame_->column.x, frame_->column.y),
                    std::hypot(frame_->row.x, frame_->row.y));
  }
  if (reads(Coords::lonlat)) {
    step = std::min(step, std::min(cell_size_.x, cell_size_.y) / kMetresInDegree);
  }
  const double scale = std::pow(10, std::max(0.0, 2 - std::floor(std::log10(step))));
  const auto rounded = [&](double number) { return std::round(number * scale) / scale + 0.0; };
  std::vector<std::string> texts;
  texts.reserve(points.size());
  for (const auto [x, y] : points) texts.push_back(io::concat(rounded(x), ",", rounded(y)));
  return texts;
}

/// It only serves advice, so whatever fails just does not fit.
bool Locator::would_fit(Point point, std::optional<double> z, std::optional<Coords> coords) const
    try {
  Locator other = *this;
  other.coords_ = coords;
  other.require_coordinates();
  return !other.refusal(point, z) && area_.contains(other.cells_in_plan({&point, 1})[0]) &&
         (!z || (*z >= 0 && *z < depth_));
} catch (const Error&) {
  return false;
}

std::string Locator::bounds_text() const {
  if (reads(Coords::cell)) {
    return io::concat("whose cells run from 0,0", depth_ ? ",0" : "", " to ", area_.width - 1, ",",
                      area_.height - 1, depth_ ? io::concat(",", *depth_ - 1) : "");
  }
  std::vector<Point> edge = io::outline({area_.width, area_.height, frame_});
  if (reads(Coords::map) || !(crs_.empty() || crs_.starts_with("GEOG"))) {
    return io::concat("which covers ", io::bounds_of(edge).text(),
                      has_crs() ? " in " + io::crs_name(frame_->crs) : "");
  }
  io::to_lonlat(*frame_, edge, systems_);
  for (Point& point : edge)
    point = {std::round(point.x * 1e5) / 1e5, std::round(point.y * 1e5) / 1e5};
  return "which lies within " + io::bounds_of(edge).text("longitude", "latitude");
}

std::string Locator::why_off_map(Point point, std::optional<double> z) const {
  std::string text = io::concat(numbers_text(point, z), " is off the map, ", bounds_text());
  if (depth_ && !reads(Coords::cell)) text += io::concat(", on the floors from 0 to ", *depth_ - 1);
  for (const Coords other : {Coords::lonlat, Coords::map, Coords::cell}) {
    if (reads(other) || !crs_.empty() || (other == Coords::lonlat && !io::may_be_degrees(point)) ||
        !would_fit(point, z, other)) {
      continue;
    }
    text += io::concat(". With `coords` ", kNames<Coords>[static_cast<std::size_t>(other)],
                       " it would fit");
    break;
  }
  if (z && reads(Coords::cell) && would_fit({*z, point.y}, point.x, coords_)) {
    return text +
           ". With its numbers reversed it would fit: x comes first, though an array's axes are z, "
           "y, x";
  }
  const Point swapped{point.y, point.x};
  if (!would_fit(swapped, z, coords_)) return text;
  const bool lonlat = reads(Coords::lonlat) && io::may_be_degrees(swapped);
  return io::concat(text, ". With its numbers swapped it would fit: ", lonlat ? "longitude" : "x",
                    " comes first");
}

}  // namespace wayfield
