#include "terminal/sketch.hpp"

#include <algorithm>
#include <cmath>

namespace wayfield::cli {
namespace {

Shading shading_of(const Grid& grid, const Overlay& overlay) {
  if (overlay.field != nullptr) return Shading::field;
  if (grid.has_heights()) return Shading::heights;
  return grid.has_costs() || grid.has_classes() ? Shading::costs : Shading::none;
}

Dot sample(const Map& map, const Overlay& overlay, Shading shading, Cell corner, Cell block) {
  constexpr int kSamplesASide = 12;  // So that a vast map takes no longer than a large one.
  const int right = std::min(corner.x + block.x, map.grid.width());
  const int bottom = std::min(corner.y + block.y, map.grid.height());
  double cells = 0;
  double walls = 0;
  double valued = 0;
  double sum = 0;
  for (int y = corner.y; y < bottom; y += 1 + block.y / kSamplesASide) {
    for (int x = corner.x; x < right; x += 1 + block.x / kSamplesASide) {
      ++cells;
      double value = map.grid.cost_at({x, y}, map.rules);
      if (value == kInfinity) {
        ++walls;
        continue;
      }
      if (shading == Shading::heights) value = map.grid.height_at({x, y});
      if (shading == Shading::field) value = overlay.field->cost({x, y});
      if (value == kInfinity) continue;
      ++valued;
      sum += value;
    }
  }
  return {.walls = walls / cells, .value = valued > 0 ? sum / valued : std::nan("")};
}

void set_shades(Sketch& sketch) {
  // Costs span orders of magnitude.
  const auto scaled = [&](double n) {
    return sketch.shading == Shading::costs ? std::log1p(n) : n;
  };
  double low = kInfinity;
  double high = -kInfinity;
  for (const Dot& dot : sketch.dots) {
    low = std::fmin(low, scaled(dot.value));
    high = std::fmax(high, scaled(dot.value));
  }
  for (Dot& dot : sketch.dots) {
    dot.shade = std::fmax(0, (scaled(dot.value) - low) / (high - low));  // NaN becomes 0.
  }
}

}  // namespace

Sketch sketch_of(const Map& map, const Overlay& overlay, Cell block) {
  Sketch sketch{.width = (map.grid.width() + block.x - 1) / block.x,
                .height = (map.grid.height() + block.y - 1) / block.y,
                .shading = shading_of(map.grid, overlay)};
  for (int y = 0; y < sketch.height; ++y) {
    for (int x = 0; x < sketch.width; ++x) {
      sketch.dots.push_back(
          sample(map, overlay, sketch.shading, {x * block.x, y * block.y}, block));
    }
  }
  set_shades(sketch);

  const auto dot_of = [&](Cell cell) -> Dot& {
    return sketch.dots[cell.y / block.y * sketch.width + cell.x / block.x];
  };
  std::span<const Cell> path;
  if (overlay.route != nullptr) path = overlay.route->path;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Cell next = path[std::min(i + 1, path.size() - 1)];
    dot_of(path[i]).mark = Mark::path;
    dot_of(path[i]).heading = {next.x - path[i].x, next.y - path[i].y};
  }
  for (const Cell cell : path.empty() ? overlay.starts : path.first(1)) {
    dot_of(cell).mark = Mark::start;
  }
  for (const Cell cell :
       path.empty() || overlay.route->status == Status::closest ? overlay.goals : path.last(1)) {
    dot_of(cell).mark = Mark::goal;
  }
  return sketch;
}

}  // namespace wayfield::cli
