// Coordinates that come round again: 190 degrees east is 170 degrees west.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "io/gis/interpret.hpp"
#include "io/gis/whereabouts.hpp"

namespace wayfield::io {

double full_turn(const Extent& extent, const Crs& crs, Systems& systems) {
  constexpr double kTurn = 2 * std::numbers::pi;
  if (crs.kind == Crs::Kind::local) return 0;
  if (crs.kind == Crs::Kind::geographic) return std::round(kTurn / crs.unit * 1e9) / 1e9;
  // In a cylindrical projection, a square has two sides on meridians and two on parallels.
  const double side = 10'000 / crs.unit;
  const auto [x, y] = extent.frame->centre({extent.width / 2, extent.height / 2});
  std::array<Point, 4> corners = {{{x, y}, {x + side, y}, {x, y - side}, {x + side, y - side}}};
  systems.unprojection(crs.wkt)(corners);
  const auto apart = [&](double one, double other) {
    return std::abs(std::remainder(one - other, kTurn));
  };
  const double slant = apart(corners[0].x, corners[2].x) + apart(corners[1].x, corners[3].x) +
                       apart(corners[0].y, corners[1].y) + apart(corners[2].y, corners[3].y);
  return slant < 1e-12 ? side * kTurn / apart(corners[0].x, corners[1].x) : 0;
}

std::int32_t columns_in_turn(const Extent& extent, const Crs& crs, Systems& systems) {
  const double step = std::abs(extent.frame->column.x);
  const bool is_small =
      crs.kind == Crs::Kind::projected && step * extent.width * crs.unit < crs.equator_radius;
  if (is_small || extent.frame->column.y != 0) return 0;
  const double columns = full_turn(extent, crs, systems) / step;
  const double whole = std::round(columns);
  // A text grid rounds its cell size, as in 0.0083333, and the error adds up along a row.
  const bool meets = std::abs(columns - whole) <= std::min(0.25, columns * 1e-4);
  return meets && whole > 2 && whole <= extent.width ? static_cast<std::int32_t>(whole) : 0;
}

void turn_toward(const Extent& extent, Systems& systems, std::span<Point> points) {
  const auto [low, high] = bounds_of(outline(extent));
  std::optional<double> turn;
  for (Point& point : points) {
    if (point.x >= low.x && point.x <= high.x) continue;
    if (!turn) {
      turn = full_turn(extent, systems.find_crs(extent.frame->crs).value_or(Crs{}), systems);
    }
    if (!(std::abs(point.x) <= *turn) || turn == 0) continue;
    point.x += *turn * std::round(((low.x + high.x) / 2 - point.x) / *turn);
  }
}

}  // namespace wayfield::io
