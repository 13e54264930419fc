#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/tiled/tilesets.hpp"

namespace wayfield::io::tiled {

/// What an object looks like, in pixels from its place, before it is turned.
struct Outline {
  /// A point, a line and a text enclose `nothing`.
  enum class Kind : std::uint8_t { nothing, rectangle, ellipse, capsule, polygon };

  Kind kind = Kind::rectangle;
  std::vector<Point> corners{};  ///< Of a polygon.
  Point size{};                  ///< Of the others' box.
  double rotation = 0;
  std::optional<TileLook> look{};  ///< If it is a tile.

  /// The top left of its box: a tile's picture hangs around its place.
  [[nodiscard]] Point box_corner(bool isometric) const;
};

/// An object takes what it does not say itself from `base`, which is its template's outline.
[[nodiscard]] Outline outline_of(const Source& source, const Element& object,
                                 const Tilesets& tilesets, Outline base = {});

}  // namespace wayfield::io::tiled
