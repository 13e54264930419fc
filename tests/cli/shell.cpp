#include "cli/shell.hpp"

#include <sys/wait.h>

namespace wayfield::testing {

Outcome Shell::run(const std::string& line) {
  write(".line", "export PATH='" WAYFIELD_COMMAND_FOLDER "':$PATH LC_ALL=C COLUMNS=100\n" + line);
  const int status = std::system("bash .line </dev/null >.out 2>.err");
  Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
  for (const char* name : {".line", ".out", ".err"}) std::filesystem::remove(name);
  return outcome;
}

std::string Shell::output(const std::string& arguments, int status) {
  const Outcome outcome = run("wayfield " + arguments);
  EXPECT_EQ(outcome.status, status) << arguments;
  EXPECT_EQ(outcome.err, "") << arguments;
  return outcome.out;
}

std::string Shell::refusal(const std::string& arguments) {
  const Outcome outcome = run("wayfield " + arguments);
  EXPECT_EQ(outcome.status, 2) << arguments;
  EXPECT_EQ(outcome.out, "") << arguments;
  return outcome.err;
}

}  // namespace wayfield::testing
