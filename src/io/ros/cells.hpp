#pragma once

// Occupancy becomes cells here, whether it came from a file, a message or an update.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/reading.hpp"
#include "wayfield/occupancy.hpp"

namespace wayfield::io {

/// Where a cost map's robot would touch an obstacle.
inline constexpr std::uint8_t kInscribed = 99;
inline constexpr std::uint8_t kOccupied = 100;
inline constexpr std::uint8_t kUnknownSpace = 255;

enum class RosRole : std::uint8_t { map, keep_out, costs, speed };

/// A ROS map or a mask.
struct RosLayer {
  std::string name{};  ///< What messages call it.
  Extent extent{};
  /// From the top row down: each is from 0 to `kOccupied`, or else `kUnknownSpace`.
  std::vector<std::uint8_t> percents{};

  [[noreturn]] void fail(std::string_view problem) const;
};

/// Throws unless it is a percentage that can be a wall.
void check_lethal(int lethal);
/// For a cost map with `kInscribed` cells, if the user has not said what those are.
[[nodiscard]] std::string inscribed_warning(std::string_view name);

/// Rows count down from the top, and the origin is at the bottom.
[[nodiscard]] Frame ros_frame(Pose origin, double resolution, double rows);

/// The walls and classes of an area of a map that is `width` cells wide, from its percents. A
/// cell's class is its occupancy in percent, so that rules can price it anew.
[[nodiscard]] Layers cells_of_occupancy(std::span<const std::uint8_t> percents, Rect area,
                                        std::int32_t width, const OccupancyReading& how);

/// Gives a reading cells of `side` metres, laid out from its origin, and returns their percents.
/// Each takes the highest that it overlaps. What lies past the map's edge is unknown space.
[[nodiscard]] std::vector<std::uint8_t> coarsen(const Source& source,
                                                std::span<const std::uint8_t> percents, double side,
                                                UnknownSpace unknown, Reading& map);

/// Gives a reading that has its size and its frame the rest: cells, rules, masks and speeds.
void finish_ros_map(std::span<const std::uint8_t> percents, const OccupancyOptions& options,
                    Reading& map);

}  // namespace wayfield::io
