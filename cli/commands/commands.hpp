#pragma once

#include <memory>
#include <new>

#include "flags/flags.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

/// Adds a command that is a struct with `void declare(const Flags&)`, `ExitStatus run()` and
/// `std::string map_name()`.
template <class Command>
void add_command(const Flags& parent, const CommandHelp& help) {
  const auto command = std::make_shared<Command>();
  const auto declare = [command](const Flags& flags) { command->declare(flags); };
  parent.command(help, declare, [command] {
    try {
      return command->run();
    } catch (const std::bad_alloc&) {
      throw Error(command->map_name() + ": there is not enough memory for this work. Allow more, " +
                  "or try a smaller map");
    }
  });
}

/// The whole command line.
[[nodiscard]] Program program();

void add_route(const Flags& parent);
void add_field(const Flags& parent);
void add_batch(const Flags& parent);
void add_matrix(const Flags& parent);
void add_routes(const Flags& parent);
void add_corridor(const Flags& parent);
void add_network(const Flags& parent);
void add_fleet(const Flags& parent);
void add_index(const Flags& parent);
void add_compare(const Flags& parent);
void add_info(const Flags& parent);
void add_solve(const Flags& parent);

}  // namespace wayfield::cli
