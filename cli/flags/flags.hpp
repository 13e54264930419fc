#pragma once

// How a command declares its arguments. It keeps CLI11, which is slow to compile, in one file.

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}  // namespace CLI

namespace wayfield::cli {

enum ExitStatus : int { kSuccess = 0, kNoRoute = 1, kBadInput = 2 };

inline constexpr const char* kSearchHeading = "The search";
inline constexpr const char* kHelpHeading = "Help";

struct CommandHelp {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  ///< Command lines, and comments that begin with "#".
};

class Flags;
struct Outline;

struct Program {
  CommandHelp help;
  void (*declare)(const Flags&);
};

/// The flags of one command. Whatever they refer to must live as long as its `run` does.
/// A flag's `form` also tells the shells what to offer: see `FlagOutline`.
class Flags {
 public:
  using Declare = std::function<void(const Flags&)>;
  using Run = std::function<ExitStatus()>;
  /// Throws `Error` with what it expected, such as "a number".
  using Take = std::function<void(const std::string&)>;

  /// Declares the commands, reads the arguments, and runs the command that they name. Bad input
  /// becomes a message and `kBadInput`.
  static ExitStatus main(int argc, const char* const* argv, const Program& program);
  /// Declares the commands, and runs none.
  [[nodiscard]] static Outline outline(const Program& program);

  /// With no `run`, it is a family of further commands. For a quick start, `main` calls `declare`
  /// only once the command is named.
  void command(const CommandHelp& help, Declare declare, Run run = {}) const;
  /// The same command, under another heading of its help.
  [[nodiscard]] Flags group(const std::string& heading) const;

  void argument(const std::string& name, const std::string& help, std::string& target) const;
  void toggle(const std::string& name, const std::string& help, bool& target) const;
  void text(const std::string& name, const std::string& form, const std::string& help,
            std::string& target) const;
  void repeated(const std::string& name, const std::string& form, const std::string& help,
                std::vector<std::string>& target) const;
  /// `take` gets each value that the flag is given, in order.
  void value(const std::string& name, const std::string& form, const std::string& help,
             Take take) const;
  /// Whether a flag of this command is among the arguments. Ask only once the command runs.
  [[nodiscard]] bool given(const std::string& name) const;

 private:
  struct Call;

  Flags(CLI::App& app, Call* call) : app_(&app), call_(call) {}
  void declare(const Program& program) const;

  CLI::App* app_;
  Call* call_;  ///< Null where nothing will run.
  std::string heading_ = "Output";
};

}  // namespace wayfield::cli
