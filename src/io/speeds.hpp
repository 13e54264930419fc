#pragma once

// Travel as speeds. A cell's cost is then its pace: the seconds that a level metre takes. Paces
// add up and average as times do, which speeds do not.

#include "io/reading.hpp"

namespace wayfield::io {

/// Of a speed in km/h. It is infinite at 0, and for a wall, which is NaN or infinite itself.
[[nodiscard]] constexpr double pace_at(double speed) {
  return speed > 0 && speed < kInfinity ? 3.6 / speed : kInfinity;
}

/// Whether a pace is a vehicle's. A mean of equal paces may be rounded a little below them.
[[nodiscard]] constexpr bool is_driven(double pace) {
  constexpr double kFastestOnFoot = 10;
  return pace < pace_at(kFastestOnFoot) * (1 - 1e-9);
}

/// The same legend with paces for its speeds. Refuses a negative one, and directions.
[[nodiscard]] Legend in_paces(Legend legend);

/// Refuses speeds that are given twice, or are none. `options` are those of the map's own file.
void check_speeds(const LoadOptions& options);

}  // namespace wayfield::io
