#pragma once

#include "io/maps.hpp"
#include "support/scratch.hpp"

namespace wayfield::testing {

using Tiled = InScratchFolder;

inline const LoadOptions kWallLayer{.wall_layer = {"walls"}};

/// Tiles are 10 pixels square. The first of two equal attributes counts, so `changes` win.
inline std::string tmx(int width, int height, std::string_view content,
                       std::string_view changes = "") {
  return io::concat("<?xml version='1.0'?>\n<map ", changes, " orientation='orthogonal' width='",
                    width, "' height='", height, "' tilewidth='10' tileheight='10'>\n", content,
                    "</map>");
}

/// A layer of one row, with an id for each digit of `tiles`.
inline std::string tile_row(std::string_view tiles, std::string_view attributes = "") {
  std::string ids;
  for (const char digit : tiles) ids += {digit, ','};
  return io::concat("<layer ", attributes, " width='", tiles.size(),
                    "' height='1'><data encoding='csv'>", ids, "</data></layer>\n");
}

inline std::string tiled_json(int width, int height, std::string_view layers,
                              std::string_view more = "") {
  return io::concat(R"({"width": )", width, R"(, "height": )", height,
                    R"(, "tilewidth": 10, "tileheight": 10,)", more, "\n\"layers\": [", layers,
                    "]}");
}

}  // namespace wayfield::testing
