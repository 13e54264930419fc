#pragma once

#include "search/kernel.hpp"

namespace wayfield::detail {

/// Once a `kVehicleField` has ended: the cost of one pose, or infinity.
[[nodiscard]] double cost_of_pose(const Kernel& field, Cell cell, Heading heading);

}  // namespace wayfield::detail
