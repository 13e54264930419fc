#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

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

  /// Runs `line` with an old file under each of these names. They must stay, and no other appear.
  static Outcome run_in_vain(const std::string& line, const std::vector<std::string>& outputs);
  /// Expects that of `wayfield ARGUMENTS` where no file may grow, and a message that says so.
  static void expect_full_disk(const std::string& arguments,
                               const std::vector<std::string>& outputs);
  /// Expects it of each way to end the command in the midst of writing. Its last output must be
  /// pipe.csv, and overfill that pipe, which holds it there.
  static void expect_clean_ends(const std::string& arguments,
                                const std::vector<std::string>& outputs, bool killed_too = true);
  /// An escape sequence, a C1 control, a right-to-left override, an overlong escape, a stray byte.
  static constexpr const char* kUnrulyName = "Z\x1b[2J\xc2\x9b\xe2\x80\xae\xc0\x9b\xff";
  /// It must show that name, and print nothing but lines of plain ASCII.
  static void expect_only_text(const Outcome& outcome);

  /// A sanitizer needs more address space than any limit allows.
  static bool can_limit_memory();
};

}  // namespace wayfield::testing
