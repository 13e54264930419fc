// Making grids, and reading them back whole.

#include <algorithm>

#include "base/access.hpp"
#include "core/grid_layers.hpp"
#include "core/objects.hpp"
#include "grid/grid_data.hpp"

namespace wayfield::c {

struct LayersObject final : Object {
  static constexpr char kNoun[] = "layers";
  LayersObject() : Object(kNoun) {}
  void properties(Properties& each) override;
  void reset() override { own = {}; }

  struct Own {
    Layers layers;
    std::vector<double> fences, links;  ///< As rows, since a cell's number needs the height.
  } own;
};

namespace {

constexpr std::size_t kFenceColumns = 7;
constexpr std::size_t kLinkColumns = 8;

void mask_option(Properties& each, const char* name, std::vector<std::uint8_t>& mask) {
  if (const Given* given = each.sets(name)) {
    mask.resize(given->rows(1));
    if (given->type == WAYFIELD_UINT8) {
      std::copy_n(static_cast<const std::uint8_t*>(given->values), mask.size(), mask.begin());
    } else {
      for (std::size_t i = 0; i < mask.size(); ++i) mask[i] = given->at(i) != 0 ? 1 : 0;
    }
  }
  each.result(name, mask);
}

void rows_option(Properties& each, const char* name, std::size_t columns,
                 std::vector<double>& rows) {
  if (const Given* given = each.sets(name)) {
    std::ignore = given->rows(columns);
    take(*given, rows);
  }
  each.result(name, rows);
}

/// Both ends of a fence or a link, from the front of its row.
std::pair<Cell, Cell> ends_in(const Grid& grid, const double* row, const char* name) {
  const Given given{name, Form::array, WAYFIELD_FLOAT64, row, 6};
  return {cell_on(grid, from_row<Voxel>(given, 0), name),
          cell_on(grid, from_row<Voxel>(given, 3), name)};
}

std::shared_ptr<GridObject> grid_with_usual_rules(Grid grid) {
  const int moves = grid.hex() != Hex::none ? 6 : grid.is_volume() ? 26 : Rules().moves;
  return std::make_shared<GridObject>(Map{std::move(grid), {.moves = moves}});
}

Grid grid_from(const LayersObject::Own& own) {
  Grid grid(own.layers);
  for (std::size_t at = 0; at < own.fences.size(); at += kFenceColumns) {
    const auto [from, to] = ends_in(grid, &own.fences[at], "fences");
    grid.add_fence({from, to, whole(own.fences[at + 6], "one_way", 0, 1) != 0});
  }
  for (std::size_t at = 0; at < own.links.size(); at += kLinkColumns) {
    const auto [from, to] = ends_in(grid, &own.links[at], "links");
    grid.add_link({from, to, own.links[at + 6], whole(own.links[at + 7], "one_way", 0, 1) != 0});
  }
  return grid;
}

}  // namespace

void LayersObject::properties(Properties& each) {
  Layers& layers = own.layers;
  each.option("width", layers.width);
  each.option("height", layers.height);
  each.option("depth", layers.depth);
  mask_option(each, "walls", layers.walls);
  each.option("costs", layers.costs);
  each.option("heights", layers.heights);
  each.option("friction", layers.friction);
  each.option("classes", layers.classes);
  each.option("class_costs", layers.class_costs);
  each.option("one_way", layers.one_way);
  each.option("cell_sizes", layers.cell_sizes);
  each.option("cell_depth", layers.cell_depth);
  each.option("hex", layers.hex);
  each.option("wrap", layers.wrap);
  rows_option(each, "fences", kFenceColumns, own.fences);
  rows_option(each, "links", kLinkColumns, own.links);
  each.option("timed", layers.timed);
  mask_option(each, "driven", layers.driven);
}

void GridObject::properties(Properties& each) {
  const Grid& cells = map.grid;
  const detail::GridData& data = *detail::Access::inside(cells);
  const auto joined_row = [&](const auto& join, auto... rest) {
    const Voxel from = cells.voxel(join.from);
    const Voxel to = cells.voxel(join.to);
    return row_of(from.x, from.y, from.z, to.x, to.y, to.z, rest..., join.one_way);
  };
  each.result("width", cells.width());
  each.result("height", cells.height());
  each.result("depth", cells.depth());
  each.result("is_volume", cells.is_volume());
  for (const GridLayer& layer : grid_layers()) {
    const Wanted* wanted = each.reads(layer.name);
    if (wanted == nullptr) continue;
    if (layer.is_there != nullptr && !(cells.*layer.is_there)()) return show(*wanted, Values());
    wanted->layer(cells, [&](Cell cell) { return row_of(layer.get(map, cell)); });
  }
  each.result("class_costs",
              map.rules.class_costs.empty() ? data.class_costs : map.rules.class_costs);
  each.result("cell_sizes", data.cell_sizes);
  each.result("cell_depth", cells.cell_depth());
  each.result("hex", cells.hex());
  each.result("wrap", cells.wrap());
  if (const Wanted* wanted = each.reads("fences")) {
    wanted->rows(cells.fences(), [&](const Fence& fence) { return joined_row(fence); });
  }
  if (const Wanted* wanted = each.reads("links")) {
    wanted->rows(cells.links(), [&](const Link& link) { return joined_row(link, link.cost); });
  }
  each.result("timed", cells.timed());
  each.result("driven", data.driven);
  each.result("revision", cells.revision());
  if (const Wanted* wanted = each.reads("starts")) wanted->cells(cells, map.starts);
  if (const Wanted* wanted = each.reads("goals")) wanted->cells(cells, map.goals);
  each.result("format", map.format);
  each.result("warnings", map.warnings);
  if (const Wanted* wanted = each.reads("markers")) {
    std::vector<std::string> names(map.markers.size());
    std::ranges::transform(map.markers, names.begin(), &Marker::name);
    wanted->lines(names);
  }
}

}  // namespace wayfield::c

WAYFIELD_HANDLE(wayfield_layers, LayersObject);

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_layers_new(wayfield_layers** layers) { return make_empty(layers); }

wayfield_code wayfield_grid_from_layers(const wayfield_layers* layers, wayfield_grid** grid) {
  return make(grid, layers)(
      [](const LayersObject& given) { return grid_with_usual_rules(grid_from(given.own)); });
}

wayfield_code wayfield_grid_new(int32_t width, int32_t height, const uint8_t* walls,
                                wayfield_grid** grid) {
  return make(grid)([&] {
    Layers layers{width, height};
    // The size is checked before it is used to read the walls.
    if (const auto refusal = Grid::refusal(layers)) throw Error(*refusal);
    if (walls != nullptr) layers.walls.assign(walls, walls + std::size_t(width) * height);
    return grid_with_usual_rules(Grid(std::move(layers)));
  });
}

wayfield_code wayfield_grid_clone(const wayfield_grid* grid, wayfield_grid** copy) {
  return make(copy, grid)([](const GridObject& original) {
    const auto& [cells, rules, starts, goals, format, markers, frame, warnings, files,
                 z_scale_needed, cut_edges, burnt_walls, occupancy] = original.map;
    return std::make_shared<GridObject>(Map{cells.clone(), rules, starts, goals, format, markers,
                                            frame, warnings, files, z_scale_needed, cut_edges,
                                            burnt_walls, occupancy});
  });
}
