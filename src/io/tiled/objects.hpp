#pragma once

#include "io/reading.hpp"
#include "io/tiled/layers.hpp"
#include "io/tiled/tilesets.hpp"

namespace wayfield::io::tiled {

/// Makes walls of an object layer's shapes, and warns of the objects that make none.
/// `reading` must have its walls, and its frame if its first cell is not tile 0,0.
void add_object_walls(const Source& source, const Element& map, const Tilesets& tilesets,
                      const Layer& layer, Reading& reading);

}  // namespace wayfield::io::tiled
