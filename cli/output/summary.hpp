#pragma once

// Results in words, for people.

#include <string>
#include <string_view>

#include "wayfield/field.hpp"
#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield::cli {

/// Empty if costs on this map have none.
[[nodiscard]] std::string_view cost_unit(const Map& map);

/// Rounded, and with its unit.
[[nodiscard]] std::string amount_text(double amount, std::string_view unit);
[[nodiscard]] std::string cost_text(double cost, const Map& map);
[[nodiscard]] std::string time_text(double seconds);

/// Such as "length 12.4 km, ascent 830 m, descent 215 m, time 3 h 05 min".
[[nodiscard]] std::string figures_text(const Route& route, const Map& map);
/// Such as "area 38.2 km2, within 2 h 00 min".
[[nodiscard]] std::string figures_text(const Field& field, double highest, const Map& map);

}  // namespace wayfield::cli
