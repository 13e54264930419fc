#pragma once

#include <cstdint>
#include <string>

#include "io/source.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io {

/// What a ROS map's YAML file says.
struct RosSettings {
  enum class Mode : std::uint8_t { trinary, scale, raw };

  std::string image{};
  std::size_t image_line = 0;
  double resolution = 0;
  Point origin{};  ///< The image's lower-left corner.
  double yaw = 0;
  bool negate = false;
  double occupied_thresh = 0;
  double free_thresh = 0;
  Mode mode = Mode::trinary;
};

/// Defined only in a build with yaml-cpp.
[[nodiscard]] RosSettings read_ros_settings(Source& source);

}  // namespace wayfield::io
