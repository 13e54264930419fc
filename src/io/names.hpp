#pragma once

// What rules and their values are called: in flags, in Python, and in an index's file.

#include <array>
#include <concepts>
#include <string_view>

#include "wayfield/io.hpp"
#include "wayfield/query.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::io {

/// In the order of the enumeration's values.
template <class Enum>
inline constexpr std::array<std::string_view, 0> kNames{};
template <>
inline constexpr std::array<std::string_view, 3> kNames<CutCorners>{"never", "one", "always"};
template <>
inline constexpr std::array<std::string_view, 2> kNames<Charge>{"entered", "mean"};
template <>
inline constexpr std::array<std::string_view, 3> kNames<Walk>{"distance", "tobler", "naismith"};
template <>
inline constexpr std::array<std::string_view, 3> kNames<Meaning>{"walls", "costs", "heights"};
template <>
inline constexpr std::array<std::string_view, 2> kNames<UnknownSpace>{"wall", "open"};
template <>
inline constexpr std::array<std::string_view, 2> kNames<RgbHeights>{"terrain-rgb", "terrarium"};
/// Those that a query may ask for.
template <>
inline const std::array<std::string_view, 5> kNames<Algorithm>{
    name(Algorithm::automatic), name(Algorithm::bfs), name(Algorithm::dijkstra),
    name(Algorithm::astar), name(Algorithm::jps)};

/// Calls `visit(name, member)` for each rule.
template <class MaybeConst, class Visit>
  requires std::same_as<std::remove_const_t<MaybeConst>, Rules>
void for_each_rule(MaybeConst& rules, const Visit& visit) {
  visit("moves", rules.moves);
  visit("cut_corners", rules.cut_corners);
  visit("diagonal_cost", rules.diagonal_cost);
  visit("charge", rules.charge);
  visit("class_costs", rules.class_costs);
  visit("walk", rules.walk);
  visit("max_climb", rules.max_climb);
  visit("max_drop", rules.max_drop);
  visit("max_uphill", rules.max_uphill);
  visit("max_downhill", rules.max_downhill);
  visit("z_scale", rules.z_scale);
  visit("agent_size", rules.agent_size);
  visit("radius", rules.radius);
  visit("keep_away", rules.keep_away);
  visit("turn_cost", rules.turn_cost);
}

}  // namespace wayfield::io
