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

/// A row of `Rules::walk_table`.
struct GradeCost {
  double grade = 0;  ///< In percent: 100 dz / L, which is below 0 downhill.
  double cost = 0;   ///< Of a unit of L.

  friend constexpr bool operator==(GradeCost, GradeCost) = default;
};

/// A cell at a distance d < `reach` from a blocked cell has its cost multiplied by
/// 1 + `weight` (1 - d / `reach`).
struct KeepAway {
  double reach = 0;
  double weight = 0;

  friend constexpr bool operator==(KeepAway, KeepAway) = default;
};

/// One more move, whatever walls or fences lie between its ends. It does not imply the reverse.
struct Leap {
  std::int32_t x = 0;
  std::int32_t y = 0;
  /// It is priced and limited as a step of this length; without one, of the distance.
  std::optional<double> length{};

  friend constexpr bool operator==(Leap, Leap) = default;
};
inline constexpr std::size_t kMaxLeaps = 100;

/// For `Rules::moves`: straight legs at any angle, in place of steps.
inline constexpr int kAnyAngle = 360;

/// How an agent may move, and what a step costs. Limits are inclusive. Distances are in the map's
/// units, between the centres of cells.
struct Rules {
  /// 4, 8, 16, which adds knight's moves, or 32, which adds the long moves of 3,1 and 3,2. On
  /// hexagons it is 6, which 8 also means there. With 0 an agent has only its leaps. Or it is
  /// `kAnyAngle`. In a volume all those keep to a floor, while 6, 18 and 26 lead to the cells that
  /// share a face, an edge or a corner.
  int moves = 8;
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
  std::vector<Leap> leaps{};
  /// A walk of your own, for which `walk` must be `distance`: two or more rows, in any order. The
  /// cost is linear between their grades, and a grade outside them is barred.
  std::vector<GradeCost> walk_table{};

  double angle_cost = 0;  ///< Added for each 90 degrees turned, in proportion.
  double max_turn = 180;  ///< The sharpest turn, in degrees. Going back is a turn of 180.
  /// The fewest steps in a straight line, before a turn and at the goal. The first step may turn.
  int min_run = 1;
  std::optional<int> max_run{};  ///< The most steps in a straight line.

  /// Makes the agent a vehicle, whose path is smooth and nowhere tighter than this. With 0 it turns
  /// on the spot.
  std::optional<double> turn_radius{};
  /// A vehicle's outline, about the point that follows the path: x is forward and y to the left.
  std::vector<Point> footprint{};
  /// Lets a vehicle reverse, and multiplies the cost of doing so.
  std::optional<double> reverse_cost{};

  double climb_cost = 0;  ///< Added for each unit of height that a step gains.
  /// Makes the agent of a volume a walker, which stands on a blocked cell and is so many cells
  /// tall. It climbs and drops as far as `max_climb` and `max_drop` allow.
  std::optional<int> headroom{};

  friend bool operator==(const Rules&, const Rules&) = default;
};

/// What front ends and stored files know of a rule.
struct RuleInfo {
  const char* name;   ///< Of its member and its keyword; with dashes, of its flag.
  const char* group;  ///< Its heading in the help. A rule with none has no flag.
  const char* form;   ///< Its value, as the help shows it; empty for a choice of names.
  const char* help;
  double least = 0;  ///< The range of each number in it. A `most` of infinity makes it a limit.
  double most = kMaxAmount;
};

/// The table of rules: calls `visit(info, member)` for each. Flags, keywords, the playground,
/// stored files and the checks of ranges all follow it. A new rule goes at the end.
template <class MaybeConstRules, class Visit>
void for_each_rule(MaybeConstRules& rules, const Visit& visit) {
  const auto rule = [&](auto& member, const RuleInfo& info) { visit(info, member); };
  const char* const moves = "Moves";
  const char* const heights = "Heights";
  const char* const body = "The agent's body";
  const char* const turns = "Turns and runs";
  const char* const vehicle = "Vehicles";
  rule(rules.moves,
       {"moves", moves, "4|8|16|32|any|6|18|26|0",
        "16 adds knight's moves, and 32 longer ones; any goes by straight legs; 6, 18 and 26 "
        "change floor; 0 leaves only leaps (8; 6 on hexagons; 26 in a volume; 4 on mazes, letters "
        "and digits)",
        0, kAnyAngle});
  rule(rules.cut_corners,
       {"cut_corners", moves, "", "Blocked cells that a diagonal may pass (never)"});
  rule(rules.diagonal_cost, {"diagonal_cost", moves, "L",
                             "A diagonal's length in cells, from 1 to 2 (its true length)", 1, 2});
  rule(rules.charge, {"charge", moves, "", "Pay for the cell entered, or the mean of both ends"});
  rule(rules.class_costs, {"class_costs", "", "COST,...", "What the cells of each class cost"});
  rule(rules.walk, {"walk", heights, "", "What a step costs: its length, or seconds on foot"});
  rule(rules.max_climb,
       {"max_climb", heights, "H|none", "The most height that a step may gain (none; 1 on letters)",
        0, kInfinity});
  rule(rules.max_drop,
       {"max_drop", heights, "H|none", "The most height that a step may lose", 0, kInfinity});
  rule(rules.max_uphill,
       {"max_uphill", heights, "PERCENT|none", "The steepest grade up", 0, kInfinity});
  rule(rules.max_downhill,
       {"max_downhill", heights, "PERCENT|none", "The steepest grade down", 0, kInfinity});
  rule(rules.z_scale,
       {"z_scale", heights, "K", "Multiplies heights: 0.3048 for feet (1)", 1 / kMaxAmount});
  rule(rules.agent_size, {"agent_size", body, "N",
                          "A square of N x N cells, placed by its top-left one (1)", 1, 1e6});
  rule(rules.radius,
       {"radius", body, "R", "A disc, which may touch a blocked cell but not overlap it (0)"});
  rule(rules.keep_away, {"keep_away", body, "R,W",
                         "Cells within R of a blocked cell cost up to 1 + W times as much"});
  rule(rules.turn_cost, {"turn_cost", turns, "C", "Added at each change of direction (0)"});
  rule(rules.leaps, {"leaps", moves, "DX,DY[,L]",
                     "One more move, over whatever lies between, priced as a step of length L"});
  rule(rules.walk_table, {"walk_table", "", "GRADE,COST", "What a unit of L costs at a grade"});
  rule(rules.angle_cost, {"angle_cost", turns, "C", "Added for each 90 degrees turned (0)"});
  rule(rules.max_turn, {"max_turn", turns, "A", "The sharpest turn, in degrees (180)", 0, 180});
  rule(rules.min_run, {"min_run", turns, "N",
                       "The fewest steps in a line, before a turn and at the goal (1)", 1, 1e6});
  rule(rules.max_run, {"max_run", turns, "N|none", "The most steps in a line", 1, 1e6});
  rule(rules.turn_radius, {"turn_radius", vehicle, "R",
                           "Drive a smooth path, nowhere tighter than R; 0 turns on the spot"});
  rule(rules.footprint, {"footprint", vehicle, "[[X,Y],...]",
                         "The vehicle's outline, with x forward and y to the left (a point)"});
  rule(rules.reverse_cost,
       {"reverse_cost", vehicle, "K", "Let it reverse, at K times the cost (it does not)", 1});
  rule(rules.climb_cost,
       {"climb_cost", heights, "C", "Added for each unit of height that a step gains (0)"});
  rule(rules.headroom, {"headroom", body, "N",
                        "In a volume: walk on blocked cells, with a body N cells tall", 1, 1e6});
}

}  // namespace wayfield
