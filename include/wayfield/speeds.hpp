#pragma once

// For programs that make a grid of speeds from layers of their own, as `load` does from files.
// Link wayfield::io.

#include "wayfield/io.hpp"

namespace wayfield {

/// The seconds that a metre takes at a speed in km/h. Throws `Error` unless that is above 0.
[[nodiscard]] double pace_of(double speed);

/// The last step for layers whose costs are such paces, of 64 bits. On heights it makes the walk
/// Tobler's, and moves the pace of each vehicle from the costs to the friction, which no slope
/// changes. The rules then need `timed_rules`.
void finish_speeds(const LoadOptions& options, Layers& layers, Rules& rules);

}  // namespace wayfield
