#pragma once

#include <vector>

#include "wayfield/map.hpp"

namespace wayfield::io {

/// The ways that the agent can face, in rising degrees, as short as a query still takes them. There
/// are none at any angle, or in flight.
[[nodiscard]] std::vector<double> agent_headings(MapView map);

}  // namespace wayfield::io
