// A ROS map: a YAML file that names an image, and says where it lies and what its shades mean.

#include <algorithm>
#include <array>

#include "io/formats.hpp"
#include "io/ros/masks.hpp"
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

/// A cell's class is its occupancy in percent, so that rules can price it anew.
void add_classes(const std::vector<std::uint8_t>& occupancy, Reading& reading) {
  const auto is_partial = [](std::uint8_t percent) { return percent > 0 && percent < kOccupied; };
  if (std::ranges::none_of(occupancy, is_partial)) return;
  reading.layers.classes.resize(occupancy.size());
  std::ranges::transform(occupancy, reading.layers.classes.begin(),
                         [&](std::uint8_t percent) { return is_partial(percent) ? percent : 0; });
  for (int percent = 0; percent < kOccupied; ++percent) {
    reading.rules.class_costs.push_back((100 + 4 * percent) / 100.0);
  }
}

Reading read_ros_map(Source& source, const LoadOptions& options) {
  refuse_meanings(source, options, "a ROS map's thresholds say what its pixels mean");
  Reading reading;
  std::vector<std::uint8_t> occupancy = read_occupancy(source, RosRole::map, reading);
  const std::uint8_t unknown = options.unknown == UnknownSpace::open ? 0 : kOccupied;
  std::ranges::replace(occupancy, kUnknownSpace, unknown);
  for (const std::filesystem::path& file : options.keep_out) {
    Source mask(file);
    within_memory(mask.name(), [&] { add_keep_out_mask(mask, reading, occupancy); });
  }
  reading.layers.walls.resize(occupancy.size());
  std::ranges::transform(occupancy, reading.layers.walls.begin(),
                         [](std::uint8_t percent) { return percent == kOccupied; });
  add_classes(occupancy, reading);
  return reading;
}

Reading read_ros_costs(Source& source, const LoadOptions& options, const Reading& map) {
  refuse_meanings(source, {.legend = options.legend}, "a speed mask's greys say what it costs");
  return read_speed_mask(source, map);
}

#else

constexpr std::nullptr_t read_ros_map = nullptr;
constexpr std::nullptr_t read_ros_costs = nullptr;

#endif

}  // namespace

const Format kRos{"ros", recognises_ros, read_ros_map, "libyaml-cpp-dev", read_ros_costs};

}  // namespace wayfield::io
