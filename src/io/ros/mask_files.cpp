#include "io/ros/mask_files.hpp"

#include <filesystem>
#include <utility>

#include "io/formats.hpp"
#include "io/images/image.hpp"
#include "io/ros/masks.hpp"
#include "io/ros/occupancy.hpp"
#include "io/ros/settings.hpp"
#include "io/side_file.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// `files` gets the name of its image.
RosLayer mask_in_yaml(Source& source, RosRole role, std::vector<std::string>& files) {
  Reading mask;
  std::vector<std::uint8_t> percents = read_occupancy(source, role, mask);
  files.insert(files.end(), mask.files.begin(), mask.files.end());
  return {source.name(), {mask.layers.width, mask.layers.height, mask.frame}, std::move(percents)};
}

/// The YAML file of the same name beside an image, if it describes that image; else empty.
std::filesystem::path yaml_of_image(const Source& image) {
  if (image.path().empty()) return {};
  for (const char* extension : {".yaml", ".yml"}) {
    const auto file = std::filesystem::path(image.path()).replace_extension(extension);
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) continue;
    Source yaml(file);
    if (!kRos.recognises(yaml, {})) continue;
    if (side_file_name(read_ros_settings(yaml).image) == image.path().filename()) return file;
  }
  return {};
}

/// A bare image has no place of its own, so it must match the map.
RosLayer bare_keep_out_mask(Source& source, const Reading& map) {
  Reading mask;
  const Image image = decode_image(source, mask);
  if (mask.layers.width != map.layers.width || mask.layers.height != map.layers.height) {
    source.fail(concat("is ", mask.layers.width, " x ", mask.layers.height,
                       " pixels, but the map is ", map.layers.width, " x ", map.layers.height,
                       ". Give `keep_out` a YAML file, which says where the mask lies"));
  }
  const RosSettings usual{.occupied_thresh = 0.65, .free_thresh = 0.196};
  return {source.name(),
          {map.layers.width, map.layers.height, map.frame},
          occupancy_of_pixels(image, usual, RosRole::keep_out)};
}

}  // namespace

RosLayer read_mask_file(Source& source, RosRole role, Reading& map) {
  map.files.push_back(source.path().empty() ? source.name() : source.path().string());
  if (kRos.recognises(source, {})) return mask_in_yaml(source, role, map.files);
  const bool is_picture = is_image(source);
  if (const auto file = is_picture ? yaml_of_image(source) : ""; !file.empty()) {
    map.files.pop_back();
    Source yaml(file);
    return read_mask_file(yaml, role, map);
  }
  if (role == RosRole::speed) {
    source.fail("`speed_mask` takes a mask's YAML file, which says what its greys mean");
  }
  if (!is_picture) source.fail("`keep_out` takes a ROS map's YAML file, or an image");
  return bare_keep_out_mask(source, map);
}

Reading read_mask_as_costs(Source& source, const Reading& map) {
  if (map.format != kRos.name) {
    source.fail("as `costs`, a ROS map is a speed mask, which can only lie on another ROS map");
  }
  if (read_ros_settings(source).mode == RosSettings::Mode::trinary) {
    source.fail(
        "as `costs` it is a speed mask, which needs 'mode: scale' or 'mode: raw' to keep its "
        "greys. For a mask of walls, use `keep_out`");
  }
  Reading reading;
  reading.set_size(source, map.layers.width, map.layers.height);
  std::vector<double> times;
  times.reserve(map.cells());
  for (const int percent : marks_on_map(mask_in_yaml(source, RosRole::costs, reading.files), map)) {
    times.push_back(percent == kOccupied ? kInfinity : 100.0 / (100 - percent));
  }
  reading.numbers = std::move(times);
  return reading;
}

std::optional<Reading> read_mask_image_as_costs(Source& source, const Reading& map) {
  if (const std::filesystem::path file = yaml_of_image(source); !file.empty()) {
    Source yaml(file);
    Reading reading = read_mask_as_costs(yaml, map);
    reading.files = {file.string()};
    return reading;
  }
  Reading size;
  const Image image = decode_image(source, size);
  if (image.white >= 255 &&
      image.find([&](const Pixel& pixel) { return pixel.grey() / image.white > 0.99; })) {
    source.fail(
        "as `costs`, its white would be dearest, but in a speed mask it is dark that is slow. Give "
        "the mask's YAML file, or price its greys with `legend`");
  }
  return std::nullopt;
}

}  // namespace wayfield::io
