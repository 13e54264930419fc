#pragma once

#include "wayfield/io.hpp"

namespace wayfield::io {

/// Adds the fences and links of the tables that the options name. A row that the map cannot have is
/// refused with its line.
void add_shape_tables(const LoadOptions& options, Map& map);

}  // namespace wayfield::io
