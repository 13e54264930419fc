#include "wayfield/measures.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/answers/legs.hpp"
#include "io/answers/stretches.hpp"
#include "io/legend.hpp"

namespace wayfield {
namespace {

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

/// Adds a walk in parts of one step. A part that ends between two cells is as high as their mean,
/// as the middle of a knight's move is. A leap is a single part.
void add_leg(const io::Leg& leg, MapView map, const Frame& drawn, Measures& measures) {
  constexpr double kAside = 1e-5;  // Enough to leave a border, and along none.
  const Grid& grid = map.grid;
  const Point from = drawn.centre(leg.from);
  const Point way = io::way_of(leg, drawn.hex);
  const int parts = leg.kind == io::Leg::Kind::leap ? 1 : steps_along(leg, drawn.hex);
  CellSize size = grid.cell_size(leg.from.y);
  double height = io::scaled_height(map, leg.from);
  for (int part = 1; part <= parts; ++part) {
    const Point end{from.x + way.x * part / parts, from.y + way.y * part / parts};
    const Cell one = io::wrapped(grid, drawn.cell_at({end.x + kAside, end.y + kAside}));
    const Cell other = io::wrapped(grid, drawn.cell_at({end.x - kAside, end.y - kAside}));
    const CellSize next_size{(grid.cell_size(one.y).x + grid.cell_size(other.y).x) / 2,
                             (grid.cell_size(one.y).y + grid.cell_size(other.y).y) / 2};
    measures.length +=
        std::hypot(way.x * (size.x + next_size.x), way.y * (size.y + next_size.y)) / (2 * parts);
    size = next_size;
    const double next_height = (io::scaled_height(map, one) + io::scaled_height(map, other)) / 2;
    if (!std::isfinite(next_height)) continue;
    (next_height > height ? measures.ascent : measures.descent) += std::abs(next_height - height);
    height = next_height;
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

/// Adds the climb along a parabola, which is given by its heights at its ends and its middle.
void add_climb(double first, double middle, double last, Measures& measures) {
  const double slope = 4 * middle - 3 * first - last;
  const double bend = last - first - slope;
  const double turn = bend == 0 ? 0 : std::clamp(-slope / (2 * bend), 0.0, 1.0);
  const double extreme = first + turn * (slope + turn * bend);
  for (const double rise : {extreme - first, last - extreme}) {
    if (std::isfinite(rise)) (rise > 0 ? measures.ascent : measures.descent) += std::abs(rise);
  }
}

void add_leg_at_any_angle(Point from, Point to, MapView map, Measures& measures) {
  const Point way{to.x - from.x, to.y - from.y};
  const auto height = [&](double share) {
    return io::surface_height(map, {from.x + share * way.x, from.y + share * way.y});
  };
  const std::vector<double> folds = folds_of(from, to);
  for (std::size_t i = 1; i < folds.size(); ++i) {
    const double middle = (folds[i - 1] + folds[i]) / 2;
    const double y = from.y + middle * way.y;
    const int row = int(std::floor(y));
    const CellSize above = map.grid.cell_size(row);
    const CellSize below = map.grid.cell_size(row + 1);
    measures.length +=
        (folds[i] - folds[i - 1]) * std::hypot(way.x * std::lerp(above.x, below.x, y - row),
                                               way.y * std::lerp(above.y, below.y, y - row));
    if (map.grid.has_heights())
      add_climb(height(folds[i - 1]), height(middle), height(folds[i]), measures);
  }
}

}  // namespace

Measures measure(const Route& route, MapView map) {
  Measures measures;
  if (route && cost_unit(map) == "s") measures.seconds = route.cost;
  for (const auto& [points, after_link] : io::stretches_of(route, map.grid)) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      add_leg_at_any_angle(points[i - 1], points[i], map, measures);
    }
  }
  if (!route.points.empty()) return measures;
  const Frame drawn = io::drawn_frame(map.grid.hex());
  for (const io::Leg& leg : io::legs_of(route, map)) {
    if (leg.kind != io::Leg::Kind::link) add_leg(leg, map, drawn, measures);
  }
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
  if (map.timed || rules.walk != Walk::distance) return "s";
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
                         .leaps = rules.leaps};
  Rules given = rules;
  given.z_scale = unweighted.z_scale;  // It may be NaN, which equals nothing.
  const bool weighted =
      map.grid.has_costs() || given != unweighted ||
      (rules.keep_away.reach > 0 && rules.keep_away.weight > 0) ||
      (map.grid.has_classes() && !io::only_walls(rules.class_costs)) ||
      std::ranges::any_of(rules.leaps, [](const Leap& leap) { return leap.length.has_value(); }) ||
      std::ranges::any_of(map.grid.links(), [](const Link& link) { return link.cost < kInfinity; });
  return weighted ? std::string_view() : map.frame->unit;
}

bool is_terrain(const Map& map) {
  return map.frame && (map.format == "gis" || map.format == "png" || map.format == "pgm");
}

}  // namespace wayfield
