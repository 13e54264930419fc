#include "commands/commands.hpp"

namespace wayfield::cli {
namespace {

void add_commands(const Flags& parent) {
  add_route(parent);
  add_field(parent);
  add_batch(parent);
  add_matrix(parent);
  add_routes(parent);
  add_corridor(parent);
  add_network(parent);
  add_fleet(parent);
  add_index(parent);
  add_compare(parent);
  add_info(parent);
  add_solve(parent);
}

}  // namespace

Program program() {
  return {{"wayfield",
           "Exact shortest paths on any grid",
           {"# Solve a maze, and draw the route", "wayfield route maze.txt --show",
            "# Cross a table of costs, and print the route as JSON",
            "wayfield route costs.csv --as costs --from 0,0 --to 9,4 --json",
            "# See more examples, and the flags of a command", "wayfield route --help"}},
          add_commands};
}

}  // namespace wayfield::cli
