#include "commands/commands.hpp"
#include "terminal/console.hpp"
#include "terminal/interrupt.hpp"
#include "terminal/system.hpp"

int main(int argc, char** argv) {
  namespace cli = wayfield::cli;
  cli::handle_interrupts();
  cli::buffer_results();
  const std::vector<std::string> words = cli::arguments(argc, argv);
  std::vector<const char*> pointers;
  pointers.reserve(words.size());
  for (const std::string& word : words) pointers.push_back(word.c_str());
  return cli::Flags::main(static_cast<int>(words.size()), pointers.data(), cli::program());
}
