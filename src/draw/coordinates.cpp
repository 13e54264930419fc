#include "draw/coordinates.hpp"

#include <algorithm>
#include <cmath>

#include "draw/text.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield {
namespace draw {
namespace {

/// What a frame's numbers are. `plain` ones claim no direction: they may be a robot's, or those of
/// a polar projection or of a rotated pole.
enum class Numbers : std::uint8_t { plain, east_and_north, degrees };

/// This reads the WKT itself, so that a picture needs no library of coordinate systems.
Numbers numbers_of(const Frame& frame) {
  std::string wkt = io::lower_case(frame.crs);
  std::erase(wkt, ' ');
  const auto has = [&](std::string_view word) { return wkt.find(word) != std::string::npos; };
  if (has("projcrs[") || has("projcs[")) {
    return has("\",east") && has("\",north") ? Numbers::east_and_north : Numbers::plain;
  }
  const bool geographic = has("geogcrs[") || has("geogcs[") || has("geodcrs[");
  const bool unusual = has("\"grad") || has("derivingconversion") || has("ob_tran") ||
                       has("\",west") || !has("\"degree");
  return geographic && !unusual ? Numbers::degrees : Numbers::plain;
}

Point in_frame(const Frame& frame, Point point) {
  return frame.at(io::drawn_frame(frame.hex).in_cells(point));
}

/// Whether x is the coordinate to show along a row. The columns then show y.
bool rows_follow_x(const Frame& frame) {
  return std::abs(frame.column.x) >= std::abs(frame.column.y);
}

std::string degrees_text(double degrees, int decimals, bool is_longitude) {
  if (is_longitude) degrees = std::remainder(degrees, 360);
  const std::string_view side = degrees == 0 || std::abs(degrees) == 180 ? ""
                                : is_longitude                           ? (degrees > 0 ? "E" : "W")
                                               : (degrees > 0 ? "N" : "S");
  return io::concat(io::fixed(std::abs(degrees), decimals), "°", side);
}

/// Large steps divide a right angle, or the whole circle.
double step_in_degrees(double least) {
  for (const double step : {15, 30, 60, 90}) {
    if (least > 10 && step >= least) return step;
  }
  return round_step(least);
}

/// The longest round length that spans at most so many cell sizes along the area's middle row.
ScaleBar bar_for(MapView map, Rect area, double most_cells) {
  constexpr double kNoticed = 0.02;
  const auto size_in = [&](int row) { return map.grid.cell_size(row).x; };
  const int middle = area.y + area.height / 2;
  const double size = size_in(middle);
  const double most = most_cells * size;
  double length = round_step(most / 2.5);
  if (2 * length <= most && round_step(2 * length) == 2 * length) length *= 2;
  const bool in_km = is_in_metres(map) && length >= 1000;
  ScaleBar bar{length / size, length / (in_km ? 1000 : 1), in_km ? "km" : map.frame->unit};
  const bool varies =
      std::max(std::abs(size_in(area.y) - size),
               std::abs(size_in(area.y + area.height - 1) - size)) > kNoticed * size;
  if (varies && numbers_of(*map.frame) == Numbers::degrees) {
    const double latitude = map.frame->centre({0, middle}).y;
    bar.caveat = "at " + degrees_text(std::round(latitude * 10) / 10, 1, false);
  } else if (varies) {
    bar.caveat = "along the middle row";
  }
  return bar;
}

constexpr Lettering kCoordinate{.height = 12};
constexpr double kTickLength = 5;

}  // namespace

bool is_georeferenced(MapView map) { return map.frame != nullptr && map.frame->unit != "tiles"; }

bool is_in_metres(MapView map) { return map.frame != nullptr && map.frame->unit == "m"; }

Manner manner_of(MapView map) {
  if (!is_georeferenced(map) || map.grid.hex() != Hex::none) return {};
  const Frame& frame = *map.frame;
  const bool mirrored = frame.column.x * frame.row.y > frame.column.y * frame.row.x;
  return {.rows_rise = mirrored && !wraps_y(map.grid.wrap()) && numbers_of(frame) != Numbers::plain,
          .landscape =
              map.grid.has_heights() && !map.grid.has_fences() && !map.grid.has_one_way_cells()};
}

Graticule::Graticule(MapView map, const View& view) : map_(map), view_(view) {
  constexpr double kApart = 130;
  const auto ticks = [&](Point from, Point to) {
    return ticks_along(*map.frame, view.point_at(from), view.point_at(to),
                       std::max(length_of(to - from) / kApart, 2.5));
  };
  const Point size{1.0 * view.width(), 1.0 * view.height()};
  bottom_ = ticks({0, size.y}, size);
  left_ = ticks({0, 0}, {0, size.y});
}

int Graticule::indent() const {
  double widest = 0;
  for (const AxisTick& tick : left_) widest = std::max(widest, kCoordinate.width_of(tick.text));
  return static_cast<int>(std::ceil(widest + 2 * kTickLength));
}

Point Graticule::way_of(Point step) const {
  const Frame& frame = *map_.frame;
  const Frame drawn = io::drawn_frame(frame.hex);
  const Frame unplaced{.column = frame.column, .row = frame.row};
  const Point way =
      view_.pixel_at(drawn.at(unplaced.in_cells(step))) - view_.pixel_at(drawn.origin);
  return way * (1 / length_of(way));
}

void Graticule::draw(const Pen& pen) const {
  const Point size{1.0 * view_.width(), 1.0 * view_.height()};
  const Rect panel(int(pen.corner.x), int(pen.corner.y), view_.width(), view_.height());
  Stencil lines(panel, {.width = 1, .colour = kInk, .opacity = 0.16});
  const auto cross = [&](Point at, bool of_x) {
    const Point far = way_of(of_x ? Point{0, 1} : Point{1, 0}) * length_of(size);
    lines.add(at - far, at + far);
  };
  const auto sharp = [](double pixel) { return std::floor(pixel) + 0.5; };
  const bool x_below = rows_follow_x(*map_.frame);
  double taken = -kInfinity;  // Where the last number ends.
  for (const auto& [share, text] : bottom_) {
    const Point at = pen.corner + Point{sharp(share * size.x), size.y};
    cross(at, x_below);
    pen.canvas.stroke(Polyline{at + Point{0, 1}, at + Point{0, kTickLength}}, {1, kFaintInk});
    const double width = kCoordinate.width_of(text);
    const double left = std::min(at.x - width / 2, pen.corner.x + size.x + 20 - width);
    if (left < taken + 10) continue;
    kCoordinate.write(pen.canvas, {left, at.y + kDepth - 0.5}, text);
    taken = left + width;
  }
  taken = -kInfinity;
  for (const auto& [share, text] : left_) {
    const Point at = pen.corner + Point{0, sharp(share * size.y)};
    cross(at, !x_below);
    pen.canvas.stroke(Polyline{at - Point{1, 0}, at - Point{kTickLength, 0}}, {1, kFaintInk});
    if (at.y < taken) continue;
    kCoordinate.write(pen.canvas, at + Point{-2 * kTickLength - kCoordinate.width_of(text), 6},
                      text);
    taken = at.y + 1.5 * kCoordinate.height;
  }
  lines.paint(pen.canvas);
}

void Graticule::explain(Key& key) const {
  constexpr double kLongestBar = 300;
  const Point unit = view_.way(view_.pixel_at({1, 1}) - view_.pixel_at({0, 0}));
  const Rect area = view_.area();
  ScaleBar bar = bar_for(map_, area, kLongestBar / unit.x);
  // A picture stretches a map that is very thin, and cells that are very oblong.
  const CellSize size = map_.grid.cell_size(area.y + area.height / 2);
  if (std::abs(unit.y / size.y * size.x / unit.x - 1) > 0.025) {
    bar.caveat += bar.caveat.empty() ? "from left to right" : ", from left to right";
  }
  key.add_bar(bar, bar.cells * unit.x);

  const Numbers numbers = numbers_of(*map_.frame);
  const Point north = way_of({0, 1});
  key.add_lines(numbers == Numbers::degrees          ? "north"
                : numbers == Numbers::east_and_north ? "grid north"
                                                     : "y axis",
                {{north * -9, north * 9}, arrowhead(north * 6.5, north, 10)}, {2, kInk});
  const std::string system = io::crs_name(map_.frame->crs);
  if (!system.empty() && system != "unknown" && can_write(system)) key.add_note(system);
}

}  // namespace draw

std::vector<AxisTick> ticks_along(const Frame& frame, Point from, Point to, double most) {
  using namespace draw;
  constexpr double kMostTicks = 1000;
  const bool of_x = (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) == rows_follow_x(frame);
  const double first = of_x ? in_frame(frame, from).x : in_frame(frame, from).y;
  const double last = of_x ? in_frame(frame, to).x : in_frame(frame, to).y;
  const double least = std::abs(last - first) / std::clamp(most, 1.0, kMostTicks);
  if (!std::isnormal(least) || least < 1e-12 * std::abs(first)) return {};

  const bool degrees = numbers_of(frame) == Numbers::degrees;
  const double step = degrees ? step_in_degrees(least) : round_step(least);
  const int decimals = std::clamp(int(std::ceil(-std::log10(step) - 1e-9)), 0, 20);
  // Where the axes are turned, an edge does not tell which coordinate it bears.
  const bool turned_axes = frame.column.y != 0 || frame.row.x != 0;
  const std::string_view axis = !turned_axes ? "" : of_x ? "x " : "y ";
  std::vector<AxisTick> ticks;
  const double lowest = std::ceil(std::min(first, last) / step - 1e-9);
  for (int i = 0; lowest + i <= std::max(first, last) / step + 1e-9; ++i) {
    const double value = (lowest + i) * step + 0.0;  // Adding 0 turns -0 into 0.
    ticks.push_back({std::clamp((value - first) / (last - first), 0.0, 1.0),
                     degrees ? degrees_text(value, decimals, of_x)
                             : io::concat(axis, io::fixed(value, decimals))});
  }
  if (last < first) std::ranges::reverse(ticks);
  return ticks;
}

std::optional<MapLayout> layout_of(MapView map, Rect area) {
  if (!draw::is_georeferenced(map) || area.empty()) return std::nullopt;
  return MapLayout{.aspect = map.grid.hex() == Hex::none ? draw::cell_aspect(map.grid) : 1,
                   .rows_rise = draw::manner_of(map).rows_rise,
                   .bar = draw::bar_for(map, area, area.width / 4.0),
                   .system = io::crs_name(map.frame->crs)};
}

}  // namespace wayfield
