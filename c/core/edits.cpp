// Reading and editing a grid's cells, fences and links.

#include <algorithm>

#include "base/access.hpp"
#include "core/grid_layers.hpp"
#include "core/objects.hpp"
#include "grid/grid_data.hpp"

namespace wayfield::c {
namespace {

constexpr std::array<GridLayer, 7> kGridLayers{{
    {"walls", nullptr, [](const Map& map, Cell cell) { return map.grid.blocked(cell) ? 1.0 : 0.0; },
     [](Grid& grid, Rect area, double value) {
       grid.set_blocked(area, a_number(value, "walls") != 0);
     }},
    {"costs", &Grid::has_costs, [](const Map& map, Cell cell) { return map.grid.cost_at(cell); },
     [](Grid& grid, Rect area, double value) { grid.set_cost(area, value); }},
    {"heights", &Grid::has_heights,
     [](const Map& map, Cell cell) { return map.grid.height_at(cell); },
     [](Grid& grid, Rect area, double value) { grid.set_height(area, value); }},
    {"classes", &Grid::has_classes,
     [](const Map& map, Cell cell) { return double(map.grid.class_at(cell)); },
     [](Grid& grid, Rect area, double value) {
       grid.set_class(area, std::uint16_t(whole(value, "classes", 0, UINT16_MAX)));
     }},
    {"friction", &Grid::has_friction,
     [](const Map& map, Cell cell) { return map.grid.friction_at(cell); },
     [](Grid& grid, Rect area, double value) { grid.set_friction(area, value); }},
    {"one_way", &Grid::has_one_way_cells,
     [](const Map& map, Cell cell) { return double(map.grid.one_way_at(cell)); },
     [](Grid& grid, Rect area, double value) {
       grid.set_one_way(area, OneWay(whole(value, "one_way", 0, kNames<OneWay>.size() - 1)));
     }},
    {"charges", nullptr,
     [](const Map& map, Cell cell) { return map.grid.cost_at(cell, map.rules); }, nullptr},
}};

const GridLayer& layer_named(const char* name) {
  static constexpr auto kLayerNames = [] {
    std::array<std::string_view, kGridLayers.size()> names;
    std::ranges::transform(kGridLayers, names.begin(), &GridLayer::name);
    return names;
  }();
  return kGridLayers[choose(text_of(name, "layer"), "layer", kLayerNames)];
}

const GridLayer& layer_to_edit(const char* name) {
  const GridLayer& layer = layer_named(name);
  if (layer.fill == nullptr) refuse(name, "cannot be edited. Edit `costs`, `classes` or `walls`");
  return layer;
}

Fence fence_on(const Grid& grid, const wayfield_cell* from, const wayfield_cell* to, int one_way) {
  return {cell_on(grid, from, "from"), cell_on(grid, to, "to"), one_way != 0};
}

Link link_on(const Grid& grid, const wayfield_cell* from, const wayfield_cell* to, double cost,
             int one_way) {
  return {cell_on(grid, from, "from"), cell_on(grid, to, "to"), cost, one_way != 0};
}

std::size_t link_number(int link) { return std::size_t(whole(link, "link", 0, INT32_MAX)); }

}  // namespace

std::span<const GridLayer> grid_layers() { return kGridLayers; }

}  // namespace wayfield::c

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_grid_get(const wayfield_grid* grid, const char* layer,
                                const wayfield_cell* cell, double* value) {
  return with(grid)([&](const GridObject& own) {
    give(value, layer_named(layer).get(own.map, cell_on(own.map.grid, cell, "cell")));
  });
}

wayfield_code wayfield_grid_set(wayfield_grid* grid, const char* layer, const wayfield_cell* cell,
                                double value) {
  return with(grid)([&](GridObject& own) {
    const auto [x, y] = cell_on(own.map.grid, cell, "cell");
    layer_to_edit(layer).fill(own.map.grid, {x, y, 1, 1}, value);
  });
}

wayfield_code wayfield_grid_fill(wayfield_grid* grid, const char* layer, const wayfield_box* box,
                                 double value) {
  return with(grid)([&](GridObject& own) {
    const GridLayer& edited = layer_to_edit(layer);
    const auto [x, y, z, width, height, depth] = required(box, "box");
    if (width < 0 || height < 0) refuse("box", "has a width or a height below 0");
    // A depth that was left at 0 would otherwise edit nothing, without a word.
    if (depth < 1) refuse("box", "has a depth below 1. On a flat map its depth is 1");
    detail::Access::inside(own.map.grid)
        ->for_each_slice({x, y, z, width, height, depth},
                         [&](Rect area) { edited.fill(own.map.grid, area, value); });
  });
}

wayfield_code wayfield_grid_add_fence(wayfield_grid* grid, const wayfield_cell* from,
                                      const wayfield_cell* to, int32_t one_way) {
  return with(grid)(
      [&](GridObject& own) { own.map.grid.add_fence(fence_on(own.map.grid, from, to, one_way)); });
}

wayfield_code wayfield_grid_remove_fence(wayfield_grid* grid, const wayfield_cell* from,
                                         const wayfield_cell* to, int32_t one_way) {
  return with(grid)([&](GridObject& own) {
    own.map.grid.remove_fence(fence_on(own.map.grid, from, to, one_way));
  });
}

wayfield_code wayfield_grid_add_link(wayfield_grid* grid, const wayfield_cell* from,
                                     const wayfield_cell* to, double cost, int32_t one_way,
                                     int32_t* link) {
  return with(grid)([&](GridObject& own) {
    give(link, own.map.grid.add_link(link_on(own.map.grid, from, to, cost, one_way)));
  });
}

wayfield_code wayfield_grid_set_link(wayfield_grid* grid, int32_t link, const wayfield_cell* from,
                                     const wayfield_cell* to, double cost, int32_t one_way) {
  return with(grid)([&](GridObject& own) {
    own.map.grid.set_link(link_number(link), link_on(own.map.grid, from, to, cost, one_way));
  });
}

wayfield_code wayfield_grid_remove_link(wayfield_grid* grid, int32_t link) {
  return with(grid)([&](GridObject& own) { own.map.grid.remove_link(link_number(link)); });
}
