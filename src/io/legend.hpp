#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/reading.hpp"

namespace wayfield::io {

/// The key of the entry for every other value.
inline constexpr std::string_view kAnyKey = "*";

/// The character that a key names; nothing for `kAnyKey`.
[[nodiscard]] std::string_view character_of(const LegendEntry& entry);

/// The cost of each entry, which is that of its class. Refuses a negative one.
[[nodiscard]] std::vector<double> class_costs(const Legend& legend);

[[nodiscard]] bool has_one_way(const Legend& legend);

/// The direction of a class's cells. A format's own classes come after the legend's, and have none.
[[nodiscard]] OneWay one_way_of(const Legend& legend, std::size_t cell_class);

/// Whether every class is a wall or costs 1, so that no class layer is needed.
[[nodiscard]] bool only_walls(std::span<const double> class_costs);

/// The costs for the rules. A wall is in the grid, and its class costs 1 once an edit opens it.
[[nodiscard]] std::vector<double> with_walls_open(std::vector<double> class_costs);

/// The message for values that have no meaning.
[[nodiscard]] std::string unlisted(std::span<const std::string> values, std::string_view example);

/// The search for values that a legend misses ends with this many.
inline constexpr std::size_t kMostListed = 1000;

/// A number, or the word "wall", which is infinite.
[[nodiscard]] std::optional<double> parse_cost(std::string_view text);

/// The cost of features that are left out.
inline constexpr double kSkipped = -kInfinity;
/// A cost, or the word "skip".
[[nodiscard]] std::optional<double> parse_feature_cost(std::string_view text);

/// As `parse_legend`. One `of_features` takes that word too.
[[nodiscard]] Legend read_legend(std::string_view text, bool of_features);

}  // namespace wayfield::io
