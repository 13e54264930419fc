// Burns a window with the ground round it, so that its bridges are those of the whole file.

#include <algorithm>
#include <cmath>

#include "io/vectors/bridges.hpp"
#include "io/vectors/burn.hpp"
#include "io/vectors/burnt_walls.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {
namespace {

/// Where a map's cells are among those of a wider one, if they are.
std::optional<Rect> area_among(const Reading& map, const Reading& wider) {
  const auto among = [&](int x, int y) {
    return wider.frame->in_cells(map.frame->at({1.0 * x, 1.0 * y}));
  };
  const Point corner = among(0, 0);
  const Point whole{std::round(corner.x), std::round(corner.y)};
  const Point end{whole.x + map.layers.width, whole.y + map.layers.height};
  constexpr double kRounding = 1e-4;
  if (distance_between(corner, whole) > kRounding ||
      distance_between(among(map.layers.width, map.layers.height), end) > kRounding ||
      whole.x < 0 || whole.y < 0 || end.x > wider.layers.width || end.y > wider.layers.height) {
    return std::nullopt;
  }
  return Rect(int(whole.x), int(whole.y), map.layers.width, map.layers.height);
}

void copy_area(const Layers& wider, Rect area, Layers& layers) {
  const auto part_of = [&]<class Layer>(const Layer& all) {
    Layer part{};
    if constexpr (!std::is_same_v<Layer, std::monostate>) {
      if (all.empty()) return part;
      part.reserve(std::size_t(area.width) * std::size_t(area.height));
      for (int y = area.y; y < area.y + area.height; ++y) {
        const auto first = all.begin() + std::ptrdiff_t{y} * wider.width + area.x;
        part.insert(part.end(), first, first + area.width);
      }
    }
    return part;
  };
  layers.walls = part_of(wider.walls);
  layers.classes = part_of(wider.classes);
  layers.driven = part_of(wider.driven);
  for (const auto layer : {&Layers::costs, &Layers::heights, &Layers::friction}) {
    std::visit([&](const auto& all) { layers.*layer = part_of(all); }, wider.*layer);
  }
  const Cell corner{area.x, area.y};
  for (const Fence& fence : wider.fences) {
    if (!area.contains(fence.from) || !area.contains(fence.to)) continue;
    layers.fences.push_back({fence.from - corner, fence.to - corner});
  }
}

}  // namespace

std::optional<Reading> with_margin(const Reading& map, const LoadOptions& options,
                                   const std::function<Reading(const LoadOptions&)>& read) try {
  const Layers& layers = map.layers;
  if (options.burn.empty() || !map.cut_edges.any() || !map.frame ||
      std::holds_alternative<std::monostate>(layers.heights)) {
    return std::nullopt;
  }
  const CellSize size = options.cell_size.value_or(
      layers.cell_sizes.empty() ? CellSize{} : layers.cell_sizes[layers.cell_sizes.size() / 2]);
  // Two approaches and a crossing as long as one, and some cells where those are large.
  const double margin = std::ceil(3 * kLongestApproach / std::min(size.x, size.y)) + 8;
  Bounds bounds;
  for (const double x : {-margin, layers.width + margin}) {
    for (const double y : {-margin, layers.height + margin}) bounds.add(map.frame->at({x, y}));
  }
  LoadOptions of_wider = options;
  of_wider.window = {bounds.low, bounds.high};
  of_wider.coords = Coords::map;
  Reading wider = read(of_wider);
  if (options.cell_size) wider.layers.cell_sizes = {*options.cell_size};
  return area_among(map, wider) ? std::optional(std::move(wider)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;  // A fault outside the window must not refuse it. Its bridges get a warning.
}

void add_features(const LoadOptions& options, std::optional<Reading> wider, Reading& map) {
  Reading& all = wider ? *wider : map;
  const Rect kept =
      wider ? *area_among(map, *wider) : Rect(0, 0, map.layers.width, map.layers.height);
  const CellLayout layout(all.layers.width, all.layers.height, all.frame, all.layers.hex);
  auto [warnings, files, walls] =
      burn_window(all.layers, options, layout, map.rules.z_scale, {kept, all.cut_edges});
  map.warnings.insert(map.warnings.end(), warnings.begin(), warnings.end());
  map.files.insert(map.files.end(), files.begin(), files.end());
  map.burnt_walls = std::move(walls);
  if (!wider) return;
  move_origin({kept.x, kept.y}, map.burnt_walls);
  copy_area(wider->layers, kept, map.layers);
  map.rules.class_costs = wider->rules.class_costs;
}

}  // namespace wayfield::io
