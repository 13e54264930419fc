#include <array>

#include "commands/commands.hpp"
#include "finder/ordered_search.hpp"
#include "flags/map_flags.hpp"
#include "flags/values.hpp"
#include "io/hill_climb.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {
namespace {

using detail::FrontierOrder;

struct HillCommand {
  std::string file;
  bool json = false;

  void declare(const Flags& flags) {
    flags.argument("FILE", "The letters a to z with S and E, or - for standard input", file);
    flags.toggle("--json", "Print both answers as one JSON object", json);
  }

  [[nodiscard]] std::string map_name() const { return name_of_input(file); }

  [[nodiscard]] ExitStatus run() const {
    const Map hill = load_map(file, io::hill_options());
    const auto refuse = [&](std::string_view problem) {
      throw Error(io::concat(map_name(), ": ", problem));
    };
    if (hill.format != "letters") refuse("is no hill of letters; wayfield route reads any map");
    if (hill.starts.empty()) refuse("has no start, S");
    if (hill.goals.empty()) refuse("has no goal, E");

    const io::HillAnswers answers = io::climb_hill(hill);
    const auto text = [&](double steps) {
      return steps < kInfinity ? io::concat(steps) : json ? "null" : "no route";
    };
    const std::string first = text(answers.from_start);
    const std::string second = text(answers.from_lowest);
    print(json ? io::concat(R"({"part1": )", first, R"(, "part2": )", second, "}\n")
               : io::concat("Part 1: ", first, "\nPart 2: ", second, "\n"));
    return answers.from_start < kInfinity ? kSuccess : kNoRoute;
  }
};

struct PacmanCommand {
  std::string file;
  FrontierOrder order = FrontierOrder::estimated;

  void declare(const Flags& flags) {
    static constexpr std::array<std::string_view, 4> kNames = {"bfs", "dfs", "ucs", "astar"};
    flags.argument("FILE", "A board, or - for standard input", file);
    flags.value("--algorithm", form_of(kNames), "bfs and dfs also list the cells expanded (astar)",
                [this](const std::string& text) {
                  order = to_choice<FrontierOrder>(
                      io::lower_case(text) == "dijkstra" ? "ucs" : text, kNames);
                });
  }

  static void print_cells(std::size_t count, const std::vector<Cell>& cells) {
    print(io::concat(count, "\n"));
    for (const Cell cell : cells) print(io::concat(cell.y, " ", cell.x, "\n"));
  }

  [[nodiscard]] std::string map_name() const { return name_of_input(file); }

  [[nodiscard]] ExitStatus run() const {
    const Map board = load_map(file, {});
    if (board.starts.size() != 1 || board.goals.size() != 1 || board.grid.has_heights()) {
      throw Error(
          map_name() +
          ": is no board of walls with one start and one goal; wayfield route reads any map");
    }
    const Grid& grid = board.grid;
    if (grid.hex() != Hex::none || grid.wrap() != Wrap::none || grid.has_fences() ||
        grid.has_one_way_cells() || !grid.links().empty()) {
      throw Error(map_name() + ": has hexagons, wrapped edges, fences, one-way cells or links, " +
                  "which the puzzle lacks; wayfield route reads any map");
    }
    const auto [expanded, path] =
        ordered_search(board.grid, board.starts[0], board.goals[0], order);
    if (path.empty()) {
      report_error("no route: the food cannot be reached");
      return kNoRoute;
    }
    if (order == FrontierOrder::oldest || order == FrontierOrder::newest) {
      print_cells(expanded.size(), expanded);
    }
    print_cells(path.size() - 1, path);
    return kSuccess;
  }
};

constexpr const char* kHillExample = "wayfield solve hill-climb hill.txt";
constexpr const char* kPacmanExample = "wayfield solve pacman pacman.txt --algorithm bfs";

void add_puzzles(const Flags& solve) {
  add_command<HillCommand>(
      solve, {"hill-climb", "The fewest steps to E from S, and from the best a", {kHillExample}});
  add_command<PacmanCommand>(solve, {"pacman", "HackerRank's PacMan searches", {kPacmanExample}});
}

}  // namespace

void add_solve(const Flags& parent) {
  parent.command({"solve", "Answer a puzzle in its own format", {kHillExample, kPacmanExample}},
                 add_puzzles);
}

}  // namespace wayfield::cli
