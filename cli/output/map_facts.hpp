#pragma once

#include "wayfield/map.hpp"

namespace wayfield::cli {

/// Prints how a map was understood: as one JSON object, or a fact a line.
void print_facts(const Map& map, bool json);

}  // namespace wayfield::cli
