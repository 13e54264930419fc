#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "wayfield/cell.hpp"

namespace wayfield {

/// A diagonal step may pass no, one or two side cells where the agent cannot stand.
enum class CutCorners : std::uint8_t { never, one, always };

/// A step is charged the cost of the cell that it enters, or the mean of both its ends.
enum class Charge : std::uint8_t { entered, mean };

/// What a step of length L that gains the height dz costs, before the charge.
enum class Walk : std::uint8_t {
  distance,  ///< L.
  tobler,    ///< Seconds at 6 exp(-3.5 |dz / L + 0.05|) km/h.
  naismith,  ///< Seconds: 0.72 L + k dz; k is 6 up, 1.9998 down, and -1.9998 past a 21.25% drop.
};

/// A cell at a distance d < `reach` from a blocked cell has its cost multiplied by
/// 1 + `weight` (1 - d / `reach`).
struct KeepAway {
  double reach = 0;
  double weight = 0;

  friend constexpr bool operator==(KeepAway, KeepAway) = default;
};

/// How an agent may move, and what a step costs. Limits are inclusive. Distances are in the map's
/// units, between the centres of cells.
struct Rules {
  int moves = 8;  ///< 4, 8, or 16, which adds knight's moves.
  CutCorners cut_corners = CutCorners::never;
  /// A diagonal's length in cells, from 1 to 2, for square cells and 8 moves; else its true length.
  std::optional<double> diagonal_cost{};
  Charge charge = Charge::entered;
  /// Multiplies the cost of each cell of class i. Infinity is a wall; a class past the end costs 1.
  /// Empty keeps the grid's own, such as its legend's.
  std::vector<double> class_costs{};

  Walk walk = Walk::distance;
  double max_climb = kInfinity;     ///< The most height that one step may gain.
  double max_drop = kInfinity;      ///< The most height that one step may lose.
  double max_uphill = kInfinity;    ///< The steepest grade up: 100 dz / L.
  double max_downhill = kInfinity;  ///< The steepest grade down.
  double z_scale = 1;               ///< Multiplies heights, before the limits apply.

  /// The side of a square agent, whose place is its top-left cell. It pays for the dearest cell
  /// under it, and each of its cells obeys the height limits.
  int agent_size = 1;
  double radius = 0;  ///< Of a disc, which may touch a blocked cell but not overlap it.
  KeepAway keep_away{};
  double turn_cost = 0;  ///< Added at each change of direction.

  friend bool operator==(const Rules&, const Rules&) = default;
};

}  // namespace wayfield
