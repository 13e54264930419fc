#pragma once

#include <cstdint>

#include "io/tiled/element.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io::tiled {

/// Where the map's cells lie among the pixels that Tiled draws.
class Screen {
 public:
  /// `corner` is the tile at cell 0,0.
  Screen(const Source& source, const Element& map, Point corner);

  [[nodiscard]] Point tile() const { return tile_; }
  [[nodiscard]] bool isometric() const { return isometric_; }
  /// The axes along which objects are measured.
  [[nodiscard]] const Frame& ground() const { return ground_; }
  /// The bottom left of the box around a cell, where a tile layer stands its picture.
  [[nodiscard]] Point foot_of(Point cell) const;
  /// Refuses `owner` if the point is too far away to work with.
  [[nodiscard]] Point in_cells(const Element& owner, Point pixels) const;

 private:
  const Source& source_;
  Point tile_;
  bool isometric_;
  Frame ground_;
  Frame cells_;
};

/// Leads from the pixels of a tile's picture, of size `own`, into a box of size `shown` whose top
/// left is at `corner`. The top bits of `id` flip it; if diagonally, the box is on its side.
[[nodiscard]] Frame picture_frame(std::uint32_t id, Point own, Point shown, Point corner);

/// Leads through `inner` and then `outer`.
[[nodiscard]] Frame nested(const Frame& outer, const Frame& inner);

}  // namespace wayfield::io::tiled
