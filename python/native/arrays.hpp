#pragma once

// The Python half turns whatever a user gives into these plain arrays.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wayfield/grid.hpp"
#include "wayfield/reservations.hpp"

namespace wayfield::python {

namespace nb = nanobind;

template <class T>
using Table = nb::ndarray<const T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using AnyTable = nb::ndarray<nb::ro, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
/// A row for each cell: x, then y, which in a volume runs on through the floors.
using CellTable = nb::ndarray<const std::int32_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
using PointTable = nb::ndarray<const double, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
/// A row for each busy span: its cell likewise, and its first and last ticks.
using BusyRows = nb::ndarray<const Tick, nb::shape<-1, 4>, nb::c_contig, nb::device::cpu>;
/// The numbers of some agents, or a count for each.
using Numbers = nb::ndarray<const std::size_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

[[nodiscard]] std::vector<Busy> to_busy(const BusyRows& rows);
[[nodiscard]] nb::object busy_array(std::span<const Busy> spans);

/// An array that takes over the numbers, or None where there are none.
[[nodiscard]] nb::object values_array(Values values, int width, int height);

[[nodiscard]] inline std::vector<Cell> to_cells(const CellTable& table) {
  std::vector<Cell> cells(table.shape(0));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = {table.data()[2 * i], table.data()[2 * i + 1]};
  }
  return cells;
}

[[nodiscard]] inline std::vector<Point> to_points(const PointTable& table) {
  std::vector<Point> points(table.shape(0));
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {table.data()[2 * i], table.data()[2 * i + 1]};
  }
  return points;
}

/// A NumPy array of `data`, which `keeper` keeps alive. It is read-only if `T` is const.
template <class T, class Keeper>
[[nodiscard]] nb::object to_array(T* data, std::initializer_list<std::size_t> shape,
                                  Keeper keeper) {
  auto kept = std::make_unique<Keeper>(std::move(keeper));
  const nb::capsule owner(kept.get(), [](void* p) noexcept { delete static_cast<Keeper*>(p); });
  std::ignore = kept.release();
  return nb::cast(nb::ndarray<nb::numpy, T>(data, shape, owner));
}

template <class T>
[[nodiscard]] nb::object to_array(std::vector<T> values, std::initializer_list<std::size_t> shape) {
  values.reserve(1);  // Even an empty array needs an address.
  T* data = values.data();
  return to_array(data, shape, std::move(values));
}

[[nodiscard]] inline nb::object cell_array(std::span<const Cell> cells, bool rows_first = false) {
  std::vector<std::intptr_t> numbers(2 * cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    numbers[2 * i + (rows_first ? 1 : 0)] = cells[i].x;
    numbers[2 * i + (rows_first ? 0 : 1)] = cells[i].y;
  }
  return to_array(std::move(numbers), {cells.size(), 2});
}

[[nodiscard]] inline nb::object number_array(std::span<const std::size_t> numbers) {
  return to_array(std::vector<std::intptr_t>(numbers.begin(), numbers.end()), {numbers.size()});
}

[[nodiscard]] inline nb::object size_array(std::span<const CellSize> sizes) {
  std::vector<double> numbers;
  for (const CellSize size : sizes) numbers.insert(numbers.end(), {size.x, size.y});
  return to_array(std::move(numbers), {sizes.size(), 2});
}

/// A row of x and y for each cell and its offset.
template <class AnyField>
[[nodiscard]] nb::object steer_each(const AnyField& field, const CellTable& cells,
                                    const Table<double>& offsets) {
  if (offsets.shape(0) != cells.shape(0) || offsets.shape(1) != 2) {
    throw nb::value_error("each cell needs one offset");
  }
  std::vector<double> ways;
  ways.reserve(cells.size());
  for (std::size_t i = 0; i < cells.shape(0); ++i) {
    const Point way = field.steer({cells(i, 0), cells(i, 1)}, {offsets(i, 0), offsets(i, 1)});
    ways.insert(ways.end(), {way.x, way.y});
  }
  return to_array(std::move(ways), {cells.shape(0), 2});
}

}  // namespace wayfield::python
