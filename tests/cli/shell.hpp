#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/scratch.hpp"

namespace wayfield::testing {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the built command as a user would, in a scratch folder.
class Shell : public InScratchFolder {
 protected:
  /// A line for bash, in which `wayfield` is the built command.
  static Outcome run(const std::string& line);
  /// What `wayfield ARGUMENTS` prints. It must end with this status, and say nothing else.
  static std::string output(const std::string& arguments, int status = 0);
  /// The message of a command that must exit with 2 and print no result.
  static std::string refusal(const std::string& arguments);
};

}  // namespace wayfield::testing
