#include "io/gis/degrees.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "io/gis/interpret.hpp"

namespace wayfield::io {

DegreesCheck::DegreesCheck(Extent extent, WithSystems with_systems)
    : extent_(std::move(extent)),
      with_systems_(std::move(with_systems)),
      is_projected_(extent_.frame->crs.find("PROJCRS") != std::string::npos) {
  extent_.frame->width = extent_.width;
  extent_.frame->height = extent_.height;
}

bool DegreesCheck::is_near(Cell place) {
  if (!degrees_) {
    std::vector<Point> edge = outline(extent_);
    if (is_projected_) {
      with_systems_([&](Systems& systems) { systems.unprojection(extent_.frame->crs)(edge); });
      constexpr double kDegrees = 180 / std::numbers::pi;
      for (Point& point : edge) point = {point.x * kDegrees, point.y * kDegrees};
    }
    degrees_ = bounds_of(edge);
  }
  const auto [low, high] = *degrees_;
  const double east = std::remainder(place.x - (low.x + high.x) / 2, 360);
  return std::abs(east) <= (high.x - low.x) / 2 && place.y >= low.y && place.y <= high.y;
}

std::optional<Cell> DegreesCheck::doubtful(std::span<const Cell> places) {
  const auto could_be_both = [&](Cell place) {
    return place.x >= 0 && place.x < std::min(extent_.width, 361) && place.y >= 0 &&
           place.y < std::min(extent_.height, 91);
  };
  if (extent_.frame->crs.starts_with("ENG") || !std::ranges::all_of(places, could_be_both)) {
    return std::nullopt;
  }
  // The first cell is named so often, and that spot in the ocean so seldom, that it is let pass.
  if (is_projected_ && std::ranges::all_of(places, [](Cell place) { return place == Cell{}; })) {
    return std::nullopt;
  }
  if (!std::ranges::all_of(places, [&](Cell place) { return is_near(place); })) return std::nullopt;

  std::vector<Point> points;
  for (const Cell place : places) points.push_back({1.0 * place.x, 1.0 * place.y});
  with_systems_([&](Systems& systems) {
    systems.conversion(kLonLat, extent_.frame->crs)(points);
    turn_toward(extent_, systems, points);
  });
  std::optional<Cell> first;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Cell cell = extent_.frame->cell_at(points[i]);
    if (!Rect(0, 0, extent_.width, extent_.height).contains(cell)) return std::nullopt;
    if (!first && cell != places[i]) first = places[i];
  }
  return first;
}

}  // namespace wayfield::io
