#pragma once

// Between the library's values and JavaScript's. Their shapes are in src/engine/types.ts.

#include <emscripten/val.h>

#include <span>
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

/// Cells travel as one array: x, y, x, y and so on.
[[nodiscard]] val from_cells(const std::vector<Cell>& cells);
[[nodiscard]] std::vector<Cell> to_cells(const val& pairs);

[[nodiscard]] LoadOptions to_options(const val& options);
/// `rules` with the page's controls applied.
[[nodiscard]] Rules to_rules(const val& controls, Rules rules);
[[nodiscard]] Query to_query(const val& query);

[[nodiscard]] val from_route(const Route& route);
[[nodiscard]] val from_field(const Field& field, Rect area);

}  // namespace wayfield::web
