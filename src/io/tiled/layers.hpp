#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/tiled/element.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io::tiled {

/// The top four bits of a tile's id only flip and turn its picture.
inline constexpr std::uint32_t kTileIdBits = 0x0fffffff;
inline constexpr std::uint32_t kFlippedAcross = 0x80000000;
inline constexpr std::uint32_t kFlippedDown = 0x40000000;
inline constexpr std::uint32_t kFlippedDiagonally = 0x20000000;
inline constexpr std::uint32_t kTurnedAThird = 0x10000000;  ///< Only on hexagons.

/// A rectangle of a tile layer: the whole of it, or one chunk of an infinite map's.
struct Patch {
  const Element* holder;  ///< Its text is the tiles.
  std::int64_t x, y, width, height;
  std::vector<std::uint32_t> tiles{};  ///< Empty until `tiles_of` has given them.
};

/// A tile layer or an object layer.
struct Layer {
  const Element* element;
  std::string path{};   ///< Its groups' names and its own, with slashes between.
  Point offset{};       ///< In pixels, its groups' included.
  bool hidden = false;  ///< Itself, or with a group.
  bool is_wall = false;
  std::vector<Patch> patches{};
};

[[nodiscard]] bool is_hidden(const Element& element);
[[nodiscard]] bool is_infinite(const Element& map);
/// In pixels.
[[nodiscard]] Point tile_size(const Source& source, const Element& map);
/// The columns and rows to the cell whose centre a tile covers, once it is moved by these pixels.
[[nodiscard]] Point cells_moved(Point pixels, Point tile);

/// From the bottom one to the top. `walls` names layers or groups, each by its name or its path.
/// Refuses a name that matches none, and a group of which only some is hidden.
[[nodiscard]] std::vector<Layer> layers_of(const Source& source, const Element& map,
                                           std::span<const std::string> walls);

/// "Its layers are 'a' and 'b'".
[[nodiscard]] std::string listing(std::span<const Layer> layers);

/// The id of each of a patch's tiles, row by row, with the bits that flip it.
[[nodiscard]] std::vector<std::uint32_t> tiles_of(const Source& source, const Element& layer,
                                                  const Patch& patch);

}  // namespace wayfield::io::tiled
