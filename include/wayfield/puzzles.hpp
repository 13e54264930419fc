#pragma once

/// @file
/// Solvers for programming puzzles that expect a particular answer. Link `wayfield::io`.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/map.hpp"
#include "wayfield/names.hpp"

namespace wayfield {

/// A map with its starts and goals. The data that it refers to must outlive it.
struct Puzzle {
  /// Refers to a whole map.
  Puzzle(const Map& whole, std::string_view its_name = "the map")
      : Puzzle(whole, whole.starts, whole.goals, its_name) {}
  /// Refers to parts that you keep separately.
  Puzzle(MapView view, std::span<const Cell> its_starts, std::span<const Cell> its_goals,
         std::string_view its_name = "the map")
      : map(view), starts(its_starts), goals(its_goals), name(its_name) {}

  MapView map;
  std::span<const Cell> starts;
  std::span<const Cell> goals;
  std::string_view name;  ///< What messages call the map.
};

/// The fewest steps to E, or infinity if there is no route.
struct HillAnswer {
  double part1 = kInfinity;  ///< Starting from S.
  double part2 = kInfinity;  ///< Starting from the best cell of height a, which includes S.
};

/// Solves day 12 of Advent of Code 2022. Throws `Error` unless the map is made of letters, with an
/// S and an E.
[[nodiscard]] HillAnswer solve_hill_climb(const Puzzle& hill);

/// Which cell leaves the frontier next. Neighbours join it in the order up, left, right, down.
enum class PacmanSearch : std::uint8_t {
  bfs,    ///< The oldest cell. A cell joins the frontier only once.
  dfs,    ///< The newest cell, which also joins only once. The path may not be the shortest.
  ucs,    ///< The cell with the fewest steps so far. The oldest wins a tie.
  astar,  ///< Like `ucs`, but it adds the Manhattan distance to the goal.
};

template <>
inline constexpr auto kNames<PacmanSearch> = names_of("bfs", "dfs", "ucs", "astar");

/// The answer of `solve_pacman`.
struct PacmanAnswer {
  PacmanSearch algorithm = PacmanSearch::astar;
  std::vector<Cell> expanded{};  ///< The expanded cells in order, including the start and the goal.
  std::vector<Cell> path{};      ///< Empty if there is none.
};

/// Runs one of HackerRank's PacMan searches, with four moves. Throws `Error` unless the map has
/// only walls and open cells, with exactly one start and one goal.
[[nodiscard]] PacmanAnswer solve_pacman(const Puzzle& board,
                                        PacmanSearch algorithm = PacmanSearch::astar);

/// The output that HackerRank expects: the number of steps, and then each cell of the path as "row
/// column". For `bfs` and `dfs`, the expanded cells come first, in the same form. The text is empty
/// if there is no path.
[[nodiscard]] std::string pacman_listing(const PacmanAnswer& answer);

}  // namespace wayfield
