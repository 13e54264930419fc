#pragma once

#include "terminal/sketch.hpp"

namespace wayfield::cli {

/// Prints the map with its overlay: in colour on a terminal, and scaled down if it does not fit.
void show(const Map& map, const Overlay& overlay);

}  // namespace wayfield::cli
