#include "draw/facet.hpp"

#include <algorithm>
#include <utility>

#include "draw/steps.hpp"
#include "io/answers/floors.hpp"
#include "io/text/message.hpp"

namespace wayfield::draw {
namespace {

/// A cell's class is folded into its cost.
Layers layers_of_floor(MapView map, int z) {
  const Grid& grid = map.grid;
  Layers layers{.width = grid.width(),
                .height = grid.height(),
                .cell_sizes = {grid.cell_size()},
                .hex = grid.hex(),
                .wrap = grid.wrap()};
  const auto layer_of = [&](const auto& value_of) {
    std::vector<decltype(value_of(Cell{}))> values;
    values.reserve(static_cast<std::size_t>(layers.width) * layers.height);
    for (int y = z * layers.height; y < (z + 1) * layers.height; ++y) {
      for (int x = 0; x < layers.width; ++x) values.push_back(value_of(Cell{x, y}));
    }
    return values;
  };
  layers.walls =
      layer_of([&](Cell cell) { return std::uint8_t{grid.cost_at(cell, map.rules) == kInfinity}; });
  if (grid.has_costs() || grid.has_classes()) {
    layers.costs =
        layer_of([&](Cell cell) { return std::min(grid.cost_at(cell, map.rules), kMaxAmount); });
  }
  if (grid.has_heights()) layers.heights = layer_of([&](Cell at) { return grid.height_at(at); });
  if (grid.has_one_way_cells())
    layers.one_way = layer_of([&](Cell cell) { return grid.one_way_at(cell); });
  return layers;
}

/// Gives a facet each fence or link that it shows both ends of.
template <class Passage>
void add_passages(Facet& facet, const Grid& volume, std::span<const Passage> passages,
                  const auto& add) {
  for (Passage passage : passages) {
    const std::optional<Cell> from = facet.find(volume.voxel(passage.from));
    const std::optional<Cell> to = facet.find(volume.voxel(passage.to));
    if (!from || !to) continue;
    passage.from = *from;
    passage.to = *to;
    add(passage);
  }
}

std::vector<Facet> floors_of(MapView map) {
  const std::vector<Fence> fences = map.grid.fences();
  std::vector<Facet> floors;
  floors.reserve(map.grid.depth());
  for (int z = 0; z < map.grid.depth(); ++z) {
    floors.push_back({io::concat("floor ", z), Grid(layers_of_floor(map, z)), map.rules, z});
    Facet& floor = floors.back();
    floor.rules.class_costs.clear();
    add_passages<Fence>(floor, map.grid, fences,
                        [&](const Fence& fence) { floor.grid.add_fence(fence); });
  }
  return floors;
}

}  // namespace

std::vector<Facet> facets_of(MapView map) {
  constexpr int kMostFloors = 100;  // More would be too small to read.
  if (!map.grid.is_volume()) return {};
  const int depth = map.grid.depth();
  const bool by_floors = depth == 1 || (depth <= kMostFloors && !io::steps_between_floors(map));
  std::vector<Facet> facets = by_floors ? floors_of(map) : projections_of(map);
  std::vector<Link> links(map.grid.links().begin(), map.grid.links().end());
  std::erase_if(links, [&](const Link& link) { return !is_usable(map, link); });
  for (Facet& facet : facets) {
    add_passages<Link>(facet, map.grid, links,
                       [&](const Link& link) { facet.grid.add_link(link); });
  }
  return facets;
}

}  // namespace wayfield::draw
