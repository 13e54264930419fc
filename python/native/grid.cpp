#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <variant>

#include <cmath>

#include "arrays.hpp"
#include "layers.hpp"
#include "module.hpp"
#include "shapes.hpp"
#include "values.hpp"
#include "wayfield/error.hpp"
#include "wayfield/large_pages.hpp"

namespace wayfield::python {
namespace {

using Areas = nb::ndarray<const std::int32_t, nb::shape<-1, 4>, nb::c_contig, nb::device::cpu>;

using MaybeLayer = std::optional<LayerArray>;

void check_size(int width, int height, std::optional<int> depth) {
  const auto reason = Grid::refusal({.width = width, .height = height, .depth = depth});
  if (reason) throw Error(*reason);
}

GridHandle make_grid(int width, int height, const Table<double>& cell_sizes, const nb::dict& shapes,
                     const MaybeLayer& walls, const MaybeLayer& costs, const MaybeLayer& heights,
                     const MaybeLayer& classes, const MaybeLayer& friction) {
  // The copies are made with the GIL, so that the engine checks the very numbers that it keeps.
  Layers layers{width, height};
  if (walls) layers.wall_bits = wall_bits_of(*walls);
  if (costs) layers.costs = values_of(*costs);
  if (heights) layers.heights = values_of(*heights);
  if (classes) layers.classes = classes_of(*classes);
  if (friction) layers.friction = values_of(*friction);
  for (std::size_t i = 0; i + 1 < cell_sizes.size(); i += 2) {
    layers.cell_sizes.push_back({cell_sizes.data()[i], cell_sizes.data()[i + 1]});
  }
  read_shapes(shapes, layers);
  const Released released;
  return std::make_shared<SharedGrid>(Grid(std::move(layers)));
}

template <class At>
nb::object each_cell(const Grid& grid, const At& at) {
  const std::size_t rows = grid.rows();
  const std::size_t columns = grid.width();
  auto values = large_vector<decltype(at(Cell{}))>(rows * columns);
  for (int y = 0; std::size_t(y) < rows; ++y) {
    for (int x = 0; std::size_t(x) < columns; ++x) values.push_back(at(Cell{x, y}));
  }
  return to_array(std::move(values), {rows, columns});
}

nb::object walls(const Grid& grid) {
  Layers layers = grid.layers();
  const std::size_t columns = grid.width();
  if (!layers.wall_bits.empty()) {
    return each_cell(grid, [&](Cell cell) {
      const std::size_t id = std::size_t(cell.y) * columns + std::size_t(cell.x);
      return std::uint8_t(layers.wall_bits[id / 64] >> (id % 64) & 1);
    });
  }
  layers.walls.resize(columns * std::size_t(grid.rows()));
  return to_array(std::move(layers.walls), {std::size_t(grid.rows()), columns});
}

/// A copy with the rows of all floors, or None where the grid lacks the layer.
nb::object layer(const SharedGrid& shared, std::string_view name) {
  const Grid& grid = shared.read();
  if (name == "walls") return walls(grid);
  if (name == "costs") return values_array(grid.costs(), grid.width(), grid.rows());
  if (name == "heights") return values_array(grid.heights(), grid.width(), grid.rows());
  if (name == "friction") return values_array(grid.friction(), grid.width(), grid.rows());
  if (name == "classes" && grid.has_classes()) {
    return each_cell(grid, [&](Cell cell) { return grid.class_at(cell); });
  }
  if (name == "driven" && grid.timed()) {
    return each_cell(grid, [&](Cell cell) { return std::uint8_t{grid.driven(cell)}; });
  }
  if (name == "one_way" && grid.has_one_way_cells()) {
    return each_cell(grid, [&](Cell cell) { return std::uint8_t(grid.one_way_at(cell)); });
  }
  return nb::none();
}

template <class T, void (Grid::*set)(Rect, T)>
void edit(SharedGrid& shared, const Areas& areas, T value) {
  Grid& grid = shared.edit();
  for (const std::int32_t* at = areas.data(); at != areas.data() + areas.size(); at += 4) {
    (grid.*set)({at[0], at[1], at[2], at[3]}, value);
  }
}

void set_one_way(SharedGrid& grid, const Areas& areas, nb::handle name) {
  OneWay direction{};
  Value("direction", name).read(direction);
  edit<OneWay, &Grid::set_one_way>(grid, areas, direction);
}

template <auto get>
auto property(const SharedGrid& grid) {
  return (grid.read().*get)();
}

std::optional<int> depth_of(const SharedGrid& grid) {
  return grid.read().is_volume() ? std::optional(grid.read().depth()) : std::nullopt;
}

template <auto get>
auto at_cell(const SharedGrid& grid, int x, int y) {
  return (grid.read().*get)({x, y});
}

/// A row for each side, with its ends and its polygon; and a row for each run of cells.
nb::tuple burnt_wall_arrays(const SharedGrid& grid) {
  const BurntWalls& walls = grid.burnt_walls;
  std::vector<double> sides;
  for (const auto& [from, to, polygon] : walls.sides) {
    sides.insert(sides.end(), {from.x, from.y, to.x, to.y, double(polygon)});
  }
  std::vector<std::int32_t> runs;
  for (const Rect run : walls.cells) runs.insert(runs.end(), {run.x, run.y, run.width});
  return nb::make_tuple(to_array(std::move(sides), {walls.sides.size(), 5}),
                        to_array(std::move(runs), {walls.cells.size(), 3}));
}

void set_burnt_walls(SharedGrid& grid, const Table<double>& sides,
                     const Table<std::int32_t>& runs) {
  const auto is_finite = [](double number) { return std::isfinite(number); };
  if (sides.shape(1) != 5 || runs.shape(1) != 3 ||
      !std::all_of(sides.data(), sides.data() + sides.size(), is_finite)) {
    throw nb::value_error("its burnt walls are at fault");
  }
  BurntWalls walls;
  for (std::size_t i = 0; i < sides.shape(0); ++i) {
    const auto polygon = std::int32_t(std::clamp(sides(i, 4), -1.0, 2e9));
    walls.sides.push_back({{sides(i, 0), sides(i, 1)}, {sides(i, 2), sides(i, 3)}, polygon});
  }
  for (std::size_t i = 0; i < runs.shape(0); ++i) {
    const auto held = [&](int column) { return std::clamp(runs(i, column), -(1 << 29), 1 << 29); };
    walls.cells.emplace_back(held(0), held(1), held(2), 1);
  }
  grid.burnt_walls = std::move(walls);
}

}  // namespace

nb::object values_array(Values values, int width, int height) {
  const auto wrap = [&](auto& numbers) {
    return to_array(std::move(numbers), {std::size_t(height), std::size_t(width)});
  };
  if (auto* floats = std::get_if<std::vector<float>>(&values)) return wrap(*floats);
  if (auto* doubles = std::get_if<std::vector<double>>(&values)) return wrap(*doubles);
  return nb::none();
}

void bind_grid(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<SharedGrid> grids(module, "Grid");
  grids.def_prop_ro("width", property<&Grid::width>)
      .def_prop_ro("height", property<&Grid::height>)
      .def_prop_ro("depth", depth_of)
      .def_prop_ro("cell_depth", property<&Grid::cell_depth>)
      .def_prop_ro("revision", property<&Grid::revision>)
      .def_prop_ro("has_costs", property<&Grid::has_costs>)
      .def_prop_ro("has_heights", property<&Grid::has_heights>)
      .def_prop_ro("has_classes", property<&Grid::has_classes>)
      .def_prop_ro("has_friction", property<&Grid::has_friction>)
      .def_prop_ro("has_one_way_cells", property<&Grid::has_one_way_cells>)
      .def_prop_ro("has_fences", property<&Grid::has_fences>)
      .def("clone",
           [](const SharedGrid& grid) {
             auto copy = std::make_shared<SharedGrid>(grid.read().clone());
             copy->cut_edges = grid.cut_edges;
             copy->burnt_walls = grid.burnt_walls;
             copy->occupancy = grid.occupancy;
             return copy;
           })
      .def_prop_ro("timed", property<&Grid::timed>)
      .def_prop_rw(
          "cut_edges",
          [](const SharedGrid& grid) {
            const auto [left, top, right, bottom, blank_beyond] = grid.cut_edges;
            return std::array{left, top, right, bottom, blank_beyond};
          },
          [](SharedGrid& grid, std::array<bool, 5> cut) {
            grid.cut_edges = {cut[0], cut[1], cut[2], cut[3], cut[4]};
          })
      .def_prop_ro("has_burnt_walls",
                   [](const SharedGrid& grid) { return !grid.burnt_walls.sides.empty(); })
      .def("burnt_walls", burnt_wall_arrays)
      .def("set_burnt_walls", set_burnt_walls)
      .def("layer", layer)
      .def("cell_sizes",
           [](const SharedGrid& grid) { return size_array(grid.read().cell_sizes()); })
      .def("blocked", at_cell<&Grid::blocked>)
      .def("cost_at",
           [](const SharedGrid& grid, int x, int y) { return grid.read().cost_at({x, y}); })
      .def("height_at", at_cell<&Grid::height_at>)
      .def("class_at", at_cell<&Grid::class_at>)
      .def("friction_at", at_cell<&Grid::friction_at>)
      .def("set_blocked", edit<bool, &Grid::set_blocked>)
      .def("set_cost", edit<double, &Grid::set_cost>)
      .def("set_height", edit<double, &Grid::set_height>)
      .def("set_class", edit<std::uint16_t, &Grid::set_class>)
      .def("set_friction", edit<double, &Grid::set_friction>)
      .def("set_one_way", set_one_way);
  bind_shapes(grids);
  module.def("check_size", check_size, "width"_a, "height"_a, "depth"_a = nb::none());
  module.def("make_grid", make_grid, "width"_a, "height"_a, "cell_sizes"_a, "shapes"_a,
             "walls"_a.none(), "costs"_a.none(), "heights"_a.none(), "classes"_a.none(),
             "friction"_a.none() = nb::none());
}

}  // namespace wayfield::python
