// Occupancy grids and cost maps in memory, and their updates.

#include "io/ros/messages.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "grid/patch.hpp"
#include "io/formats.hpp"
#include "io/places/yaws.hpp"
#include "io/text/message.hpp"

namespace wayfield {
namespace io {
namespace {

bool is_costmap(const OccupancyData& data) {
  return std::holds_alternative<std::span<const std::uint8_t>>(data);
}

std::string name_of_kind(const OccupancyData& data) {
  return is_costmap(data) ? "the cost map" : "the occupancy grid";
}

constexpr int kInscribedCost = 253;
constexpr std::uint8_t kNoOccupancy = 254;

bool has_inscribed_cells(const OccupancyData& data) {
  const int inscribed = is_costmap(data) ? kInscribedCost : kInscribed;
  return std::visit([&](auto values) { return std::ranges::count(values, inscribed) > 0; }, data);
}

/// Nav2 publishes its cost map in both forms, and this scale makes them give the same cells.
constexpr int percent_of_cost(int cost) {
  if (cost >= kInscribedCost) return cost == kInscribedCost ? kInscribed : kOccupied;
  return cost == 0 ? 0 : 1 + 97 * (cost - 1) / 251;
}

std::array<std::uint8_t, 256> percent_of_each_byte(bool costmap, int lethal) {
  std::array<std::uint8_t, 256> table{};
  for (int byte = 0; byte < kUnknownSpace; ++byte) {
    const int percent = costmap ? percent_of_cost(byte) : byte;
    table[byte] = percent > kOccupied ? kNoOccupancy
                  : percent >= lethal ? kOccupied
                                      : static_cast<std::uint8_t>(percent);
  }
  table.back() = kUnknownSpace;  // It is -1 as a signed byte.
  return table;
}

/// The size has been checked. The result's rows run from the top down.
std::vector<std::uint8_t> percents_in(const OccupancyData& data, std::size_t width,
                                      std::size_t height, int lethal, const RosLayer& owner) {
  const auto bytes = std::visit([](auto values) { return std::as_bytes(values); }, data);
  if (bytes.size() != width * height) {
    owner.fail(concat("has ", count_of(bytes.size(), "value"), ", but its ", width, " x ", height,
                      " cells need ", width * height));
  }
  const auto table = percent_of_each_byte(is_costmap(data), lethal);
  std::vector<std::uint8_t> percents(bytes.size());
  for (std::size_t y = 0; y < height; ++y) {
    const auto from = bytes.subspan(y * width, width);
    const auto to = std::span(percents).subspan((height - 1 - y) * width, width);
    std::ranges::transform(from, to.begin(),
                           [&](std::byte byte) { return table[std::size_t(byte)]; });
    const std::size_t x = std::ranges::find(to, kNoOccupancy) - to.begin();
    if (x == width) continue;
    owner.fail(concat("has ", int{std::int8_t(from[x])}, " in column ", x, " of row ", y,
                      ", but occupancy is from 0 to 100, or -1. A cost map's values, from 0 to ",
                      "255, must be unsigned bytes"));
  }
  return percents;
}

/// As a message gives them.
std::string size_and_origin(const Extent& extent) {
  const Frame& frame = *extent.frame;
  const Point origin = frame.at({0, 1.0 * extent.height});
  const auto text = [](double number) { return rounded_text(std::round(number * 1e9) / 1e9, 9); };
  return concat(extent.width, " x ", extent.height, " cells of ",
                text(std::hypot(frame.column.x, frame.column.y)), " m at ", text(origin.x), ",",
                text(origin.y), " with a yaw of ",
                text(std::atan2(frame.column.y, frame.column.x)));
}

const OccupancyReading& reading_for_update(OccupancyMap map) {
  const std::size_t cells = std::size_t(map.grid.width()) * std::size_t(map.grid.height());
  if (!map.reading || !map.frame ||
      (!map.reading->keep_out.empty() && map.reading->keep_out.size() != cells)) {
    throw Error(
        "this map takes no updates. Make it with from_occupancy, or load a ROS map without "
        "`costs`, `speeds`, `friction`, `barriers` or `burn`, which an update would write over, "
        "and without `resolution`. "
        "`keep_out`, `top_speed` and `speed_mask` outlast updates");
  }
  return *map.reading;
}

std::size_t write_percents(OccupancyMap map, Rect area, std::span<const std::uint8_t> percents) {
  return detail::apply_patch(map.grid, {area.x, area.y},
                             cells_of_occupancy(percents, area, map.grid.width(), *map.reading));
}

}  // namespace

double as_written(double number) {
  if (!(std::abs(number) <= std::numeric_limits<float>::max())) return number;
  const auto narrow = static_cast<float>(number);
  if (narrow != number) return number;
  std::array<char, 32> text{};
  char* const end = std::to_chars(text.data(), text.data() + text.size(), narrow).ptr;
  return parse_number({text.data(), end}).value_or(number);
}

RosLayer layer_in_memory(const Occupancy& occupancy, std::string name, std::uint8_t lethal) {
  const auto& [data, width, height, resolution, origin] = occupancy;
  RosLayer layer{std::move(name)};
  Reading size;
  size.set_size(Source("", layer.name), static_cast<double>(width), static_cast<double>(height));
  if (!(resolution >= 1e-9 && resolution <= 1e9)) {
    layer.fail(concat("its resolution must be from 1e-9 to 1e9 metres, not ", resolution));
  }
  if (!std::isfinite(origin.x + origin.y + origin.yaw)) {
    layer.fail(concat("its origin must be finite, not ", origin.x, ",", origin.y, ",", origin.yaw));
  }
  if (std::abs(origin.yaw) > kFullTurn) {
    layer.fail(concat("its origin's yaw ", origin.yaw, " is more than a full turn, so it looks ",
                      "like degrees. Write it in radians"));
  }
  layer.extent = {size.layers.width, size.layers.height,
                  ros_frame(origin, as_written(resolution), size.layers.height)};
  layer.percents = percents_in(data, width, height, lethal, layer);
  return layer;
}

}  // namespace io

double yaw_of_quaternion(double x, double y, double z, double w) {
  constexpr double kMostTilt = 0.01;  // About a degree.
  if (std::hypot(x, y) > kMostTilt * std::hypot(z, w)) {
    throw Error(io::concat("the origin's orientation ", x, ",", y, ",", z, ",", w,
                           " tilts the map. ",
                           "It may only turn about the z axis; a quaternion's order is x,y,z,w"));
  }
  if (std::isnan(z + w) || z == 0) return 0;
  return std::atan2(2 * w * z, w * w - z * z);
}

Map from_occupancy(const Occupancy& occupancy, const OccupancyOptions& options) {
  const int lethal = options.lethal.value_or(io::kInscribed);
  io::check_lethal(lethal);
  const std::string name = io::name_of_kind(occupancy.data);
  return io::within_memory(name, [&] {
    const io::RosLayer layer =
        io::layer_in_memory(occupancy, name, static_cast<std::uint8_t>(lethal));
    const double side = io::as_written(occupancy.resolution);
    io::Reading reading;
    reading.layers.width = layer.extent.width;
    reading.layers.height = layer.extent.height;
    reading.layers.cell_sizes = {{side, side}};
    reading.format = io::kRos.name;
    reading.frame = layer.extent.frame;
    io::finish_ros_map(layer.percents, options, reading);
    reading.occupancy->from_costmap = io::is_costmap(occupancy.data);
    if (!options.lethal && io::has_inscribed_cells(occupancy.data)) {
      reading.warnings.push_back(io::inscribed_warning(name));
    }
    return io::to_map(std::move(reading), name);
  });
}

std::size_t update_occupancy(OccupancyMap map, const OccupancyWindow& window) {
  const OccupancyReading& how = io::reading_for_update(map);
  const auto& [data, width, height, x, y] = window;
  const io::RosLayer update{"the update"};
  const Grid& grid = map.grid;
  if (std::min({x, y, width, height}) < 0 || width > grid.width() - x ||
      height > grid.height() - y) {
    update.fail(io::concat("its ", width, " x ", height, " cells at ", x, ",", y,
                           " do not lie within the map's ", grid.width(), " x ", grid.height(),
                           ". If the map has grown, make a new one with from_occupancy"));
  }
  const Rect area{std::int32_t(x), std::int32_t(grid.height() - y - height), std::int32_t(width),
                  std::int32_t(height)};
  return io::write_percents(map, area, io::percents_in(data, width, height, how.lethal, update));
}

std::size_t update_occupancy(OccupancyMap map, const Occupancy& occupancy) {
  const OccupancyReading& how = io::reading_for_update(map);
  const io::RosLayer layer =
      io::layer_in_memory(occupancy, io::name_of_kind(occupancy.data), how.lethal);
  const Extent own{map.grid.width(), map.grid.height(), map.frame};
  if (!same_cells(layer.extent, own)) {
    layer.fail(io::concat("has ", io::size_and_origin(layer.extent), ", but the map has ",
                          io::size_and_origin(own), ". Edits cannot move a map, so make a new ",
                          "one with from_occupancy, and new pathfinders for it"));
  }
  return io::write_percents(map, {0, 0, own.width, own.height}, layer.percents);
}

}  // namespace wayfield
