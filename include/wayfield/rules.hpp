#pragma once

/// @file
/// Rules: how an agent may move, and what a step costs.

#include <cstdint>
#include <optional>
#include <vector>

#include "wayfield/cell.hpp"

namespace wayfield {

/// A diagonal step passes between two side cells. This says whether none, one or both of them may
/// be cells where the agent cannot stand.
enum class CutCorners : std::uint8_t { never, one, always };

/// Whether a step pays the cost of the cell that it enters, or the mean cost of both its ends.
enum class Charge : std::uint8_t { entered, mean };

/// What a step of horizontal length L that gains the height dz costs, before that is multiplied by
/// the cost of its cells.
enum class Walk : std::uint8_t {
  distance,  ///< L, whatever the slope.
  tobler,    ///< Seconds at 6 exp(-3.5 |dz / L + 0.05|) km/h.
  naismith,  ///< Seconds: 0.72 L + k dz; k is 6 up, 1.9998 down, and -1.9998 past a 21.25% drop.
};

/// A row of `Rules::walk_table`.
struct GradeCost {
  double grade = 0;  ///< In percent: 100 dz / L, which is below 0 downhill.
  double cost = 0;   ///< The cost of one unit of horizontal length at this grade.

  friend constexpr bool operator==(GradeCost, GradeCost) = default;
};

/// A cell at a distance d < `reach` from a blocked cell has its cost multiplied by
/// 1 + `weight` (1 - d / `reach`).
struct KeepAway {
  double reach = 0;
  double weight = 0;

  friend constexpr bool operator==(KeepAway, KeepAway) = default;
};

/// An extra move of `x` columns and `y` rows, which jumps over any walls and fences between its
/// ends. The move in the opposite direction needs its own leap.
struct Leap {
  std::int32_t x = 0;
  std::int32_t y = 0;
  /// The leap is priced and limited as a step of this length. The default is the distance between
  /// its ends.
  std::optional<double> length{};

  friend constexpr bool operator==(Leap, Leap) = default;
};
/// The most leaps that a set of rules may have.
inline constexpr std::size_t kMaxLeaps = 100;

/// For `Rules::moves`: straight legs at any angle, in place of steps.
inline constexpr int kAnyAngle = 360;

/// How an agent may move, and what a step costs. Limits are inclusive. Distances are in the map's
/// units, between the centres of cells.
struct Rules {
  /// The steps that the agent can take. 4 goes along rows and columns, 8 adds diagonals, 16 adds
  /// knight's moves, and 32 adds moves of 3 by 1 and 3 by 2 cells. `kAnyAngle` goes in straight
  /// lines at any angle. 0 leaves only the `leaps`. On hexagons use 6; 8 means the same there.
  ///
  /// In a volume, all of those stay on one floor. 6, 18 and 26 fly to the cells that share a face,
  /// an edge or a corner with the agent's cell.
  int moves = 8;
  /// Whether a diagonal step may pass the corner of a blocked cell.
  CutCorners cut_corners = CutCorners::never;
  /// The length of a diagonal in cells, from 1 to 2. It needs square cells and 8 moves. The default
  /// is the true length.
  std::optional<double> diagonal_cost{};
  Charge charge = Charge::entered;  ///< Which cell's cost a step pays.
  /// Entry i multiplies the cost of each cell of class i. Infinity makes the class a wall, and a
  /// class with no entry costs 1. If the list is empty, `Layers::class_costs` applies.
  std::vector<double> class_costs{};

  Walk walk = Walk::distance;       ///< How the slope affects the cost of a step.
  double max_climb = kInfinity;     ///< The most height that one step may gain.
  double max_drop = kInfinity;      ///< The most height that one step may lose.
  double max_uphill = kInfinity;    ///< The steepest grade up: 100 dz / L.
  double max_downhill = kInfinity;  ///< The steepest grade down.
  double z_scale = 1;               ///< Multiplies heights, before the limits apply.

  /// The side of a square agent, in cells. The agent's position is its top-left cell. It pays the
  /// highest cost of the cells under it, and each of its cells obeys the height limits.
  int agent_size = 1;
  /// Makes the agent a disc, which may touch a blocked cell but not overlap it.
  double radius = 0;
  KeepAway keep_away{};       ///< Makes the cells near obstacles cost more.
  double turn_cost = 0;       ///< Added at each change of direction.
  std::vector<Leap> leaps{};  ///< Extra moves that jump over obstacles.
  /// Your own cost for each grade: two or more rows, in any order. `walk` must be `distance`. Costs
  /// are interpolated linearly between rows, and a grade outside the table is forbidden.
  std::vector<GradeCost> walk_table{};

  double angle_cost = 0;  ///< Added for each 90 degrees turned, in proportion.
  double max_turn = 180;  ///< The sharpest turn, in degrees. Going back is a turn of 180.
  /// The fewest straight steps before a turn, and before the goal. The first step may be a turn.
  int min_run = 1;
  std::optional<int> max_run{};  ///< The most steps in a straight line.

  /// Makes the agent a vehicle that follows a smooth path, with no curve of a smaller radius than
  /// this. With 0, the vehicle turns on the spot.
  std::optional<double> turn_radius{};
  /// A vehicle's outline, about the point that follows the path: x is forward and y to the left.
  std::vector<Point> footprint{};
  /// Lets a vehicle reverse, and multiplies the cost of doing so.
  std::optional<double> reverse_cost{};

  double climb_cost = 0;  ///< Added for each unit of height that a step gains.
  /// Makes the agent in a volume a walker that is this many cells tall and stands on top of blocked
  /// cells. It climbs and drops as far as `max_climb` and `max_drop` allow.
  std::optional<int> headroom{};

  friend bool operator==(const Rules&, const Rules&) = default;
};

/// Describes one rule, for front ends and stored files.
struct RuleInfo {
  const char* name;   ///< The name of its member and its keyword. Its flag has dashes instead.
  const char* group;  ///< Its heading in the help. A rule with none has no flag.
  const char* form;   ///< How the help shows its value. It is empty for a choice of names.
  const char* help;   ///< A short description. A last pair of parentheses holds the default.
  double least = 0;   ///< The lowest value of each number in the rule.
  /// The highest value. If this is infinity, the rule is a limit that can be off.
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
  rule(rules.moves, {"moves", moves, "4|8|16|32|any|6|18|26|0",
                     "How many directions a step can take. In a volume, 6, 18 and 26 fly between "
                     "floors. Use any for straight lines at any angle, or 0 for leaps only (8; 4 "
                     "on maps of mazes, letters or digits; 6 on hexagons; 26 in a volume)",
                     0, kAnyAngle});
  rule(rules.cut_corners,
       {"cut_corners", moves, "",
        "Whether a diagonal step may pass the corners of blocked cells (never)"});
  rule(rules.diagonal_cost, {"diagonal_cost", moves, "L",
                             "A diagonal's length in cells, from 1 to 2 (its true length)", 1, 2});
  rule(rules.charge,
       {"charge", moves, "",
        "A step pays the cost of the cell that it enters, or the mean of both its cells"});
  rule(rules.class_costs, {"class_costs", "", "COST,...", "The cost of each class of cell"});
  rule(rules.walk,
       {"walk", heights, "", "Price a step by its length or by its walking time in seconds"});
  rule(rules.max_climb,
       {"max_climb", heights, "H|none",
        "The most height that a step may gain (none; 1 on maps of letters)", 0, kInfinity});
  rule(rules.max_drop,
       {"max_drop", heights, "H|none", "The most height that a step may lose", 0, kInfinity});
  rule(rules.max_uphill, {"max_uphill", heights, "PERCENT|none",
                          "The steepest grade uphill, in percent", 0, kInfinity});
  rule(rules.max_downhill, {"max_downhill", heights, "PERCENT|none",
                            "The steepest grade downhill, in percent", 0, kInfinity});
  rule(rules.z_scale,
       {"z_scale", heights, "K", "Multiplies all heights; 0.3048 turns feet into metres (1)",
        1 / kMaxAmount});
  rule(rules.agent_size,
       {"agent_size", body, "N",
        "The side of a square agent, in cells. Its position is its top-left cell (1)", 1, 1e6});
  rule(rules.radius,
       {"radius", body, "R",
        "The radius of a round agent, which may touch a blocked cell but not overlap it (0)"});
  rule(rules.keep_away,
       {"keep_away", body, "R,W",
        "Cells within a reach R of a blocked cell cost up to 1 + W times as much, for a weight W"});
  rule(rules.turn_cost,
       {"turn_cost", turns, "C", "The extra cost of each change of direction (0)"});
  rule(rules.leaps,
       {"leaps", moves, "DX,DY[,L]",
        "An extra move of DX,DY cells that jumps over obstacles, priced as a step of length L"});
  rule(rules.walk_table,
       {"walk_table", "", "GRADE,COST", "The cost of one unit of length at each grade"});
  rule(rules.angle_cost,
       {"angle_cost", turns, "C", "The extra cost of each 90 degrees turned (0)"});
  rule(rules.max_turn, {"max_turn", turns, "A", "The sharpest turn, in degrees (180)", 0, 180});
  rule(rules.min_run,
       {"min_run", turns, "N", "The fewest straight steps before a turn or the goal (1)", 1, 1e6});
  rule(rules.max_run, {"max_run", turns, "N|none", "The most straight steps in a row", 1, 1e6});
  rule(rules.turn_radius,
       {"turn_radius", vehicle, "R",
        "Makes the agent a vehicle with this smallest turning radius; 0 turns on the spot"});
  rule(rules.footprint, {"footprint", vehicle, "[[X,Y],...]",
                         "The vehicle's outline, with x forward and y to the left (a point)"});
  rule(rules.reverse_cost,
       {"reverse_cost", vehicle, "K",
        "Lets the vehicle reverse, and multiplies the cost of reversing (no reversing)", 1});
  rule(rules.climb_cost,
       {"climb_cost", heights, "C", "The extra cost of each unit of height gained (0)"});
  rule(
      rules.headroom,
      {"headroom", body, "N",
       "In a volume, the agent walks on top of blocked cells and is this many cells tall", 1, 1e6});
}

}  // namespace wayfield
