#pragma once

// What the searches for a vehicle's routes and fields both make of a task.

#include <optional>
#include <vector>

#include "kernels/vehicle/pose_search.hpp"

namespace wayfield::detail {

inline constexpr Features kDriven = kVehicle | kCosts | kCountedSteps | kFreeDiagonals | kTurns |
                                    kAngles | kHeadings | kBarriers | kBlockedCells | kWatcher |
                                    kStartCosts;

/// A tile of a guide or a flood takes about as long as so many expansions.
inline constexpr Budget kTileWork = 100;

/// Adds the poses at which the body fits in a cell: in one heading, or in any.
inline void add_fitting(const Roadway& roadway, Cell cell, std::optional<double> degrees,
                        double cost, std::vector<PoseNode>& poses) {
  const Heading first = degrees ? nearest_heading(*degrees) : 0;
  for (Heading heading = first; heading < (degrees ? first + 1 : kPoseHeadings); ++heading) {
    if (roadway.fits(cell, heading)) poses.push_back({cost, cell, heading});
  }
}

inline void find_first_poses(const Roadway& roadway, const Task& task,
                             std::vector<PoseNode>& poses) {
  poses.clear();
  for (const Arrival& entry : task.entries) {
    poses.push_back({entry.cost / roadway.unit(), task.starts.front(), entry.state.heading});
  }
  for (std::size_t i = 0; task.entries.empty() && i < task.starts.size(); ++i) {
    add_fitting(roadway, task.starts[i], task.backward ? task.goal_heading : task.start_heading,
                task.start_cost(i) / roadway.unit(), poses);
  }
}

/// The task's `max_cost` in units, with room for the rounding of prices.
[[nodiscard]] inline double limit_of(const Roadway& roadway, const Task& task) {
  return task.max_cost / roadway.unit() * (1 + 1e-8) + roadway.noise();
}

}  // namespace wayfield::detail
