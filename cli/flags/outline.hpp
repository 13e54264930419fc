#pragma once

// What a command declared, as plain data. The manual page and the completions are made from it.

#include <string>
#include <vector>

#include "flags/flags.hpp"

namespace wayfield::cli {

struct FlagOutline {
  std::string name;    ///< "--help", or "MAP" for an argument.
  std::string letter;  ///< "-h", if it has one.
  /// Empty if it takes no value. Else its alternatives, with | between them. One with no capital
  /// stands for itself, and FILE, MASK and PLACE for a file's name.
  std::string form;
  std::string help;
  std::string heading;

  bool operator==(const FlagOutline&) const = default;
};

struct Outline {
  CommandHelp help;
  std::string path;                      ///< "wayfield solve pacman"
  std::vector<FlagOutline> arguments{};  ///< Each is a file.
  std::vector<FlagOutline> flags{};
  std::vector<Outline> commands{};
};

}  // namespace wayfield::cli
