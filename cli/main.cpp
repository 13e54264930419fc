#include "commands/commands.hpp"
#include "terminal/console.hpp"
#include "terminal/interrupt.hpp"

int main(int argc, char** argv) {
  wayfield::cli::handle_interrupts();
  wayfield::cli::buffer_results();
  return wayfield::cli::Flags::main(argc, argv, wayfield::cli::program());
}
