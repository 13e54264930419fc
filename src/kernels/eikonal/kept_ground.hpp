#pragma once

#include <memory>

#include "kernels/eikonal/march.hpp"

namespace wayfield::detail::eikonal {

/// What a field needs for its routes once the grid may have changed: a copy of the ground within
/// its bounds, and the bearing of each ray. The march has ended, and its labels are the field's.
[[nodiscard]] std::shared_ptr<const FieldLegs> keep_ground(const GridData& grid, const Ground& ground,
                                                           March& march, const Task& task,
                                                           const FieldData& field);

}  // namespace wayfield::detail::eikonal
