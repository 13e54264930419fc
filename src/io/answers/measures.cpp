#include "wayfield/measures.hpp"

#include <algorithm>
#include <cmath>

#include "io/answers/legs.hpp"
#include "io/legend.hpp"

namespace wayfield {
namespace {

/// Two cells that a point of a leg lies between; the same one twice if it lies in one.
struct Between {
  Cell one;
  Cell other;
};

Between between_squares(const io::Leg& leg, int part, int parts) {
  const Point at{leg.from.x + 1.0 * (leg.beyond.x - leg.from.x) * part / parts,
                 leg.from.y + 1.0 * (leg.beyond.y - leg.from.y) * part / parts};
  return {{static_cast<int>(std::floor(at.x + 0.5)), static_cast<int>(std::floor(at.y + 0.5))},
          {static_cast<int>(std::ceil(at.x - 0.5)), static_cast<int>(std::ceil(at.y - 0.5))}};
}

/// Adds a walk in parts of one cell along its longer axis. A part that ends between two cells is as
/// high as their mean, as the middle of a knight's move is. A leap is a single part.
void add_leg(const io::Leg& leg, MapView map, Measures& measures) {
  const Grid& grid = map.grid;
  const Cell way{leg.beyond.x - leg.from.x, leg.beyond.y - leg.from.y};
  const int parts =
      leg.kind == io::Leg::Kind::leap ? 1 : std::max(std::abs(way.x), std::abs(way.y));
  CellSize size = grid.cell_size(leg.from.y);
  double height = io::scaled_height(map, leg.from);
  for (int part = 1; part <= parts; ++part) {
    const Between end = between_squares(leg, part, parts);
    const Cell one = io::wrapped(grid, end.one);
    const Cell other = io::wrapped(grid, end.other);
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

}  // namespace

Measures measure(const Route& route, MapView map) {
  Measures measures;
  if (route && map.rules.walk != Walk::distance) measures.seconds = route.cost;
  for (const io::Leg& leg : io::legs_of(route, map)) {
    if (leg.kind != io::Leg::Kind::link) add_leg(leg, map, measures);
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
  return area;
}

std::string_view cost_unit(MapView map) {
  const Rules& rules = map.rules;
  if (rules.walk != Walk::distance) return "s";
  // With a unit, a reader would take a weighted length for a distance.
  const bool weighted =
      map.grid.has_costs() || rules.turn_cost > 0 || rules.diagonal_cost.has_value() ||
      (rules.keep_away.reach > 0 && rules.keep_away.weight > 0) ||
      (map.grid.has_classes() && !io::only_walls(rules.class_costs)) ||
      std::ranges::any_of(rules.leaps, [](const Leap& leap) { return leap.length.has_value(); });
  return weighted || map.frame == nullptr ? std::string_view() : map.frame->unit;
}

bool is_terrain(const Map& map) {
  return map.frame && (map.format == "gis" || map.format == "png" || map.format == "pgm");
}

}  // namespace wayfield
