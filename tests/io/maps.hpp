#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "io/text/message.hpp"
#include "wayfield/io.hpp"

namespace wayfield::testing {

inline const LoadOptions kAsWalls{.as = Meaning::walls};
inline const LoadOptions kAsCosts{.as = Meaning::costs};
inline const LoadOptions kAsHeights{.as = Meaning::heights};

inline LoadOptions with_legend(std::string_view legend) { return {.legend = parse_legend(legend)}; }

/// Each cell's height, or else its cost, or # where it is blocked: "1 # / 2.5 1". Two
/// slashes come between floors.
inline std::string cells_of(const Map& map) {
  const Grid& grid = map.grid;
  std::string text;
  for (int y = 0; y < grid.rows(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const double price = grid.has_classes() ? map.rules.class_costs.at(grid.class_at({x, y})) : 1;
      const double value =
          grid.has_heights() ? grid.height_at({x, y}) : price * grid.cost_at({x, y});
      text += x > 0 ? " " : y == 0 ? "" : y % grid.height() == 0 ? " // " : " / ";
      text += grid.blocked({x, y}) || price == kInfinity ? "#" : io::concat(value);
    }
  }
  return text;
}

/// "0,0|1,0" for each fence, or "0,0>1,0" for one that bars only that step.
inline std::string fences_of(const Map& map) {
  std::vector<std::string> texts;
  for (auto [from, to, one_way] : map.grid.fences()) {
    if (!one_way && std::pair(to.y, to.x) < std::pair(from.y, from.x)) std::swap(from, to);
    texts.push_back(io::concat(from.x, ",", from.y, one_way ? ">" : "|", to.x, ",", to.y));
  }
  std::ranges::sort(texts);
  std::string text;
  for (const std::string& fence : texts) text += (text.empty() ? "" : " ") + fence;
  return text;
}

/// "0,0,1 2,0,1".
inline std::string voxels_of(const Map& map, const std::vector<Cell>& cells) {
  std::string text;
  for (const auto [x, y, z] : map.grid.voxels(cells)) {
    text += io::concat(text.empty() ? "" : " ", x, ",", y, ",", z);
  }
  return text;
}

/// The message of the `Error` that `action` throws.
template <class Action>
std::string error_of(Action action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// The cells, or else the message that refuses them.
inline std::string outcome(std::string_view content, const LoadOptions& options = {},
                           std::string_view name = "map") {
  try {
    return cells_of(parse(content, options, name));
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace wayfield::testing
