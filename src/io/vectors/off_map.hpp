#pragma once

#include <string>
#include <string_view>

#include "io/gis/whereabouts.hpp"

namespace wayfield::io {

struct LayerPlace {
  std::string_view name;
  Bounds bounds;
  std::string_view crs;
};

/// The message for a layer that misses a map, which has a frame. It does not name the layer.
[[nodiscard]] std::string off_the_map(const LayerPlace& layer, const Extent& map,
                                      const LoadOptions& options);

}  // namespace wayfield::io
