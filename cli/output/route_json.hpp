#pragma once

#include <string>

#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield::cli {

/// Appends one line. A batch writes millions of cells, so this builds no tree and allocates
/// nothing but `text`.
void append_json(std::string& text, const Route& route, const Map& map);

}  // namespace wayfield::cli
