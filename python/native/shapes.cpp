#include "shapes.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>

#include <array>
#include <vector>

#include "arrays.hpp"
#include "values.hpp"

namespace wayfield::python {
namespace {

template <int columns>
using Rows = nb::ndarray<const double, nb::shape<-1, columns>, nb::c_contig, nb::device::cpu>;
using FenceRow = std::array<double, 5>;
using LinkRow = std::array<double, 6>;

Cell cell_from(const double* pair) { return {std::int32_t(pair[0]), std::int32_t(pair[1])}; }
Fence fence_from(const double* row) { return {cell_from(row), cell_from(row + 2), row[4] != 0}; }
Link link_from(const double* row) {
  return {cell_from(row), cell_from(row + 2), row[4], row[5] != 0};
}

template <int columns, class Make>
auto from_rows(nb::handle table, const Make& make) {
  std::vector<decltype(make(nullptr))> items;
  if (table.is_none()) return items;
  const auto rows = nb::cast<Rows<columns>>(table);
  items.resize(rows.shape(0));
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = make(rows.data() + columns * i);
  return items;
}

void add_ends(std::vector<double>& numbers, Cell from, Cell to) {
  numbers.insert(numbers.end(), {1.0 * from.x, 1.0 * from.y, 1.0 * to.x, 1.0 * to.y});
}

nb::object fence_rows(const SharedGrid& grid) {
  const std::vector<Fence> fences = grid.read().fences();
  std::vector<double> numbers;
  numbers.reserve(5 * fences.size());
  for (const Fence& fence : fences) {
    add_ends(numbers, fence.from, fence.to);
    numbers.push_back(double(fence.one_way));
  }
  return to_array(std::move(numbers), {fences.size(), 5});
}

nb::object link_rows(const SharedGrid& grid) {
  const std::span<const Link> links = grid.read().links();
  std::vector<double> numbers;
  for (const Link& link : links) {
    add_ends(numbers, link.from, link.to);
    numbers.insert(numbers.end(), {link.cost, double(link.one_way)});
  }
  return to_array(std::move(numbers), {links.size(), 6});
}

template <auto edit>
void edit_fence(SharedGrid& grid, const FenceRow& row) {
  (grid.edit().*edit)(fence_from(row.data()));
}

}  // namespace

void read_shapes(const nb::dict& shapes, Layers& layers) {
  const auto given = [&](const char* name) { return shapes.attr("get")(name); };
  layers.depth = nb::cast<std::optional<int>>(given("depth"));
  if (layers.depth) {
    layers.cell_depth = nb::cast<std::optional<double>>(given("cell_depth")).value_or(1);
  }
  if (const nb::object hex = given("hex"); !hex.is_none()) Value("hex", hex).read(layers.hex);
  if (const nb::object wrap = given("wrap"); !wrap.is_none()) Value("wrap", wrap).read(layers.wrap);
  layers.fences = from_rows<5>(given("fences"), fence_from);
  layers.links = from_rows<6>(given("links"), link_from);
  if (const auto codes = nb::cast<std::optional<Table<std::uint8_t>>>(given("one_way"))) {
    layers.one_way.resize(codes->size());
    for (std::size_t i = 0; i < codes->size(); ++i) layers.one_way[i] = OneWay(codes->data()[i]);
  }
}

void bind_shapes(nb::class_<SharedGrid>& grids) {
  grids.def_prop_ro("hex", [](const SharedGrid& grid) { return name_or_none(grid.read().hex()); })
      .def_prop_ro("wrap", [](const SharedGrid& grid) { return name_or_none(grid.read().wrap()); })
      .def("neighbours", [](const SharedGrid& grid, int x,
                            int y) { return cell_array(grid.read().neighbours({x, y})); })
      .def("distance", [](const SharedGrid& grid, int x, int y, int to_x,
                          int to_y) { return grid.read().distance({x, y}, {to_x, to_y}); })
      .def("fenced", [](const SharedGrid& grid, int x, int y, int to_x,
                        int to_y) { return grid.read().fenced({x, y}, {to_x, to_y}); })
      .def("one_way_at", [](const SharedGrid& grid, int x,
                            int y) { return name_or_none(grid.read().one_way_at({x, y})); })
      .def("fences", fence_rows)
      .def("links", link_rows)
      .def("add_fence", edit_fence<&Grid::add_fence>)
      .def("remove_fence", edit_fence<&Grid::remove_fence>)
      .def("add_link",
           [](SharedGrid& grid, const LinkRow& row) {
             return grid.edit().add_link(link_from(row.data()));
           })
      .def("set_link",
           [](SharedGrid& grid, std::size_t number, const LinkRow& row) {
             grid.edit().set_link(number, link_from(row.data()));
           })
      .def("remove_link",
           [](SharedGrid& grid, std::size_t number) { grid.edit().remove_link(number); });
}

}  // namespace wayfield::python
