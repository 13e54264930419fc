#pragma once

// Puzzles that have an answer of their own. Link wayfield::io.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/map.hpp"
#include "wayfield/names.hpp"

namespace wayfield {

/// A map with its starts and goals. It refers to a `Map`, or to the same parts kept elsewhere.
struct Puzzle {
  Puzzle(const Map& whole, std::string_view its_name = "the map")
      : Puzzle(whole, whole.starts, whole.goals, its_name) {}
  Puzzle(MapView view, std::span<const Cell> its_starts, std::span<const Cell> its_goals,
         std::string_view its_name = "the map")
      : map(view), starts(its_starts), goals(its_goals), name(its_name) {}

  MapView map;
  std::span<const Cell> starts;
  std::span<const Cell> goals;
  std::string_view name;  ///< Stands for it in messages.
};

/// The fewest steps to E: infinite where there is no route.
struct HillAnswer {
  double part1 = kInfinity;  ///< From S.
  double part2 = kInfinity;  ///< From the best a, of which S is one.
};

/// Advent of Code 2022, day 12. Throws `Error` for a map that is no hill of letters with S and E.
[[nodiscard]] HillAnswer solve_hill_climb(const Puzzle& hill);

/// Which cell leaves the frontier next. Neighbours join it in the order up, left, right, down.
enum class PacmanSearch : std::uint8_t {
  bfs,    ///< The oldest. A cell joins the frontier once.
  dfs,    ///< The newest, likewise. Its path need not be a shortest one.
  ucs,    ///< The one with the fewest steps so far; of equals, the oldest.
  astar,  ///< The same, plus the Manhattan distance to the goal.
};

template <>
inline constexpr auto kNames<PacmanSearch> = names_of("bfs", "dfs", "ucs", "astar");

struct PacmanAnswer {
  PacmanSearch algorithm = PacmanSearch::astar;
  std::vector<Cell> expanded{};  ///< In order, with the start and the goal.
  std::vector<Cell> path{};      ///< Empty if there is none.
};

/// HackerRank's PacMan searches, on four moves. Throws `Error` for a map that has more than walls,
/// or has not just one start and one goal.
[[nodiscard]] PacmanAnswer solve_pacman(const Puzzle& board,
                                        PacmanSearch algorithm = PacmanSearch::astar);

/// What those challenges expect: the number of steps, and each cell of the path as "row column".
/// For `bfs` and `dfs` the cells expanded come first, likewise. It is empty if there is no path.
[[nodiscard]] std::string pacman_listing(const PacmanAnswer& answer);

}  // namespace wayfield
