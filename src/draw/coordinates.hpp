#pragma once

// What a picture says of where its map lies: coordinates, north and the scale.

#include <string>

#include "draw/key.hpp"

namespace wayfield::draw {

/// Whether the map has coordinates that a reader would look for. A game's tiles are not such.
[[nodiscard]] bool is_georeferenced(MapView map);
/// Whether its lengths are metres on the ground.
[[nodiscard]] bool is_in_metres(MapView map);
/// A raster whose first row is in the south would look mirrored, so it is drawn from the bottom up.
[[nodiscard]] Manner manner_of(MapView map);

/// The coordinates round a view of a georeferenced map. The map and the view must outlive it.
class Graticule {
 public:
  Graticule(MapView map, const View& view);

  /// The pixels that the numbers need to the left of the view.
  [[nodiscard]] int indent() const;
  /// Likewise below it.
  static constexpr int kDepth = 22;

  /// The numbers and their lines, for a view whose top left is at `pen.corner`.
  void draw(const Pen& pen) const;
  /// Adds the scale bar, an arrow to the north and the name of the coordinate system.
  void explain(Key& key) const;

 private:
  /// The way in pixels along which one coordinate rises while the other stays the same.
  [[nodiscard]] Point way_of(Point step) const;

  MapView map_;
  const View& view_;
  std::vector<AxisTick> bottom_;
  std::vector<AxisTick> left_;
};

}  // namespace wayfield::draw
