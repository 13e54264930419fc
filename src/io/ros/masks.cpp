#include "io/ros/masks.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "io/formats.hpp"
#include "io/gis/footprints.hpp"
#include "io/images/image.hpp"
#include "io/ros/occupancy.hpp"
#include "io/ros/settings.hpp"
#include "io/side_file.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// The first and one past the last of `count` rows or columns that a span of pixels overlaps.
std::pair<int, int> pixels_under(double low, double high, double sliver, int count) {
  return {static_cast<int>(std::clamp<double>(std::floor(low + sliver), 0, count)),
          static_cast<int>(std::clamp<double>(std::ceil(high - sliver), 0, count))};
}

/// Unknown space has no effect, so a mask that has only that was painted in the wrong shade.
std::vector<std::uint8_t> marks_of_mask(const Source& source, std::vector<std::uint8_t> values) {
  const bool has_unknown = std::ranges::count(values, kUnknownSpace) > 0;
  std::ranges::replace(values, kUnknownSpace, std::uint8_t{0});
  if (has_unknown && std::ranges::max(values) == 0) {
    source.fail(
        "this mask has only free and unknown space, which change nothing. Paint its zones darker");
  }
  return values;
}

/// For each of the map's cells, the highest value of the mask's cells that overlap it. So a thin
/// line is never lost, and never spreads past the cells that it lies on.
std::vector<std::uint8_t> mask_on_map(Source& source, RosRole role, const Reading& map,
                                      std::vector<std::string>& files) {
  Reading mask;
  const std::vector<std::uint8_t> values =
      marks_of_mask(source, read_occupancy(source, role, mask));
  files.insert(files.end(), mask.files.begin(), mask.files.end());
  const ForeignLayer layer{.extent = {mask.layers.width, mask.layers.height, mask.frame}};
  const FootprintTracer tracer(layer, *map.frame);
  std::vector<std::uint8_t> highest;
  highest.reserve(map.cells());
  bool overlaps = false;
  for (int row = 0; row < map.layers.height; ++row) {
    for (const Footprint& cell : tracer.footprints_of({0, row, map.layers.width, 1})) {
      std::uint8_t& value = highest.emplace_back();
      const auto [low, high] = cell.bounds;
      const double sliver = kSliver * std::clamp(high.x - low.x, 0.0, 1.0);
      const auto [top, bottom] = pixels_under(low.y, high.y, sliver, mask.layers.height);
      for (int y = top; y < bottom; ++y) {
        const auto [left, right] = cell.span_between(y + sliver, y + 1 - sliver);
        const auto [first, end] = pixels_under(left, right, sliver, mask.layers.width);
        overlaps |= first < end;
        for (int x = first; x < end; ++x) {
          value = std::max(value, values[static_cast<std::size_t>(y) * mask.layers.width + x]);
        }
      }
    }
  }
  if (!overlaps) source.fail("this mask lies wholly off the map; check its origin");
  return highest;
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
std::vector<std::uint8_t> bare_keep_out_mask(Source& source, const Reading& map) {
  Reading mask;
  const Image image = decode_image(source, mask);
  if (mask.layers.width != map.layers.width || mask.layers.height != map.layers.height) {
    source.fail(concat("is ", mask.layers.width, " x ", mask.layers.height,
                       " pixels, but the map is ", map.layers.width, " x ", map.layers.height,
                       ". Give `keep_out` a YAML file, which says where the mask lies"));
  }
  const RosSettings usual{.occupied_thresh = 0.65, .free_thresh = 0.196};
  return marks_of_mask(source, occupancy_of_pixels(image, usual, RosRole::keep_out));
}

}  // namespace

void add_keep_out_mask(Source& source, Reading& map, std::vector<std::uint8_t>& occupancy) {
  map.files.push_back(source.path().empty() ? source.name() : source.path().string());
  std::vector<std::uint8_t> values;
  if (kRos.recognises(source, {})) {
    values = mask_on_map(source, RosRole::keep_out, map, map.files);
  } else if (!is_image(source)) {
    source.fail("`keep_out` takes a ROS map's YAML file, or an image");
  } else if (const std::filesystem::path file = yaml_of_image(source); !file.empty()) {
    map.files.pop_back();
    Source yaml(file);
    return add_keep_out_mask(yaml, map, occupancy);
  } else {
    values = bare_keep_out_mask(source, map);
  }
  for (std::size_t i = 0; i < values.size(); ++i) occupancy[i] = std::max(occupancy[i], values[i]);
}

Reading read_speed_mask(Source& source, const Reading& map) {
  if (map.format != kRos.name) {
    source.fail("as `costs`, a ROS map is a speed mask, which can only lie on another ROS map");
  }
  Reading reading;
  reading.set_size(source, map.layers.width, map.layers.height);
  std::vector<double> times;
  times.reserve(map.cells());
  for (const int percent : mask_on_map(source, RosRole::speed, map, reading.files)) {
    times.push_back(percent == kOccupied ? kInfinity : 100.0 / (100 - percent));
  }
  reading.numbers = std::move(times);
  return reading;
}

std::optional<Reading> read_speed_image(Source& source, const Reading& map) {
  if (const std::filesystem::path file = yaml_of_image(source); !file.empty()) {
    Source yaml(file);
    Reading reading = read_speed_mask(yaml, map);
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
