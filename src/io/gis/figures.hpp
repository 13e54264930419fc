#pragma once

#include <optional>
#include <span>

#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield::io {

/// Whether it is a raster that says where it lies, whose results deserve a walker's figures.
[[nodiscard]] bool is_terrain(const Map& map);

/// The cells that a route's line joins: its waypoints if it has any, and else its path.
[[nodiscard]] std::span<const Cell> corners_of(const Route& route);

/// After `z_scale`.
[[nodiscard]] double height_at(const Map& map, Cell cell);

/// A route's line as a walker sees it, in the map's units.
struct Figures {
  double length = 0;  ///< On the level.
  double ascent = 0;
  double descent = 0;
  std::optional<double> seconds{};  ///< The cost, where that is a walking time.
};

[[nodiscard]] Figures figures_of(const Route& route, const Map& map);

}  // namespace wayfield::io
