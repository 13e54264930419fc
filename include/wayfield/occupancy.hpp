#pragma once

/// @file
/// Makes and updates a map from a ROS occupancy grid or a Nav2 cost map in memory. ROS itself is
/// not needed. Link `wayfield::io`. Bad input throws `Error`.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "wayfield/io.hpp"

namespace wayfield {

/// The cells, row by row from the bottom row up. Signed bytes are an occupancy grid: a percentage,
/// or -1 for unknown space. Unsigned bytes are a cost map: costs from 0 to 252, 253 where the robot
/// would touch an obstacle, 254 for the obstacle, and 255 for unknown space.
using OccupancyData = std::variant<std::span<const std::int8_t>, std::span<const std::uint8_t>>;

/// A whole map or mask. It only refers to its data, and no function here keeps that reference.
struct Occupancy {
  OccupancyData data{};
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// The size of a cell in metres. A 32-bit float counts as the decimal that it stands for, such as
  /// 0.05.
  double resolution = 0;
  Pose origin{};  ///< The pose of the lower-left corner.
};

/// A part of a map. Its first cell is `x` columns from the left, and `y` rows from the bottom.
struct OccupancyWindow {
  OccupancyData data{};
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// One of Nav2's filter masks: its file, or its occupancy grid.
using FilterMask = std::variant<std::filesystem::path, Occupancy>;

/// Options for `from_occupancy`. They mean the same as in `LoadOptions`.
struct OccupancyOptions {
  UnknownSpace unknown = UnknownSpace::wall;
  /// The lowest percentage that is a wall, from 1 to 100. A cost map's 253 counts as 99, so use 100
  /// if the rules give the robot's radius or footprint. The default is 99, with a warning if the
  /// map holds that value.
  std::optional<int> lethal{};
  std::vector<FilterMask> keep_out{};
  std::optional<double> top_speed{};
  std::optional<FilterMask> speed_mask{};
  std::optional<SpeedFilter> speed_filter{};
};

/// Makes the same map as `load` would from a ROS map's files with this data. Its row 0 is at the
/// top.
[[nodiscard]] Map from_occupancy(const Occupancy& occupancy, const OccupancyOptions& options = {});

/// The parts of a map that `update_occupancy` needs. A `Map` converts to it automatically.
struct OccupancyMap {
  /// Refers to a whole map.
  OccupancyMap(Map& map) : OccupancyMap(map.grid, map.frame, map.occupancy) {}
  /// Refers to parts that you keep separately.
  OccupancyMap(Grid& its_grid, const std::optional<Frame>& its_frame,
               const std::optional<OccupancyReading>& its_reading)
      : grid(its_grid), frame(its_frame), reading(its_reading) {}

  Grid& grid;
  const std::optional<Frame>& frame;
  const std::optional<OccupancyReading>& reading;
};

/// Copies a window into a ROS map, and returns how many cells changed. The map's masks and options
/// still apply. An update that is refused changes nothing.
std::size_t update_occupancy(OccupancyMap map, const OccupancyWindow& window);
/// Updates all the cells. Refuses data with a different origin, size or resolution.
std::size_t update_occupancy(OccupancyMap map, const Occupancy& occupancy);

/// The rotation about the z axis, in radians. A quaternion that was never set (all zeros, or NaN)
/// gives 0. Refuses a quaternion that tilts.
[[nodiscard]] double yaw_of_quaternion(double x, double y, double z, double w);

namespace detail {

/// By the kind of message, since an early CostmapUpdate declared its bytes as signed.
template <class Byte, class Message>
std::span<const Byte> data_in_message(const Message& message) {
  static_assert(sizeof(*message.data.data()) == 1, "a message's data must be bytes");
  return {reinterpret_cast<const Byte*>(message.data.data()), message.data.size()};
}

template <class MessagePose>
Pose pose_in_message(const MessagePose& pose) {
  const auto& turn = pose.orientation;
  return {pose.position.x, pose.position.y, yaw_of_quaternion(turn.x, turn.y, turn.z, turn.w)};
}

}  // namespace detail

/// Views a ROS message. It returns an `Occupancy` for a nav_msgs/OccupancyGrid or a
/// nav2_msgs/Costmap, and an `OccupancyWindow` for a map_msgs/OccupancyGridUpdate or a
/// nav2_msgs/CostmapUpdate. Any type with the same members works too. The message must outlive the
/// result.
template <class Message>
[[nodiscard]] auto occupancy_in(const Message& message) {
  if constexpr (requires { message.info; }) {
    const auto& info = message.info;
    return Occupancy{detail::data_in_message<std::int8_t>(message), info.width, info.height,
                     info.resolution, detail::pose_in_message(info.origin)};
  } else if constexpr (requires { message.metadata; }) {
    const auto& info = message.metadata;
    return Occupancy{detail::data_in_message<std::uint8_t>(message), info.size_x, info.size_y,
                     info.resolution, detail::pose_in_message(info.origin)};
  } else if constexpr (requires { message.size_x; }) {
    return OccupancyWindow{detail::data_in_message<std::uint8_t>(message), message.size_x,
                           message.size_y, message.x, message.y};
  } else {
    return OccupancyWindow{detail::data_in_message<std::int8_t>(message), message.width,
                           message.height, message.x, message.y};
  }
}

}  // namespace wayfield
