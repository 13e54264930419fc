// A ROS map: a YAML file that names an image, and says where it lies and what its shades mean.

#include <algorithm>
#include <array>

#include "grid/shape.hpp"
#include "io/formats.hpp"
#include "io/images/image.hpp"
#include "io/ros/occupancy.hpp"
#include "io/text/keys.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

bool recognises(Source& source, const LoadOptions& /*options*/) {
  constexpr std::array kKeys = {"image",  "resolution",  "origin",
                                "negate", "free_thresh", "occupied_thresh"};
  const std::string_view start = source.text().substr(0, 1 << 14);
  const auto found = std::ranges::count_if(kKeys, [&](auto key) { return has_key(start, key); });
  // The title of a table may well give a resolution and an origin.
  return found >= (source.extension() == ".yaml" || source.extension() == ".yml" ? 1 : 3);
}

#ifdef WAYFIELD_HAS_YAML

/// A bare image has no place of its own, so it must match the map.
void add_image_mask(Source& source, Reading& map) {
  Reading mask;
  const Image image = decode_image(source, mask);
  if (mask.layers.width != map.layers.width || mask.layers.height != map.layers.height) {
    source.fail(concat("is ", mask.layers.width, " x ", mask.layers.height,
                       " pixels, but the map is ", map.layers.width, " x ", map.layers.height,
                       ". Give `keep_out` a YAML file, which says where the mask lies"));
  }
  std::ranges::transform(dark_pixels(image), map.layers.walls, map.layers.walls.begin(),
                         std::bit_or<std::uint8_t>());
}

/// Each cell asks the mask what lies at its centre, so the two may differ in place and scale.
void add_placed_mask(Source& source, Reading& map) {
  Reading mask;
  const std::vector<std::uint8_t> occupancy = read_occupancy(source, mask);
  map.files.insert(map.files.end(), mask.files.begin(), mask.files.end());
  const detail::Shape shape{mask.layers.width, mask.layers.height};
  bool overlaps = false;
  std::uint8_t* wall = map.layers.walls.data();
  for (int y = 0; y < map.layers.height; ++y) {
    for (int x = 0; x < map.layers.width; ++x, ++wall) {
      const Cell at = mask.frame->cell_at(map.frame->centre({x, y}));
      if (!shape.contains(at)) continue;
      overlaps = true;
      if (occupancy[shape.id(at)] == kOccupied) *wall = 1;
    }
  }
  if (!overlaps) source.fail("this `keep_out` mask lies wholly off the map; check its origin");
}

void add_mask(Source& source, Reading& map) {
  if (recognises(source, {})) return add_placed_mask(source, map);
  if (is_image(source)) return add_image_mask(source, map);
  source.fail("`keep_out` takes a ROS map's YAML file, a PNG or a PGM");
}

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

Reading read(Source& source, const LoadOptions& options) {
  refuse_meanings(source, options, "a ROS map's thresholds say what its pixels mean");
  Reading reading;
  const std::vector<std::uint8_t> occupancy = read_occupancy(source, reading);
  const std::uint8_t also_wall = options.unknown == UnknownSpace::open ? kOccupied : kUnknownSpace;
  // The one warning is that unknown space was read as free, and both are then open.
  if (options.unknown == UnknownSpace::open) reading.warnings.clear();
  reading.layers.walls.resize(occupancy.size());
  std::ranges::transform(occupancy, reading.layers.walls.begin(), [&](std::uint8_t percent) {
    return percent == kOccupied || percent == also_wall;
  });
  add_classes(occupancy, reading);
  for (const std::filesystem::path& file : options.keep_out) {
    Source mask(file);
    reading.files.push_back(file.string());
    within_memory(mask.name(), [&] { add_mask(mask, reading); });
  }
  return reading;
}

#else

constexpr std::nullptr_t read = nullptr;

#endif

}  // namespace

const Format kRos{"ros", recognises, read, "libyaml-cpp-dev"};

}  // namespace wayfield::io
