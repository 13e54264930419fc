// A ROS map: a YAML file that names an image, and says where it lies and what its shades mean.

#include <algorithm>
#include <array>

#include "io/formats.hpp"
#include "io/ros/mask_files.hpp"
#include "io/ros/occupancy.hpp"
#include "io/text/keys.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

bool recognises_ros(Source& source, const LoadOptions& /*options*/) {
  constexpr std::array kKeys = {"image",  "resolution",  "origin",
                                "negate", "free_thresh", "occupied_thresh"};
  const std::string_view start = source.text().substr(0, 1 << 14);
  const auto found = std::ranges::count_if(kKeys, [&](auto key) { return has_key(start, key); });
  // The title of a table may well give a resolution and an origin.
  return found >= (source.extension() == ".yaml" || source.extension() == ".yml" ? 1 : 3);
}

#ifdef WAYFIELD_HAS_YAML

Reading read_ros_map(Source& source, const LoadOptions& options) {
  refuse_meanings(source, options, "a ROS map's thresholds say what its pixels mean");
  Reading reading;
  OccupancyOptions own{.unknown = options.unknown,
                       .keep_out = {options.keep_out.begin(), options.keep_out.end()},
                       .top_speed = options.top_speed,
                       .speed_filter = options.speed_filter};
  own.lethal = options.lethal;
  if (!options.speed_mask.empty()) own.speed_mask = options.speed_mask;
  std::vector<std::uint8_t> percents =
      read_occupancy(source, RosRole::map, reading, options.lethal);
  if (options.resolution) {
    percents = coarsen(source, percents, *options.resolution, options.unknown, reading);
  }
  finish_ros_map(percents, own, reading);
  // An update counts in the cells of the file, so it would land in the wrong place.
  if (options.resolution) reading.occupancy.reset();
  return reading;
}

Reading read_ros_costs(Source& source, const LoadOptions& options, const Reading& map) {
  refuse_meanings(source, {.legend = options.legend}, "a speed mask's greys say what it costs");
  return read_mask_as_costs(source, map);
}

#else

constexpr std::nullptr_t read_ros_map = nullptr;
constexpr std::nullptr_t read_ros_costs = nullptr;

#endif

}  // namespace

const Format kRos{"ros", recognises_ros, read_ros_map, "libyaml-cpp-dev", read_ros_costs};

}  // namespace wayfield::io
