#pragma once

#include "kernels/vehicle/pose_search.hpp"

namespace wayfield::detail {

/// Fills an empty way from a start to a goal, by the labels of a backward search in which every
/// pose on a cheapest route has its true cost. So the way is the same however far that search went.
/// Its cost is in the user's terms, and includes the start's own.
void drive_down(const Roadway& roadway, const PoseSearch& search, const PoseNode& start, Way& way);

}  // namespace wayfield::detail
