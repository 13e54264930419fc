#include "wayfield/measures.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/answers/drives.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/answers/stretches.hpp"
#include "io/answers/waymarks.hpp"
#include "io/legend.hpp"

namespace wayfield {
namespace {

using io::WaymarkVisitor;

/// The fewest steps between neighbours that would cover a leg, diagonals included.
int steps_along(const io::Leg& leg, Hex hex) {
  const Point way = io::way_of(leg, hex);
  const int columns = std::abs(leg.beyond.x - leg.from.x);
  const int rows = std::abs(leg.beyond.y - leg.from.y);
  // Each step to another row of hexagons also gains half a column, and the other way round.
  if (shoves_rows(hex)) return std::max(rows, int(std::lround(std::abs(way.x) + rows / 2.0)));
  if (hex == Hex::none) return std::max(columns, rows);
  return std::max(columns, int(std::lround(std::abs(way.y) + columns / 2.0)));
}

/// The point that stands for one beyond a wrapped edge.
Point on_map(const Grid& grid, const Frame& drawn, Point point) {
  const Cell image = drawn.cell_at(point);
  const Cell cell = io::wrapped(grid, image);
  return {point.x + (cell.x - image.x) * drawn.column.x,
          point.y + (cell.y - image.y) * drawn.row.y};
}

/// Follows a walk in parts of one step. A part that ends between two cells is as high as their
/// mean, as the middle of a knight's move is. With 32 moves each end is on the surface through the
/// centres, as the cuts of a long move are. A leap is a single part.
void follow_leg(const io::Leg& leg, std::size_t number, MapView map, const Frame& drawn,
                const WaymarkVisitor& visit) {
  constexpr double kAside = 1e-5;  // Enough to leave a border, and along none.
  const Grid& grid = map.grid;
  const Point from = drawn.centre(leg.from);
  const Point way = io::way_of(leg, drawn.hex);
  const int parts = leg.kind == io::Leg::Kind::leap ? 1 : steps_along(leg, drawn.hex);
  const int floor = leg.floor(grid);
  CellSize size = grid.cell_size(leg.from.y);
  for (int part = 1; part <= parts; ++part) {
    const Point end{from.x + way.x * part / parts, from.y + way.y * part / parts};
    const Cell one = io::wrapped(grid, drawn.cell_at({end.x + kAside, end.y + kAside}));
    const Cell other = io::wrapped(grid, drawn.cell_at({end.x - kAside, end.y - kAside}));
    const CellSize next_size{(grid.cell_size(one.y).x + grid.cell_size(other.y).x) / 2,
                             (grid.cell_size(one.y).y + grid.cell_size(other.y).y) / 2};
    const double length =
        std::hypot(way.x * (size.x + next_size.x), way.y * (size.y + next_size.y)) / (2 * parts);
    size = next_size;
    const double height = map.rules.moves == 32
                              ? io::surface_height(map, end, floor)
                              : (io::scaled_height(map, one) + io::scaled_height(map, other)) / 2;
    const Point at = part == parts ? centre_of(drawn.hex, leg.to) : on_map(grid, drawn, end);
    visit({io::Waymark::Way::walk, at, length, height, number, double(part) / parts, false, floor});
  }
}

/// A leg from floor to floor is straight, and has no surface under it.
void follow_rising_leg(const io::Leg& leg, std::size_t number, MapView map,
                       const WaymarkVisitor& visit) {
  const Grid& grid = map.grid;
  const Point way = io::way_of(leg, grid.hex());
  const CellSize size = grid.cell_size();
  const int rise = leg.rise(grid);
  // A walker climbs or drops in one step, however far, and its length is on the level.
  const int parts = map.rules.headroom ? 1 : std::max(steps_along(leg, Hex::none), std::abs(rise));
  for (int part = 1; part <= parts; ++part) {
    const double share = double(part) / parts;
    const int floors = int(std::lround(share * rise));
    const Point at{leg.from.x + share * way.x, leg.from.y + share * way.y + floors * grid.height()};
    visit({.at = part == parts ? centre_of(Hex::none, leg.to) : at,
           .length = std::hypot(way.x * size.x, way.y * size.y) / parts,
           .height = (leg.floor(grid) + share * rise) * grid.cell_depth(),
           .leg = number,
           .share = share,
           .floor = leg.floor(grid) + floors,
           .lift = map.rules.headroom ? 0 : rise * grid.cell_depth() / parts});
  }
}

/// The shares of a leg at its ends and at each row and column of centres, in order. The surface
/// folds only there, and so does the size of the cells.
std::vector<double> folds_of(Point from, Point to) {
  std::vector<double> shares = {0, 1};
  for (const auto& [start, end] : {std::pair{from.x, to.x}, std::pair{from.y, to.y}}) {
    for (int line = int(std::floor(std::min(start, end))) + 1; line < std::max(start, end);
         ++line) {
      shares.push_back((line - start) / (end - start));
    }
  }
  std::ranges::sort(shares);
  return shares;
}

/// Where a parabola turns, from 0 to 1. It is given by its heights at its ends and its middle.
double turn_of(double first, double middle, double last) {
  const double slope = 4 * middle - 3 * first - last;
  const double bend = last - first - slope;
  return std::abs(bend) > 0 ? std::clamp(-slope / (2 * bend), 0.0, 1.0) : 0;
}

void follow_leg_at_any_angle(Point from, Point to, int floor, MapView map,
                             const WaymarkVisitor& visit) {
  const Point way{to.x - from.x, to.y - from.y};
  const auto point = [&](double share) {
    return Point{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  };
  const auto height = [&](double share) { return io::surface_height(map, point(share), floor); };
  const std::vector<double> folds = folds_of(from, to);
  for (std::size_t i = 1; i < folds.size(); ++i) {
    const double first = folds[i - 1];
    const double last = folds[i];
    const double middle = (first + last) / 2;
    const double y = point(middle).y;
    const int row = int(std::floor(y));
    const CellSize above = map.grid.cell_size(row);
    const CellSize below = map.grid.cell_size(row + 1);
    const double length = (last - first) * std::hypot(way.x * std::lerp(above.x, below.x, y - row),
                                                      way.y * std::lerp(above.y, below.y, y - row));
    double turn = map.grid.has_heights() ? turn_of(height(first), height(middle), height(last)) : 0;
    if (turn == 1) turn = 0;
    if (const double top = std::lerp(first, last, turn); turn > 0)
      visit({.at = point(top),
             .length = turn * length,
             .height = height(top),
             .share = top,
             .floor = floor});
    visit({.at = point(last),
           .length = (1 - turn) * length,
           .height = height(last),
           .share = last,
           .floor = floor});
  }
}

/// It follows the chords, which are too short to stray from the curve, but counts the arcs.
void follow_poses(std::span<const CellPose> poses, MapView map, const WaymarkVisitor& visit) {
  const Point start{poses[0].x, poses[0].y};
  visit({io::Waymark::Way::start, start, 0, io::surface_height(map, start)});
  for (std::size_t i = 0; i + 1 < poses.size(); ++i) {
    const CellPose& from = poses[i];
    const CellPose& to = poses[i + 1];
    follow_leg_at_any_angle({from.x, from.y}, {to.x, to.y}, 0, map, [&](io::Waymark mark) {
      mark.length *= io::arc_over_chord(from, to);
      mark.leg = i;
      mark.reverse = from.reverse;
      visit(mark);
    });
  }
}

}  // namespace

void io::for_each_waymark(const Route& route, MapView map, const WaymarkVisitor& visit) {
  using Way = Waymark::Way;
  for (const auto& [points, after_link] : stretches_of(route, map.grid)) {
    const int floor = floor_of(points, map.grid);
    const bool first = points.data() == route.points.data();
    const Way way = first ? Way::start : after_link ? Way::link : Way::seam;
    visit({.way = way,
           .at = points[0],
           .height = surface_height(map, points[0], floor),
           .floor = floor});
    for (std::size_t i = 1; i < points.size(); ++i) {
      follow_leg_at_any_angle(points[i - 1], points[i], floor, map, visit);
    }
  }
  if (!route.poses.empty()) return follow_poses(route.poses, map, visit);
  if (!route.points.empty() || corners_of(route).empty()) return;
  const Frame drawn = drawn_frame(map.grid.hex());
  const auto arrive = [&](Way way, Cell cell, std::size_t leg) {
    visit({way, centre_of(drawn.hex, cell), 0, scaled_height(map, cell), leg, 1, false,
           map.grid.voxel(cell).z});
  };
  arrive(Way::start, corners_of(route)[0], 0);
  const std::vector<Leg> legs = legs_of(route, map);
  for (std::size_t i = 0; i < legs.size(); ++i) {
    if (legs[i].kind == Leg::Kind::link) {
      arrive(Way::link, legs[i].to, i);
    } else if (legs[i].to == legs[i].from && route.start_time) {
      arrive(Way::walk, legs[i].to, i);
    } else if (legs[i].rise(map.grid) != 0) {
      follow_rising_leg(legs[i], i, map, visit);
    } else {
      follow_leg(legs[i], i, map, drawn, visit);
    }
  }
}

double io::Odometer::add(const Waymark& mark) {
  const bool by_stairs =
      std::exchange(floor_, mark.floor) != mark.floor && mark.way == Waymark::Way::link;
  const double rise = mark.way == Waymark::Way::walk || by_stairs ? mark.height - height_ : NAN;
  measures_.length += mark.lift == 0 ? mark.length : std::hypot(mark.length, mark.lift);
  if (mark.reverse) measures_.reversed += mark.length;
  if (std::isfinite(rise)) (rise > 0 ? measures_.ascent : measures_.descent) += std::abs(rise);
  if (std::isfinite(mark.height) || mark.way != Waymark::Way::walk) height_ = mark.height;
  return rise;
}

Measures measure(const Route& route, MapView map) {
  io::Odometer odometer;
  io::for_each_waymark(route, map, [&](const io::Waymark& mark) { odometer.add(mark); });
  Measures measures = odometer.measures();
  if (route && cost_unit(map) == "s") measures.seconds = route.cost;
  return measures;
}

double area_of(const Field& field, const Grid& grid) {
  const Rect bounds = field.bounds();
  double area = 0;
  for (int y = 0; y < bounds.height; ++y) {
    const auto row =
        field.costs().subspan(static_cast<std::size_t>(y) * bounds.width, bounds.width);
    const CellSize size = grid.cell_size(bounds.y + y);
    area +=
        size.x * size.y * static_cast<double>(bounds.width - std::ranges::count(row, kInfinity));
  }
  const Frame drawn = io::drawn_frame(grid.hex());
  return area * drawn.column.x * drawn.row.y;
}

std::string_view cost_unit(MapView map) {
  const Rules& rules = map.rules;
  if (map.grid.timed() || rules.walk != Walk::distance) return "s";
  if (map.frame == nullptr) return "";
  // With a unit, a reader would take a weighted length for a distance.
  // Any rule counts as a weight, unless it is known here to leave costs alone.
  const Rules unweighted{.moves = rules.moves,
                         .cut_corners = rules.cut_corners,
                         .charge = rules.charge,
                         .class_costs = rules.class_costs,
                         .max_climb = rules.max_climb,
                         .max_drop = rules.max_drop,
                         .max_uphill = rules.max_uphill,
                         .max_downhill = rules.max_downhill,
                         .agent_size = rules.agent_size,
                         .radius = rules.radius,
                         .keep_away = rules.keep_away,
                         .leaps = rules.leaps,
                         .max_turn = rules.max_turn,
                         .min_run = rules.min_run,
                         .max_run = rules.max_run,
                         .headroom = rules.headroom};
  Rules given = rules;
  given.z_scale = unweighted.z_scale;  // It may be NaN, which equals nothing.
  given.turn_radius.reset();
  if (given.reverse_cost == 1.0) given.reverse_cost.reset();
  given.footprint.clear();
  const bool weighted =
      map.grid.has_costs() || map.grid.has_friction() || given != unweighted ||
      (rules.keep_away.reach > 0 && rules.keep_away.weight > 0) ||
      (map.grid.has_classes() && !io::only_walls(rules.class_costs)) ||
      std::ranges::any_of(rules.leaps, [](const Leap& leap) { return leap.length.has_value(); }) ||
      std::ranges::any_of(map.grid.links(), [](const Link& link) { return link.cost < kInfinity; });
  return weighted ? std::string_view() : map.frame->unit;
}

bool is_terrain(const Map& map) {
  return map.frame && (map.format == "gis" || map.format == "vector" || map.format == "png" ||
                       map.format == "pgm");
}

}  // namespace wayfield
