#include "kernels/walls/ray_stops.hpp"

#include "base/sort.hpp"

namespace wayfield::detail {

void RayStops::assign(std::span<const Cell> cells, const Axes& axes, MoveSet rays) {
  for_each_move(rays, [&](Move ray) {
    std::vector<Key>& keys = keys_[ray / 2];
    keys.clear();
    for (const Cell cell : cells) keys.push_back(key_of(axes.place_of(cell), ray));
    sort_by(keys);
  });
}

}  // namespace wayfield::detail
