#pragma once

#include "values.hpp"

namespace wayfield::web {

/// An `Agent` of src/engine/types.ts: the ways that it can face, and a vehicle's outline.
[[nodiscard]] val describe_agent(MapView map);

}  // namespace wayfield::web
