#include "io/ros/masks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/formats.hpp"
#include "io/gis/footprints.hpp"
#include "io/ros/mask_files.hpp"
#include "io/ros/messages.hpp"

namespace wayfield::io {
namespace {

/// The first and one past the last of `count` rows or columns that a span of pixels overlaps.
std::pair<int, int> pixels_under(double low, double high, double sliver, int count) {
  return {static_cast<int>(std::clamp<double>(std::floor(low + sliver), 0, count)),
          static_cast<int>(std::clamp<double>(std::ceil(high - sliver), 0, count))};
}

}  // namespace

RosLayer read_mask(const FilterMask& mask, RosRole role, [[maybe_unused]] Reading& map) {
  if (const auto* occupancy = std::get_if<Occupancy>(&mask)) {
    return role == RosRole::speed ? layer_in_memory(*occupancy, "`speed_mask`", kOccupied)
                                  : layer_in_memory(*occupancy, "`keep_out`", kInscribed);
  }
  Source source(std::get<std::filesystem::path>(mask));
#ifdef WAYFIELD_HAS_YAML
  return within_memory(source.name(), [&] { return read_mask_file(source, role, map); });
#else
  fail_for_want_of(source, kRos.package, "the files of masks");
#endif
}

std::vector<std::uint8_t> marks_on_map(RosLayer mask, const Reading& map) {
  std::vector<std::uint8_t>& values = mask.percents;
  // Unknown space has no effect, so a mask that has only that was painted in the wrong shade.
  const bool has_unknown = std::ranges::count(values, kUnknownSpace) > 0;
  std::ranges::replace(values, kUnknownSpace, std::uint8_t{0});
  if (has_unknown && std::ranges::max(values) == 0) {
    mask.fail(
        "this mask has only free and unknown space, which change nothing. Paint its zones darker");
  }
  if (same_cells(mask.extent, {map.layers.width, map.layers.height, map.frame})) {
    return std::move(values);
  }
  const ForeignLayer layer{.extent = mask.extent};
  const FootprintTracer tracer(layer, *map.frame);
  std::vector<std::uint8_t> highest;
  highest.reserve(map.cells());
  bool overlaps = false;
  for (int row = 0; row < map.layers.height; ++row) {
    for (const Footprint& cell : tracer.footprints_of({0, row, map.layers.width, 1})) {
      std::uint8_t& value = highest.emplace_back();
      const auto [low, high] = cell.bounds;
      const double sliver = kSliver * std::clamp(high.x - low.x, 0.0, 1.0);
      const auto [top, bottom] = pixels_under(low.y, high.y, sliver, mask.extent.height);
      for (int y = top; y < bottom; ++y) {
        const auto [left, right] = cell.span_between(y + sliver, y + 1 - sliver);
        const auto [first, end] = pixels_under(left, right, sliver, mask.extent.width);
        overlaps |= first < end;
        for (int x = first; x < end; ++x) {
          value = std::max(value, values[static_cast<std::size_t>(y) * mask.extent.width + x]);
        }
      }
    }
  }
  if (!overlaps) mask.fail("this mask lies wholly off the map; check its origin");
  return highest;
}

}  // namespace wayfield::io
