#include "commands/commands.hpp"
#include "flags/map_flags.hpp"
#include "flags/values.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"
#include "wayfield/puzzles.hpp"

namespace wayfield::cli {
namespace {

struct HillCommand {
  std::string file;
  bool json = false;

  void declare(const Flags& flags) {
    flags.argument("FILE", "The letters a to z with S and E, or - for standard input", file);
    flags.toggle("--json", "Print both answers as one JSON object", json);
  }

  [[nodiscard]] std::string map_name() const { return name_of_input(file); }

  [[nodiscard]] ExitStatus run() const {
    const HillAnswer answer = solve_hill_climb({load_map(file), map_name()});
    const auto text = [&](double steps) {
      return steps < kInfinity ? io::concat(steps) : json ? "null" : "no route";
    };
    const std::string first = text(answer.part1);
    const std::string second = text(answer.part2);
    print(json ? io::concat(R"({"part1": )", first, R"(, "part2": )", second, "}\n")
               : io::concat("Part 1: ", first, "\nPart 2: ", second, "\n"));
    return answer.part1 < kInfinity ? kSuccess : kNoRoute;
  }
};

struct PacmanCommand {
  std::string file;
  PacmanSearch algorithm = PacmanSearch::astar;

  void declare(const Flags& flags) {
    flags.argument("FILE", "A board, or - for standard input", file);
    flags.group(kSearchHeading)
        .value("--algorithm", form_of(kNames<PacmanSearch>),
               "bfs and dfs also list the cells expanded (astar)", [this](const std::string& text) {
                 algorithm =
                     to_choice<PacmanSearch>(io::lower_case(text) == "dijkstra" ? "ucs" : text);
               });
  }

  [[nodiscard]] std::string map_name() const { return name_of_input(file); }

  [[nodiscard]] ExitStatus run() const {
    const PacmanAnswer answer = solve_pacman({load_map(file), map_name()}, algorithm);
    if (answer.path.empty()) {
      report_error("no route: the food cannot be reached");
      return kNoRoute;
    }
    print(pacman_listing(answer));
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
