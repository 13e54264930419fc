#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "io/lists.hpp"
#include "wayfield/places.hpp"
#include "wayfield/query.hpp"

namespace wayfield::io {

struct QueryHeadings {
  std::optional<double> start;
  std::optional<double> goal;
  /// The positions as they were written, of the start and the goal if they have a yaw.
  std::array<std::optional<Point>, 2> posed{};
};

/// The headings of each query of a list that was read from `source`; or none, if its table has no
/// such column. They come from the columns from_yaw and to_yaw, in radians, or start_heading and
/// goal_heading, or else from `common`. A place that has a yaw becomes that of `place_of`.
/// Any other column of yaws goes through `check_unread_yaws`, and may add to the list's warnings.
[[nodiscard]] std::vector<QueryHeadings> read_query_headings(Source& source, QueryList& list,
                                                             const Query& common, MapView map);

/// Gives a vehicle's ends that have a yaw their `fitted_pose`. `cells` are the start and then the
/// goal of each query.
void fit_query_poses(std::span<QueryHeadings> headings, std::span<Cell> cells,
                     const Locator& locator, MapView map);

}  // namespace wayfield::io
