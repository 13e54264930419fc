#include "wayfield/puzzles.hpp"

#include <algorithm>
#include <new>

#include "finder/ordered_search.hpp"
#include "grid/layer_view.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield {
namespace {

[[noreturn]] void refuse_puzzle(const Puzzle& puzzle, std::string_view problem) {
  throw Error(io::concat(puzzle.name, ": ", problem));
}

[[noreturn]] void refuse_other_map(const Puzzle& puzzle, std::string_view problem) {
  refuse_puzzle(puzzle, io::concat(problem, "; for any other map, use route"));
}

void list_rows_and_columns(std::size_t count, std::span<const Cell> cells, std::string& text) {
  text += io::concat(count, "\n");
  for (const Cell cell : cells) text += io::concat(cell.y, " ", cell.x, "\n");
}

}  // namespace

HillAnswer solve_hill_climb(const Puzzle& hill) {
  const Grid& grid = hill.map.grid;
  if (hill.map.format != "letters" || !grid.has_heights()) {
    refuse_other_map(hill, "is no hill of letters");
  }
  if (hill.starts.empty()) refuse_puzzle(hill, "has no start, S");
  if (hill.goals.empty()) refuse_puzzle(hill, "has no goal, E");

  // One field, which spreads backward from E, answers both parts.
  const Field field = Pathfinder(grid, hill.map.rules)
                          .field_to(FieldQuery{.places = {hill.goals.begin(), hill.goals.end()}});
  if (field.status() == Status::out_of_memory) throw std::bad_alloc();
  const Rect bounds = field.bounds();
  const auto row_at = [&](int y) {
    return field.costs().subspan(std::size_t(y - bounds.y) * bounds.width, bounds.width);
  };
  HillAnswer answer;
  for (const Cell start : hill.starts) {
    if (!bounds.contains(start)) continue;
    answer.part1 = std::min(answer.part1, row_at(start.y)[start.x - bounds.x]);
  }
  detail::LayerView(grid.heights()).visit([&](const auto* heights) {
    for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
      const auto* height = heights + std::size_t(y) * grid.width() + bounds.x;
      for (const double steps : row_at(y)) {
        // A branch that is seldom taken is quicker than a chain of minima.
        if ((*height++ == 0) & (steps < answer.part2)) [[unlikely]] {
          answer.part2 = steps;
        }
      }
    }
  });
  return answer;
}

PacmanAnswer solve_pacman(const Puzzle& board, PacmanSearch algorithm) {
  const Grid& grid = board.map.grid;
  if (board.starts.size() != 1 || board.goals.size() != 1 || grid.has_heights()) {
    refuse_other_map(board, "is no board of walls with one start and one goal");
  }
  if (grid.hex() != Hex::none || grid.wrap() != Wrap::none || grid.has_fences() ||
      grid.has_one_way_cells() || !grid.links().empty()) {
    refuse_other_map(
        board,
        "has hexagons, wrapped edges, fences, one-way cells or links, which the puzzle lacks");
  }
  if (grid.has_costs() || grid.has_classes() || grid.has_friction()) {
    refuse_other_map(board, "has costs, which the puzzle lacks");
  }
  if (grid.depth() > 1) refuse_other_map(board, "has floors, which the puzzle lacks");
  return detail::ordered_search(grid, board.starts[0], board.goals[0], algorithm);
}

std::string pacman_listing(const PacmanAnswer& answer) {
  std::string text;
  if (answer.path.empty()) return text;
  if (answer.algorithm == PacmanSearch::bfs || answer.algorithm == PacmanSearch::dfs) {
    list_rows_and_columns(answer.expanded.size(), answer.expanded, text);
  }
  list_rows_and_columns(answer.path.size() - 1, answer.path, text);
  return text;
}

}  // namespace wayfield
