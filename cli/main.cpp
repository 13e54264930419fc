#include "commands/commands.hpp"
#include "terminal/interrupt.hpp"

namespace wayfield::cli {
namespace {

void add_commands(const Flags& program) {
  add_route(program);
  add_field(program);
  add_batch(program);
  add_matrix(program);
  add_index(program);
  add_compare(program);
  add_info(program);
  add_solve(program);
}

}  // namespace
}  // namespace wayfield::cli

int main(int argc, char** argv) {
  wayfield::cli::handle_interrupts();
  return wayfield::cli::Flags::main(
      argc, argv,
      {"wayfield",
       "Exact shortest paths on any grid",
       {"wayfield route maze.txt --show",
        "wayfield route costs.csv --as costs --from 0,0 --to 9,4 --json", "wayfield route --help"}},
      wayfield::cli::add_commands);
}
