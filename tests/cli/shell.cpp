#include "cli/shell.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>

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

Outcome Shell::run_in_vain(const std::string& line, const std::vector<std::string>& outputs) {
  for (const std::string& name : outputs) write(name, "old");
  const std::set<std::string> before = files();
  Outcome outcome = run(line);
  EXPECT_EQ(files(), before) << line;
  for (const std::string& name : outputs) EXPECT_TRUE(read(name) == "old") << line;
  return outcome;
}

void Shell::expect_full_disk(const std::string& arguments,
                             const std::vector<std::string>& outputs) {
  // The limit would stop the message too, on its way to a file.
  const Outcome outcome = run_in_vain(
      "set -o pipefail; (ulimit -f 0; exec wayfield " + arguments + ") 2>&1 | cat", outputs);
  EXPECT_EQ(outcome.status, 2) << arguments;
  EXPECT_THAT(outcome.out, ::testing::MatchesRegex("wayfield: [^\n]*: cannot be written[^\n]*\n"));
}

void Shell::expect_clean_ends(const std::string& arguments, const std::vector<std::string>& outputs,
                              bool killed_too) {
  run("mkfifo pipe.csv");
  const std::string midway = "set -m; env --default-signal wayfield " + arguments +
                             " &\nexec 3<pipe.csv; read -r -n 1 <&3\n";
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGKILL}) {
    if (signal == SIGKILL && !killed_too) continue;
    const std::string end =
        signal == SIGPIPE ? "exec 3<&-" : "kill -" + std::to_string(signal) + " $!";
    EXPECT_EQ(run_in_vain(midway + end + "; wait $!", outputs).status, 128 + signal) << arguments;
  }
  std::filesystem::remove("pipe.csv");
}

void Shell::expect_only_text(const Outcome& outcome) {
  const std::string text = outcome.out + outcome.err;
  EXPECT_THAT(text, ::testing::HasSubstr("[2J"));
  const auto is_plain = [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); };
  EXPECT_TRUE(std::ranges::all_of(text, is_plain)) << ::testing::PrintToString(text);
}

bool Shell::can_limit_memory() { return run("ulimit -v 1048576; wayfield --version").status == 0; }

}  // namespace wayfield::testing
