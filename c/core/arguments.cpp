#include "core/arguments.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "core/objects.hpp"

namespace wayfield::c {

using detail::text;

void refuse(std::string_view name, const std::string& problem) {
  throw Error("`" + std::string(name) + "` " + problem);
}

std::int64_t whole(double value, std::string_view name, std::int64_t least, std::int64_t most) {
  if (value >= double(least) && value <= double(most) && value == std::floor(value)) {
    return std::int64_t(value);
  }
  refuse(name, "is " + text(value) + ", but must be a whole number from " + std::to_string(least) +
                   " to " + std::to_string(most));
}

double a_number(double value, std::string_view name) {
  if (std::isnan(value)) refuse(name, "is NaN, but must be a number");
  return value;
}

double an_amount(double value, std::string_view name) {
  if (!(value >= 0)) refuse(name, "is " + text(value) + ", but must be 0 or more");
  return value;
}

std::string_view text_of(const char* given, const char* name) { return &required(given, name); }

std::string joined(std::span<const std::string_view> names, const char* between) {
  std::string all;
  for (const std::string_view name : names) all.append(all.empty() ? "" : between).append(name);
  return all;
}

std::size_t choose(std::string_view given, std::string_view name,
                   std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, given);
  if (found != names.end()) return std::size_t(found - names.begin());
  refuse(name, "is '" + std::string(given) + "', but must be one of " + joined(names, ", "));
}

std::size_t size_of(const void* items, std::int32_t count, const char* name) {
  if (count < 0) refuse(name, "has a size of " + text(count) + ", but that must be 0 or more");
  if (count > 0) require(items, name);
  return std::size_t(count);
}

Cell cell_on(const Grid& grid, Voxel voxel, const char* name) {
  const Cell cell = grid.cell(voxel);
  if (cell.x >= 0) return cell;
  const auto shown = [&](Voxel at) {
    return grid.is_volume() || voxel.z != 0 ? text(at) : text(Cell{at.x, at.y});
  };
  throw Error(shown(voxel) + " in `" + name + "` is outside the grid, whose cells run from " +
              shown({}) + " to " + shown({grid.width() - 1, grid.height() - 1, grid.depth() - 1}));
}

Cell cell_on(const Grid& grid, const wayfield_cell* cell, const char* name) {
  return cell_on(grid, voxel_of(required(cell, name)), name);
}

void place_on(const Grid& grid, std::span<const Voxel> voxels, const char* name,
              std::vector<Cell>& cells) {
  cells.clear();
  for (const Voxel voxel : voxels) cells.push_back(cell_on(grid, voxel, name));
}

std::vector<Cell> cells_on(const Grid& grid, const wayfield_cell* cells, std::int32_t count,
                           const char* name) {
  std::vector<Cell> placed;
  for (const wayfield_cell& cell : span_of(cells, count, name)) {
    placed.push_back(cell_on(grid, &cell, name));
  }
  return placed;
}

void require_fit(const Object& object, const Grid& grid) {
  const auto size = [](const Grid& one) { return Voxel{one.width(), one.height(), one.depth()}; };
  if (size(grid_of(object)) == size(grid)) return;
  throw Error(std::string(object.noun) + " for a grid of the size " + text(size(grid_of(object))) +
              " cannot be used on one of " + text(size(grid)));
}

bool Room::takes(std::uint64_t needed) const {
  const std::size_t room = size_of(items, capacity, "buffer");
  if (needed > INT32_MAX) {
    throw Error("the answer has " + std::to_string(needed) +
                " elements, but a buffer holds at most " + std::to_string(INT32_MAX));
  }
  give(count, needed);
  if (items == nullptr) return false;
  if (needed <= room) return true;
  throw CodedError(WAYFIELD_ERROR_CAPACITY, "the buffer has room for " + text(capacity) +
                                                " elements, but needs " + std::to_string(needed));
}

void Room::put_text(std::string_view given) const {
  auto* const letters = static_cast<char*>(items);
  if (takes(given.size() + 1)) letters[given.copy(letters, given.size())] = '\0';
}

void Room::put_bytes(std::string_view bytes) const {
  if (takes(bytes.size())) bytes.copy(static_cast<char*>(items), bytes.size());
}

void Room::put_cells(const Grid& grid, std::span<const Cell> cells) const {
  if (!takes(cells.size())) return;
  auto* next = static_cast<wayfield_cell*>(items);
  if (grid.is_volume()) {
    for (const Cell cell : cells) *next++ = c_cell(grid, cell);
  } else {
    for (const Cell cell : cells) *next++ = {cell.x, cell.y, 0};
  }
}

}  // namespace wayfield::c
