#pragma once

// The checks on plain arguments, and the ways of filling a caller's buffer.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/handles.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/reservations.hpp"

namespace wayfield::c {

/// Throws "`name` ", and then the problem.
[[noreturn]] void refuse(std::string_view name, const std::string& problem);

[[nodiscard]] std::int64_t whole(double value, std::string_view name, std::int64_t least = 0,
                                 std::int64_t most = kMaxTick);
/// Refuses NaN.
[[nodiscard]] double a_number(double value, std::string_view name);
/// Refuses NaN, and what is below 0.
[[nodiscard]] double an_amount(double value, std::string_view name);
[[nodiscard]] std::string_view text_of(const char* given, const char* name);
/// The text's position among the names.
[[nodiscard]] std::size_t choose(std::string_view given, std::string_view name,
                                 std::span<const std::string_view> names);
[[nodiscard]] std::string joined(std::span<const std::string_view> names, const char* between);

/// Refuses a count below 0, and a null pointer to something.
[[nodiscard]] std::size_t size_of(const void* items, std::int32_t count, const char* name);
template <class T>
[[nodiscard]] std::span<const T> span_of(const T* items, std::int32_t count, const char* name) {
  return {items, size_of(items, count, name)};
}

[[nodiscard]] inline Voxel voxel_of(wayfield_cell cell) { return {cell.x, cell.y, cell.z}; }
[[nodiscard]] inline wayfield_cell c_cell(const Grid& grid, Cell cell) {
  const Voxel at = grid.is_volume() ? grid.voxel(cell) : Voxel{cell.x, cell.y, 0};
  return {at.x, at.y, at.z};
}

// These refuse a cell that is off the grid.
[[nodiscard]] Cell cell_on(const Grid& grid, Voxel voxel, const char* name);
[[nodiscard]] Cell cell_on(const Grid& grid, const wayfield_cell* cell, const char* name);
void place_on(const Grid& grid, std::span<const Voxel> voxels, const char* name,
              std::vector<Cell>& cells);
[[nodiscard]] std::vector<Cell> cells_on(const Grid& grid, const wayfield_cell* cells,
                                         std::int32_t count, const char* name);

/// Refuses something that was made for a grid of another size, where its cells would be others.
void require_fit(const Object& object, const Grid& grid);

/// A caller's buffer.
struct Room {
  void* items = nullptr;
  std::int32_t capacity = 0;
  std::int32_t* count = nullptr;

  /// Gives the count, and tells whether to write the elements. It throws if they do not fit.
  [[nodiscard]] bool takes(std::uint64_t needed) const;

  void put_text(std::string_view given) const;
  void put_bytes(std::string_view bytes) const;
  void put_cells(const Grid& grid, std::span<const Cell> cells) const;
};

}  // namespace wayfield::c
