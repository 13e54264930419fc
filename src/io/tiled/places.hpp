#pragma once

#include <span>

#include "io/reading.hpp"
#include "io/tiled/layers.hpp"
#include "io/tiled/objects.hpp"
#include "io/tiled/screen.hpp"

namespace wayfield::io::tiled {

/// Makes a marker of each name and each class that objects have, and takes the map's starts and
/// goals from those that are called so.
void read_places(const Screen& screen, std::span<const Layer> layers, ObjectReader& objects,
                 Reading& reading);

}  // namespace wayfield::io::tiled
