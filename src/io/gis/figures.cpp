#include "io/gis/figures.hpp"

#include <algorithm>
#include <cmath>

namespace wayfield::io {
namespace {

/// Adds a straight leg in parts of one cell along its longer axis. A part that ends between two
/// cells is as high as their mean, as the middle of a knight's move is.
void add_leg(const Map& map, Cell from, Cell to, Figures& figures) {
  const double dx = to.x - from.x;
  const double dy = to.y - from.y;
  const int parts = static_cast<int>(std::max(std::abs(dx), std::abs(dy)));
  CellSize size = map.grid.cell_size(from.y);
  double height = height_at(map, from);
  for (int part = 1; part <= parts; ++part) {
    const Point end{from.x + dx * part / parts, from.y + dy * part / parts};
    const Cell one{static_cast<int>(std::floor(end.x + 0.5)),
                   static_cast<int>(std::floor(end.y + 0.5))};
    const Cell other{static_cast<int>(std::ceil(end.x - 0.5)),
                     static_cast<int>(std::ceil(end.y - 0.5))};
    const CellSize next_size{(map.grid.cell_size(one.y).x + map.grid.cell_size(other.y).x) / 2,
                             (map.grid.cell_size(one.y).y + map.grid.cell_size(other.y).y) / 2};
    const double next_height = (height_at(map, one) + height_at(map, other)) / 2;
    figures.length +=
        std::hypot(dx * (size.x + next_size.x), dy * (size.y + next_size.y)) / (2 * parts);
    (next_height > height ? figures.ascent : figures.descent) += std::abs(next_height - height);
    size = next_size;
    height = next_height;
  }
}

}  // namespace

bool is_terrain(const Map& map) {
  return map.frame && (map.format == "gis" || map.format == "png" || map.format == "pgm");
}

std::span<const Cell> corners_of(const Route& route) {
  return route.waypoints.empty() ? route.path : route.waypoints;
}

double height_at(const Map& map, Cell cell) { return map.grid.height_at(cell) * map.rules.z_scale; }

Figures figures_of(const Route& route, const Map& map) {
  Figures figures;
  if (map.rules.walk != Walk::distance) figures.seconds = route.cost;
  const std::span<const Cell> corners = corners_of(route);
  for (std::size_t i = 1; i < corners.size(); ++i)
    add_leg(map, corners[i - 1], corners[i], figures);
  return figures;
}

}  // namespace wayfield::io
