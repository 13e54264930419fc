#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace wayfield::detail {

/// Union-find, in which a run's parent always comes before it.
struct Forest {
  std::span<std::uint32_t> parent;

  [[nodiscard]] std::uint32_t root(std::uint32_t run) const {
    while (parent[run] != run) run = parent[run] = parent[parent[run]];
    return run;
  }
  void operator()(std::uint32_t one, std::uint32_t other) const {
    const auto [first, later] = std::minmax({root(one), root(other)});
    parent[later] = first;
  }
  void flatten() const {
    for (std::uint32_t& above : parent) above = parent[above];
  }
};

}  // namespace wayfield::detail
