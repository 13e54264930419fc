#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "io/reading.hpp"
#include "io/tiled/element.hpp"
#include "io/tiled/layers.hpp"
#include "io/tiled/outline.hpp"
#include "io/tiled/tiling.hpp"

namespace wayfield::io::tiled {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

/// Where the map's cells lie among the pixels that Tiled draws. A `tile` is a column and a row as
/// Tiled counts them.
class Screen {
 public:
  /// Gives `reading` its size and its lattice, and a frame where the cells are not counted as the
  /// tiles are. Refuses an orientation that is not known.
  Screen(const Source& source, const Element& map, std::span<const Layer> layers, Wrap wrap,
         Reading& reading);

  [[nodiscard]] Orientation orientation() const { return orientation_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] Point tile() const { return tile_; }
  /// The axes along which objects are measured.
  [[nodiscard]] const Frame& ground() const { return ground_; }
  /// The bottom left of the box around a tile, where a tile layer stands its picture.
  [[nodiscard]] Point foot_of(Point tile) const;
  [[nodiscard]] std::optional<Cell> cell_of(Point tile) const;
  /// 1 for each cell that no tile can be on: the corners around a staggered map.
  [[nodiscard]] std::vector<std::uint8_t> surround() const;

  /// Leads from an object's own pixels to the screen's.
  [[nodiscard]] Frame frame_of(const Outline& outline, bool is_picture, Point offset) const;
  /// These refuse `owner` if a point is too far away to work with.
  [[nodiscard]] Point in_nodes(const Element& owner, Point pixels) const;
  [[nodiscard]] Shape shape_of(const Element& owner, const Outline& outline,
                               const Frame& frame) const;

 private:
  void read_stagger(const Element& map);
  void measure(const Element& map, std::span<const Layer> layers);
  void lay_diamonds(Reading& reading);
  [[nodiscard]] Point centre_of(Point tile) const;
  [[nodiscard]] bool is_shoved_tile(Point tile) const;

  const Source& source_;
  Orientation orientation_;
  Point tile_;
  Hex stagger_ = Hex::none;  // Of a staggered map too.
  Point half_{};             // Of a staggered tile's box: from its corner to its centre.
  Point pitch_{};            // Half the step along a staggered line, and the whole step across.
  Point first_{};            // The box around the tiles.
  Point count_{};
  Frame ground_;
  Frame nodes_;  // From the tiling's nodes to pixels.
  Tiling tiling_;
};

/// The axes along which an isometric grid measures objects, in tile heights on both.
[[nodiscard]] Frame slanted_axes(Point tile);

/// Leads from the pixels of a tile's picture, of size `own`, into a box of size `shown` whose top
/// left is at `corner`. The top bits of `id` flip it; if diagonally, the box is on its side.
[[nodiscard]] Frame picture_frame(std::uint32_t id, Point own, Point shown, Point corner);
/// The same among hexagons, where those bits turn it about its middle by sixths of a turn.
[[nodiscard]] Frame hexagon_picture_frame(std::uint32_t id, Point own, Point shown, Point corner);

/// Leads through `inner` and then `outer`.
[[nodiscard]] Frame nested(const Frame& outer, const Frame& inner);

}  // namespace wayfield::io::tiled
