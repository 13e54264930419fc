#pragma once

// Between the library's values and JavaScript's. Their shapes are in src/engine/types.ts.

#include <emscripten/val.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/io.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::web {

using emscripten::val;

/// A typed array that owns its data, and so outlives a growth of the module's memory.
template <class T>
[[nodiscard]] val to_array(std::span<const T> items) {
  return val(emscripten::typed_memory_view(items.size(), items.data())).call<val>("slice");
}
template <class T>
[[nodiscard]] val to_array(const std::vector<T>& items) {
  return to_array(std::span(items));
}

template <class Enum>
[[nodiscard]] std::string name_of(Enum value) {
  return std::string(kNames<Enum>[static_cast<std::size_t>(value)]);
}
template <class Enum>
[[nodiscard]] std::optional<Enum> named(std::string_view text) {
  const auto found = std::ranges::find(kNames<Enum>, text);
  if (found == kNames<Enum>.end()) return std::nullopt;
  return static_cast<Enum>(found - kNames<Enum>.begin());
}

/// Cells travel as one array: x, y, x, y and so on.
[[nodiscard]] val from_cells(const std::vector<Cell>& cells);
[[nodiscard]] std::vector<Cell> to_cells(const val& pairs);
[[nodiscard]] val from_points(std::span<const Point> points);
/// The cell that a row of numbers opens with.
[[nodiscard]] inline Cell cell_in(std::span<const double> row) {
  return {static_cast<int>(row[0]), static_cast<int>(row[1])};
}

/// In the command's words.
[[nodiscard]] val from_warnings(std::span<const std::string> warnings);

[[nodiscard]] LoadOptions to_options(const val& options);
[[nodiscard]] Query to_query(const val& query);

/// A row is x, y, x, y, a value and whether it is one-way. A fence's value is 1.
[[nodiscard]] val from_fences(const std::vector<Fence>& fences);
[[nodiscard]] val from_links(std::span<const Link> links);
[[nodiscard]] std::vector<Link> to_links(const val& rows);

/// `visit` is the query's.
[[nodiscard]] val from_route(const Route& route, MapView map, std::span<const Cell> visit = {});
[[nodiscard]] val from_field(const Field& field, const Grid& grid, const Rules& rules);

}  // namespace wayfield::web
