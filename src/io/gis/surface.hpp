#pragma once

#include "io/gis/resample.hpp"

namespace wayfield::io {

/// Fills `onto`, which has the map's size, with a layer of heights at the cells of `frame`, whose
/// rows and columns run as the layer's do. A cell that overlaps a missing one is missing. The layer
/// is read a few rows at a time.
void resample_heights(const ForeignLayer& layer, const Frame& frame, Reading& onto);

}  // namespace wayfield::io
