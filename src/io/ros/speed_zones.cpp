#include "io/ros/speed_zones.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "io/ros/masks.hpp"
#include "io/ros/messages.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "io/text/values.hpp"

namespace wayfield {
namespace io {
namespace {

/// A mask's values in the order of their slowness, since a cell takes the highest over it.
struct ZoneRanks {
  /// A value that is not free, but for which Nav2 sets no limit. Free space has the rank 0.
  static constexpr std::uint8_t kVoid = 1;

  ZoneRanks(SpeedFilter filter, double top_speed) {
    const double base = as_written(filter.base);
    const double multiplier = as_written(filter.multiplier);
    const bool in_percent = filter.type == SpeedLimit::percent;
    const double rounding = 1e-9 * std::abs(base);
    paces.fill(1 / top_speed);
    of_value.fill(kVoid);
    of_value[0] = 0;
    for (int value = 1; value <= kOccupied; ++value) {
      const double limit = base + multiplier * value;
      if (limit <= rounding || (in_percent && limit > 100 + rounding)) continue;
      const int rank = kVoid + (multiplier < 0 ? value : kOccupied + 1 - value);
      of_value[value] = static_cast<std::uint8_t>(rank);
      paces[rank] = 1 / std::min(top_speed, in_percent ? top_speed * (limit / 100) : limit);
    }
  }

  std::array<std::uint8_t, 256> of_value{};
  std::array<double, kVoid + kOccupied + 1> paces{};
};

void check_speed_options(const OccupancyOptions& options) {
  const std::optional<double>& top_speed = options.top_speed;
  if (top_speed && !(*top_speed > 0 && *top_speed < kInfinity)) {
    throw Error(concat("`top_speed` is ", *top_speed, ", but must be above 0, in m/s"));
  }
  const std::optional<SpeedFilter>& filter = options.speed_filter;
  if (filter && !std::isfinite(filter->base + filter->multiplier)) {
    throw Error("the base and the multiplier of `speed_filter` must be finite");
  }
  if (filter && !options.speed_mask) throw Error("`speed_filter` needs a `speed_mask`");
  if (options.speed_mask && !top_speed) {
    throw Error("`speed_mask` needs the robot's `top_speed`, in m/s");
  }
  // Nav2's defaults and its tutorial read the same grey in opposite ways, so neither is assumed.
  if (options.speed_mask && !filter) {
    throw Error(
        "`speed_mask` needs `speed_filter`, with the type, base and multiplier of Nav2's filter "
        "info server. Where darker is slower, as in Nav2's tutorial, that is percent,100,-1");
  }
}

std::vector<double> paces_under(RosLayer mask, const ZoneRanks& ranks, Reading& map) {
  for (std::uint8_t& value : mask.percents) value = ranks.of_value[value];
  if (std::ranges::max(mask.percents) == ZoneRanks::kVoid) {
    mask.fail(
        "this mask sets no limit, since its zones are unknown, or their limits are 0 or out of "
        "range. Check `speed_filter`; a file needs 'mode: scale' or 'mode: raw' to keep its greys");
  }
  const std::string name = mask.name;
  const std::vector<std::uint8_t> highest = marks_on_map(std::move(mask), map);
  std::vector<double> paces(highest.size());
  std::size_t void_cells = 0;
  for (std::size_t i = 0; i < highest.size(); ++i) {
    paces[i] = ranks.paces[highest[i]];
    void_cells += std::size_t{highest[i] == ZoneRanks::kVoid && map.layers.walls[i] == 0};
  }
  if (void_cells == 0 && std::ranges::max(paces) == ranks.paces[0]) {
    map.warnings.push_back(concat(
        name, ": no zone of it on this map is slower than `top_speed`, so it limits nothing. ",
        "Check `speed_filter`, and the mask's origin and mode"));
  }
  if (void_cells != 0) {
    map.warnings.push_back(
        concat(name, ": on ", count_of(void_cells, "open cell"), " it is unknown, or its limit is ",
               "0 or out of range. Nav2 sets no limit for those, so they are driven at ",
               "`top_speed`. To bar a zone, use `keep_out`"));
  }
  return paces;
}

}  // namespace

void add_speed_zones(const OccupancyOptions& options, Reading& map) {
  check_speed_options(options);
  if (!options.top_speed) return;
  std::vector paces{1 / *options.top_speed};
  if (options.speed_mask && options.speed_filter) {
    paces = paces_under(read_mask(*options.speed_mask, RosRole::speed, map),
                        {*options.speed_filter, *options.top_speed}, map);
  }
  apply_paces(map.layers, paces);
}

}  // namespace io

SpeedFilter parse_speed_filter(std::string_view text) {
  const std::size_t comma = std::min(text.find(','), text.size());
  const std::string type = io::lower_case(io::trim(text.substr(0, comma)));
  const bool in_percent = type == "percent" || type == "%" || type == "1";
  const auto numbers = io::as_pair(text.substr(std::min(comma + 1, text.size())));
  if (!numbers || !(in_percent || type == "m/s" || type == "2")) {
    throw Error(io::concat("`speed_filter` is ", io::quote(text), ", but must be a type, a base ",
                           "and a multiplier, as in percent,100,-1. The type is percent or 1, or ",
                           "else m/s or 2"));
  }
  return {in_percent ? SpeedLimit::percent : SpeedLimit::absolute, numbers->x, numbers->y};
}

}  // namespace wayfield
