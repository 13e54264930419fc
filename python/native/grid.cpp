#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>

#include "arrays.hpp"
#include "base/access.hpp"
#include "grid/grid_data.hpp"
#include "io/large_vector.hpp"
#include "module.hpp"
#include "wayfield/error.hpp"

namespace wayfield::python {
namespace {

using Areas = nb::ndarray<const std::int32_t, nb::shape<-1, 4>, nb::c_contig, nb::device::cpu>;

template <class T>
std::vector<T> copy_of(const std::optional<AnyTable>& table) {
  if (!table) return {};
  if (table->dtype() != nb::dtype<T>()) throw nb::type_error("a layer has the wrong type");
  const auto* first = static_cast<const T*>(table->data());
  std::vector<T> values = large_vector<T>(table->size());
  values.assign(first, first + table->size());
  return values;
}

void check_size(int width, int height) {
  if (const auto reason = Grid::refusal({width, height})) throw Error(*reason);
}

GridHandle make_grid(int width, int height, const Table<double>& cell_sizes,
                     const std::optional<AnyTable>& walls, const std::optional<AnyTable>& costs,
                     const std::optional<AnyTable>& heights,
                     const std::optional<AnyTable>& classes) {
  // The copies are made with the GIL, so that the engine checks the very numbers that it keeps.
  Layers layers{width,
                height,
                copy_of<std::uint8_t>(walls),
                values_of(costs),
                values_of(heights),
                copy_of<std::uint16_t>(classes)};
  for (std::size_t i = 0; i + 1 < cell_sizes.size(); i += 2) {
    layers.cell_sizes.push_back({cell_sizes.data()[i], cell_sizes.data()[i + 1]});
  }
  const Released released;
  return std::make_shared<SharedGrid>(Grid(std::move(layers)));
}

/// A copy of an area, or None where the grid lacks the layer.
nb::object layer(const SharedGrid& grid, std::string_view name, int x, int y, int width,
                 int height) {
  const detail::GridData& data = *detail::Access::inside(grid.read());
  const Rect area = data.shape.around(Rect{x, y, width, height});
  if (area.empty()) throw nb::value_error("the area holds no cell");
  const int rows = area.height;
  const int columns = area.width;
  const auto sample = [&](const auto& at) {
    auto values = large_vector<decltype(at(Cell{}))>(std::size_t(rows) * std::size_t(columns));
    for (int row = 0; row < rows; ++row) {
      auto* out = io::extend(values, std::size_t(columns));
      for (int i = 0; i < columns; ++i) out[i] = at({area.x + i, area.y + row});
    }
    return to_array(std::move(values), {std::size_t(rows), std::size_t(columns)});
  };

  nb::object array = nb::none();
  const auto copy = [&](const auto* values) {
    array = sample([&](Cell cell) { return values[data.shape.id(cell)]; });
  };
  if (name == "walls") return sample([&](Cell at) { return std::uint8_t(!data.floor.test(at)); });
  if (name == "costs") detail::LayerView(data.costs).visit(copy);
  if (name == "heights") detail::LayerView(data.heights).visit(copy);
  if (name == "classes" && !data.classes.empty()) copy(data.classes.data());
  return array;
}

nb::object cell_sizes(const SharedGrid& grid) {
  return size_array(detail::Access::inside(grid.read())->cell_sizes);
}

template <class T, void (Grid::*set)(Rect, T)>
void edit(SharedGrid& shared, const Areas& areas, T value) {
  Grid& grid = shared.edit();
  for (const std::int32_t* at = areas.data(); at != areas.data() + areas.size(); at += 4) {
    (grid.*set)({at[0], at[1], at[2], at[3]}, value);
  }
}

template <auto get>
auto at_cell(const SharedGrid& grid, int x, int y) {
  return (grid.read().*get)({x, y});
}

}  // namespace

Values values_of(const std::optional<AnyTable>& table) {
  if (!table) return {};
  if (table->dtype() == nb::dtype<float>()) return copy_of<float>(table);
  return copy_of<double>(table);
}

void bind_grid(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<SharedGrid>(module, "Grid")
      .def_prop_ro("width", [](const SharedGrid& grid) { return grid.read().width(); })
      .def_prop_ro("height", [](const SharedGrid& grid) { return grid.read().height(); })
      .def_prop_ro("revision", [](const SharedGrid& grid) { return grid.read().revision(); })
      .def_prop_ro("has_heights", [](const SharedGrid& grid) { return grid.read().has_heights(); })
      .def("clone",
           [](const SharedGrid& grid) { return std::make_shared<SharedGrid>(grid.read().clone()); })
      .def("layer", layer)
      .def("cell_sizes", cell_sizes)
      .def("blocked", at_cell<&Grid::blocked>)
      .def("cost_at",
           [](const SharedGrid& grid, int x, int y) { return grid.read().cost_at({x, y}); })
      .def("height_at", at_cell<&Grid::height_at>)
      .def("class_at", at_cell<&Grid::class_at>)
      .def("set_blocked", edit<bool, &Grid::set_blocked>)
      .def("set_cost", edit<double, &Grid::set_cost>)
      .def("set_height", edit<double, &Grid::set_height>)
      .def("set_class", edit<std::uint16_t, &Grid::set_class>);
  module.def("check_size", check_size);
  module.def("make_grid", make_grid, "width"_a, "height"_a, "cell_sizes"_a, "walls"_a.none(),
             "costs"_a.none(), "heights"_a.none(), "classes"_a.none());
}

}  // namespace wayfield::python
