#pragma once

/// @file
/// The names of enumerators, as flags, Python and files spell them.

#include <array>
#include <string_view>

#include "wayfield/query.hpp"
#include "wayfield/route.hpp"
#include "wayfield/rules.hpp"
#include "wayfield/shapes.hpp"

namespace wayfield {

/// The name of each value of an enumeration, in the order of the values.
template <class Enum>
inline constexpr std::array<std::string_view, 0> kNames{};

/// Makes an array of names for `kNames`.
template <class... Texts>
[[nodiscard]] constexpr auto names_of(Texts... texts) {
  return std::array{std::string_view(texts)...};
}

template <>
inline constexpr auto kNames<CutCorners> = names_of("never", "one", "always");
template <>
inline constexpr auto kNames<Charge> = names_of("entered", "mean");
template <>
inline constexpr auto kNames<Walk> = names_of("distance", "tobler", "naismith");
template <>
inline constexpr auto kNames<Hex> = names_of("none", "odd-r", "even-r", "odd-q", "even-q");
template <>
inline constexpr auto kNames<Wrap> = names_of("none", "x", "y", "xy");
template <>
inline constexpr auto kNames<OneWay> = names_of("none", "east", "south", "west", "north");
/// Only the algorithms that a query may ask for.
template <>
inline constexpr auto kNames<Algorithm> = names_of("auto", "bfs", "dijkstra", "astar", "jps");
template <>
inline constexpr auto kNames<AtGoal> = names_of("stay", "leave");
template <>
inline constexpr auto kNames<Status> =
    names_of("found", "closest", "unreachable", "beyond_max_cost", "start_blocked", "goal_blocked",
             "out_of_bounds", "invalid_query", "unsupported", "stale", "cancelled", "out_of_memory",
             "timed_out");

}  // namespace wayfield
