#pragma once

#include <memory>

#include "flags/flags.hpp"

namespace wayfield::cli {

/// Adds a command that is a struct with `void declare(const Flags&)` and `ExitStatus run()`.
template <class Command>
void add_command(const Flags& parent, const CommandHelp& help) {
  const auto command = std::make_shared<Command>();
  command->declare(parent.command(help, [command] { return command->run(); }));
}

/// The whole command line.
[[nodiscard]] Program program();

void add_route(const Flags& parent);
void add_field(const Flags& parent);
void add_batch(const Flags& parent);
void add_matrix(const Flags& parent);
void add_index(const Flags& parent);
void add_compare(const Flags& parent);
void add_info(const Flags& parent);
void add_solve(const Flags& parent);

}  // namespace wayfield::cli
