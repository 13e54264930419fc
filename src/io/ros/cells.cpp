#include "io/ros/cells.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/ros/masks.hpp"
#include "io/ros/speed_zones.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

std::uint8_t percent_of(UnknownSpace unknown) {
  return unknown == UnknownSpace::open ? 0 : kOccupied;
}

}  // namespace

void RosLayer::fail(std::string_view problem) const { throw Error(concat(name, ": ", problem)); }

void check_lethal(int lethal) {
  if (lethal >= 1 && lethal <= kOccupied) return;
  throw Error(concat("`lethal` is ", lethal, ", but must be a percentage from 1 to 100. ",
                     "A cost map's 253 is 99, and its 254 is 100"));
}

std::string inscribed_warning(std::string_view name) {
  return concat(name, ": its walls include the cells where the robot would touch an obstacle, so ",
                "a `radius` or a `footprint` would count its body twice. Set `lethal` to 100 if ",
                "your rules give one, and to 99 if they do not");
}

Frame ros_frame(Pose origin, double resolution, double rows) {
  const double along = resolution * std::cos(origin.yaw);
  const double across = resolution * std::sin(origin.yaw);
  return {.origin = {origin.x - rows * across, origin.y + rows * along},
          .column = {along, across},
          .row = {across, -along},
          .unit = "m"};
}

Layers cells_of_occupancy(std::span<const std::uint8_t> percents, Rect area, std::int32_t width,
                          const OccupancyReading& how) {
  Layers cells{area.width, area.height, {percents.begin(), percents.end()}};
  // The layer of walls holds the percents until the classes have been taken from them.
  std::vector<std::uint8_t>& held = cells.walls;
  std::ranges::replace(held, kUnknownSpace, std::uint8_t{how.unknown});
  for (int y = 0; !how.keep_out.empty() && y < area.height; ++y) {
    const auto row = std::span(held).subspan(std::size_t(y) * area.width, area.width);
    const auto masked = std::span(how.keep_out).subspan(std::size_t(area.y + y) * width + area.x);
    std::ranges::transform(row, masked, row.begin(), std::ranges::max);
  }
  const auto is_partial = [](std::uint8_t percent) { return percent > 0 && percent < kOccupied; };
  if (std::ranges::any_of(held, is_partial)) {
    cells.classes.resize(held.size());
    std::ranges::transform(held, cells.classes.begin(),
                           [&](std::uint8_t percent) { return is_partial(percent) ? percent : 0; });
  }
  for (std::uint8_t& value : held) value = std::uint8_t{value >= kOccupied};
  return cells;
}

std::vector<std::uint8_t> coarsen(const Source& source, std::span<const std::uint8_t> percents,
                                  double side, UnknownSpace unknown, Reading& map) {
  constexpr double kRounding = 1e-6;  // In pixels.
  Layers& layers = map.layers;
  const double own = layers.cell_sizes[0].x;
  const double scale = side / own;
  if (scale < 1) {
    source.fail(concat("`resolution` can only make a ROS map's cells larger, and they are ", own,
                       " m already"));
  }
  const auto cells_over = [&](int pixels) { return int(std::ceil((pixels - kRounding) / scale)); };
  // One pixel past the edge stands for all those beyond it.
  const auto pixels_of = [&](int cell, int pixels) {
    return std::pair(int(cell * scale + kRounding),
                     int(std::min(std::ceil((cell + 1) * scale - kRounding), pixels + 1.0)));
  };
  const auto percent_at = [&](int x, int up) {
    const std::uint8_t percent =
        x < layers.width && up < layers.height
            ? percents[std::size_t(layers.height - 1 - up) * layers.width + x]
            : kUnknownSpace;
    return percent == kUnknownSpace ? percent_of(unknown) : percent;
  };
  const int width = cells_over(layers.width);
  const int height = cells_over(layers.height);
  std::vector<std::uint8_t> highest;
  for (int row = height - 1; row >= 0; --row) {
    const auto [bottom, top] = pixels_of(row, layers.height);
    for (int column = 0; column < width; ++column) {
      const auto [left, right] = pixels_of(column, layers.width);
      std::uint8_t& value = highest.emplace_back();
      for (int up = bottom; up < top; ++up) {
        for (int x = left; x < right; ++x) value = std::max(value, percent_at(x, up));
      }
    }
  }
  const Point origin = map.frame->at({0, 1.0 * layers.height});
  const double yaw = std::atan2(map.frame->column.y, map.frame->column.x);
  map.frame = ros_frame({origin.x, origin.y, yaw}, side, height);
  layers.width = width;
  layers.height = height;
  layers.cell_sizes = {{side, side}};
  return highest;
}

void finish_ros_map(std::span<const std::uint8_t> percents, const OccupancyOptions& options,
                    Reading& map) {
  OccupancyReading& how = map.occupancy.emplace();
  how.unknown = percent_of(options.unknown);
  how.lethal = static_cast<std::uint8_t>(options.lethal.value_or(kInscribed));
  for (const FilterMask& mask : options.keep_out) {
    std::vector<std::uint8_t> added = marks_on_map(read_mask(mask, RosRole::keep_out, map), map);
    std::ranges::transform(added, how.keep_out, added.begin(), std::ranges::max);
    how.keep_out = std::move(added);
  }
  Layers& layers = map.layers;
  Layers cells =
      cells_of_occupancy(percents, {0, 0, layers.width, layers.height}, layers.width, how);
  layers.walls = std::move(cells.walls);
  layers.classes = std::move(cells.classes);
  // Even a map with no classes prices them, since an update may bring some to its pathfinders.
  map.rules.class_costs.reserve(kOccupied);
  for (int percent = 0; percent < kOccupied; ++percent) {
    map.rules.class_costs.push_back((100 + 4 * percent) / 100.0);
  }
  add_speed_zones(options, map);
}

}  // namespace wayfield::io
