#include "io/ros/masks.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "io/formats.hpp"
#include "io/images/image.hpp"
#include "io/ros/occupancy.hpp"
#include "io/ros/settings.hpp"
#include "io/side_file.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// How one grid's cells lie on another's.
class CellOverlay {
 public:
  CellOverlay(const Frame& from, const Frame& onto)
      : frame_{.origin = onto.in_cells(from.origin),
               .column = Frame{{}, onto.column, onto.row}.in_cells(from.column),
               .row = Frame{{}, onto.column, onto.row}.in_cells(from.row)},
        reach_{(std::abs(frame_.column.x) + std::abs(frame_.row.x)) / 2,
               (std::abs(frame_.column.y) + std::abs(frame_.row.y)) / 2} {
    // Resolutions that passed through a 32-bit float leave slivers, which are no overlap.
    const double sliver = 1e-3 * std::min(1.0, 2 * reach_.x);
    reach_ = {reach_.x - sliver, reach_.y - sliver};
  }

  /// The first and last columns and rows that the box around a cell reaches into.
  [[nodiscard]] std::pair<Point, Point> box(Cell cell) const {
    const Point at = frame_.centre(cell);
    return {{std::floor(at.x - reach_.x), std::floor(at.y - reach_.y)},
            {std::floor(at.x + reach_.x), std::floor(at.y + reach_.y)}};
  }

  [[nodiscard]] bool reaches(Cell cell, Cell other) const {
    const auto [low, high] = box(cell);
    return low.x <= other.x && other.x <= high.x && low.y <= other.y && other.y <= high.y;
  }

 private:
  Frame frame_;
  Point reach_;
};

/// For each of the map's cells, the highest value of the mask's cells that overlap it. So a thin
/// line is never lost, and never spreads past the cells that it lies on.
std::vector<std::uint8_t> mask_on_map(Source& source, RosRole role, const Reading& map,
                                      std::vector<std::string>& files) {
  Reading mask;
  const std::vector<std::uint8_t> values = read_occupancy(source, role, mask);
  files.insert(files.end(), mask.files.begin(), mask.files.end());
  const CellOverlay forth(*mask.frame, *map.frame);
  const CellOverlay back(*map.frame, *mask.frame);
  const double width = map.layers.width;
  const double height = map.layers.height;
  std::vector<std::uint8_t> highest(map.cells());
  bool overlaps = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint8_t value = values[i] == kUnknownSpace ? 0 : values[i];
    if (value == 0 && overlaps) continue;
    const Cell pixel = mask.cell_at(i);
    const auto [low, high] = forth.box(pixel);
    if (!(low.x < width && low.y < height && high.x >= 0 && high.y >= 0)) continue;
    for (int y = static_cast<int>(std::max(low.y, 0.0)); y < height && y <= high.y; ++y) {
      for (int x = static_cast<int>(std::max(low.x, 0.0)); x < width && x <= high.x; ++x) {
        // Two squares overlap if the box around each reaches the other, however they are turned.
        if (!back.reaches({x, y}, pixel)) continue;
        overlaps = true;
        std::uint8_t& cell = highest[static_cast<std::size_t>(y) * map.layers.width + x];
        cell = std::max(cell, value);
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
  std::vector<std::uint8_t> values = dark_pixels(image);
  std::ranges::replace(values, std::uint8_t{1}, kOccupied);
  return values;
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
