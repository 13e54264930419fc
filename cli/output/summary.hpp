#pragma once

// Results in words, for people.

#include <string>

#include "wayfield/map.hpp"

namespace wayfield::cli {

/// Rounded, and with its unit.
[[nodiscard]] std::string cost_text(double cost, const Map& map);
[[nodiscard]] std::string time_text(double seconds);

}  // namespace wayfield::cli
