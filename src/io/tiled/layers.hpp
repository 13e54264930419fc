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

/// A tile layer or an object layer.
struct Layer {
  const Element* element;
  std::string path;  ///< Its groups' names and its own, with slashes between.
  Point offset;      ///< In pixels, its groups' included.
  bool is_wall;
};

/// From the bottom one to the top. `walls` names layers or groups, each by its name or its path.
/// Refuses a name that matches none.
[[nodiscard]] std::vector<Layer> layers_of(const Source& source, const Element& map,
                                           std::span<const std::string> walls);

/// "Its layers are 'a' and 'b'".
[[nodiscard]] std::string listing(std::span<const Layer> layers);

/// A rectangle of a tile layer: the whole of it, or one chunk of an infinite map's.
struct Patch {
  const Element* holder;  ///< Its text is the tiles.
  std::int64_t x, y, width, height;
};

[[nodiscard]] std::vector<Patch> patches_of(const Source& source, const Element& layer,
                                            bool infinite);

/// The id of each of a patch's tiles, row by row; 0 where there is none.
[[nodiscard]] std::vector<std::uint32_t> tiles_of(const Source& source, const Element& layer,
                                                  const Patch& patch);

}  // namespace wayfield::io::tiled
