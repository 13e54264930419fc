#include "flags/coordinates.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "flags/values.hpp"
#include "grid/border.hpp"
#include "io/gis/points.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

constexpr std::array<std::string_view, 3> kKinds = {"cell", "map", "lonlat"};

bool has_crs(const Map& map) { return map.frame && !map.frame->crs.empty(); }

Extent extent_of(const Map& map) { return {map.grid.width(), map.grid.height(), map.frame}; }

bool may_be_degrees(Point point) { return std::abs(point.x) <= 360 && std::abs(point.y) <= 90; }

/// A frame's bounds are inclusive, so a point on an outer edge is in the cell inside it.
Cell cell_with_edges(Point point, const Map& map) {
  const auto inward = [](std::int32_t index, double position, std::int32_t count) {
    return index == count && position <= count + detail::kOnBorder ? count - 1 : index;
  };
  const Cell cell = map.frame->cell_at(point);
  const Point at = map.frame->in_cells(point);
  return {inward(cell.x, at.x, map.grid.width()), inward(cell.y, at.y, map.grid.height())};
}

}  // namespace

void Coordinates::declare(const Flags& flags) {
  flags.value("--coords", form_of(kKinds), "What a place's numbers mean (cell: column, then row)",
              [this](const std::string& text) {
                kind_ = to_choice<Kind>(text, kKinds);
                given_ = true;
              });
}

Coordinates Coordinates::for_file(const std::string& crs, std::span<const Point> points,
                                  const Map& map) const {
  // GeoJSON says degrees by saying nothing, and is often written in a map's own frame.
  const bool misnamed = crs.starts_with("GEOG") && !std::ranges::all_of(points, may_be_degrees);
  if (crs.empty() || misnamed || !map.frame || (!has_crs(map) && kind_ == Kind::map)) return *this;
  if (!has_crs(map)) {
    throw Error(io::concat("its points are in ", io::crs_name(crs), ", but the map names no ",
                           "coordinate system. Name it with --crs, or add --coords map"));
  }
  Coordinates own(Kind::system);
  own.file_crs_ = crs;
  return own;
}

Coordinates Coordinates::for_degrees(const io::Source& table, const Map& map) const {
  if (given_) return *this;
  if (has_crs(map)) return Coordinates(Kind::system);
  table.fail(
      "is headed longitude and latitude, but the map names no coordinate system. Say what its "
      "numbers mean with --coords");
}

void Coordinates::check(const Map& map) const {
  if (kind_ != Kind::cell && !map.frame) {
    const bool image = map.format == "pgm" || map.format == "png";
    throw Error(
        io::concat(map.files.empty() ? "this map" : io::printable(map.files[0]),
                   " has no frame of its own, so --coords must be cell",
                   image ? ". For a ROS map, give its YAML file in place of the image" : ""));
  }
  if (kind_ == Kind::system && !has_crs(map)) {
    throw Error("--coords lonlat needs the map's coordinate system; see --crs");
  }
}

std::vector<Position> Coordinates::locate(std::span<const Point> points, const Map& map) const {
  check(map);
  if (kind_ == Kind::cell && !given_ && has_crs(map)) refuse_if_also_degrees(points, map);
  std::vector<Point> in_frame(points.begin(), points.end());
  if (kind_ == Kind::system) {
    io::to_frame(file_crs_.empty() ? io::kLonLat : file_crs_, extent_of(map), in_frame);
  }
  std::vector<Position> positions(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) positions[i] = {points[i], in_frame[i]};
  return positions;
}

void Coordinates::refuse_if_also_degrees(std::span<const Point> points, const Map& map) {
  std::vector<Cell> cells;
  for (const Point point : points) {
    if (!io::is_whole(point.x) || !io::is_whole(point.y)) return;
    cells.push_back(Frame{}.cell_at(point));
  }
  const std::optional<Cell> doubtful = io::degrees_check(extent_of(map)).doubtful(cells);
  if (!doubtful) return;
  throw Error(
      io::concat(doubtful->x, ",", doubtful->y, " is on the map both as a cell and as a ",
                 "longitude and latitude. Say which with --coords cell or --coords lonlat"));
}

Cell Coordinates::cell_of(const Position& position, const Map& map) const {
  const Point point = position.written;
  const auto refuse = [&](std::string_view reason) {
    throw Error(io::concat(point.x, ",", point.y, " is not a cell", reason));
  };
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) refuse("");
  if (kind_ == Kind::cell && (!io::is_whole(point.x) || !io::is_whole(point.y))) {
    refuse(has_crs(map) ? ". A fraction needs --coords map or --coords lonlat"
           : map.frame  ? ". A fraction needs --coords map"
                        : ". A fraction needs --coords, and a map with a frame of its own");
  }
  return kind_ == Kind::cell ? Frame{}.cell_at(point) : cell_with_edges(position.in_frame, map);
}

Cell Coordinates::cell_on_map(const Position& position, const Map& map) const {
  const Cell cell = cell_of(position, map);
  if (map.grid.contains(cell)) return cell;
  throw Error(io::concat(position.written.x, ",", position.written.y, " is off the map, ",
                         bounds_text(map), advice(position.written, map)));
}

std::vector<std::string> Coordinates::texts(std::span<const Cell> cells, const Map& map) const {
  constexpr double kMetresInDegree = 111'700;
  std::vector<Point> points;
  double step = 1;  // The least distance between two cells, in these coordinates.
  if (kind_ == Kind::cell) {
    for (const Cell cell : cells) points.push_back({1.0 * cell.x, 1.0 * cell.y});
  } else {
    const Frame& frame = *map.frame;
    for (const Cell cell : cells) points.push_back(frame.centre(cell));
    step =
        std::min(std::hypot(frame.column.x, frame.column.y), std::hypot(frame.row.x, frame.row.y));
  }
  if (kind_ == Kind::system) {
    io::to_lonlat(*map.frame, points);
    const CellSize size = map.grid.cell_size(map.grid.height() / 2);
    step = std::min(step, std::min(size.x, size.y) / kMetresInDegree);
  }
  const double scale = std::pow(10, std::max(0.0, 2 - std::floor(std::log10(step))));
  const auto rounded = [&](double number) { return std::round(number * scale) / scale + 0.0; };
  std::vector<std::string> texts;
  texts.reserve(points.size());
  for (const auto [x, y] : points) texts.push_back(io::concat(rounded(x), ",", rounded(y)));
  return texts;
}

/// It only serves advice, so whatever fails just does not fit.
bool Coordinates::fits(Point point, const Map& map) const try {
  return map.grid.contains(cell_of(locate({&point, 1}, map)[0], map));
} catch (const Error&) {
  return false;
}

std::string Coordinates::bounds_text(const Map& map) const {
  if (kind_ == Kind::cell) {
    return io::concat("whose cells run from 0,0 to ", map.grid.width() - 1, ",",
                      map.grid.height() - 1);
  }
  std::vector<Point> edge = io::outline(extent_of(map));
  if (kind_ == Kind::map || !(file_crs_.empty() || file_crs_.starts_with("GEOG"))) {
    return io::concat("which covers ", io::bounds_of(edge).text(),
                      has_crs(map) ? " in " + io::crs_name(map.frame->crs) : "");
  }
  io::to_lonlat(*map.frame, edge);
  for (Point& point : edge)
    point = {std::round(point.x * 1e5) / 1e5, std::round(point.y * 1e5) / 1e5};
  return "which lies within " + io::bounds_of(edge).text("longitude", "latitude");
}

std::string Coordinates::advice(Point point, const Map& map) const {
  std::string text;
  for (const Kind other : {Kind::system, Kind::map, Kind::cell}) {
    if (other == kind_ || !file_crs_.empty() || (other == Kind::system && !may_be_degrees(point)) ||
        !Coordinates(other).fits(point, map)) {
      continue;
    }
    text = io::concat(". With --coords ", kKinds[static_cast<std::size_t>(other)], " it would fit");
    break;
  }
  if (!fits({point.y, point.x}, map)) return text;
  const bool lonlat = kind_ == Kind::system && may_be_degrees({point.y, point.x});
  return io::concat(text, ". With its numbers swapped it would fit: ", lonlat ? "longitude" : "x",
                    " comes first");
}

}  // namespace wayfield::cli
