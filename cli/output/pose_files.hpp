#pragma once

#include <string>

#include "output/route_files.hpp"

namespace wayfield::cli {

/// A route as x, y and yaw in the map's frame: its waypoints if it has any, and else its path.
/// The file's extension gives the format.
[[nodiscard]] const RouteFormat& pose_format(const std::string& path);

}  // namespace wayfield::cli
