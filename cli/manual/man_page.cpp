#include <fmt/core.h>

#include <algorithm>

#include "flags/help.hpp"
#include "manual/manual.hpp"

namespace wayfield::cli {
namespace {

using FlagList = std::vector<FlagOutline>;
using Commands = std::vector<const Outline*>;

/// Roff would set these characters as typography, which cannot be pasted into a shell.
std::string roff(std::string text) {
  for (const auto& [plain, escaped] : {std::pair{"\\", "\\e"},
                                       {"-", "\\-"},
                                       {"'", "\\(aq"},
                                       {"\"", "\\(dq"},
                                       {"~", "\\(ti"},
                                       {"^", "\\(ha"}}) {
    text = replaced(std::move(text), plain, escaped);
  }
  return text.starts_with('.') ? "\\&" + text : text;
}

std::string usage(const Outline& command) {
  std::string text = fmt::format("\\fB{}\\fR", roff(command.path));
  for (const FlagOutline& argument : command.arguments) {
    text += fmt::format(" \\fI{}\\fR", argument.name);
  }
  return text + " [\\fIFLAG\\fR]...\n";
}

std::string entries(const FlagList& flags) {
  std::string text;
  for (const FlagOutline& flag : flags) {
    text +=
        fmt::format(".TP\n\\fB{}{}\\fR{}\n{}\n",
                    flag.letter.empty() ? "" : roff(flag.letter) + ", ", roff(flag.name),
                    flag.form.empty() ? "" : " \\fI" + roff(flag.form) + "\\fR", roff(flag.help));
  }
  return text;
}

FlagList group_of(const Outline& command, const std::string& heading) {
  FlagList group = command.flags;
  std::erase_if(group, [&](const FlagOutline& flag) { return flag.heading != heading; });
  return group;
}

/// Whether several commands have flags under this heading, and all have the same ones.
bool is_shared(const Commands& commands, const std::string& heading) {
  std::vector<FlagList> groups;
  for (const Outline* command : commands) groups.push_back(group_of(*command, heading));
  std::erase(groups, FlagList{});
  return groups.size() > 1 && std::ranges::count(groups, groups[0]) == std::ssize(groups);
}

/// Whether it was not there before.
bool add_once(std::vector<std::string>& list, const std::string& text) {
  if (std::ranges::count(list, text) > 0) return false;
  list.push_back(text);
  return true;
}

std::string examples(const Commands& commands) {
  constexpr std::size_t kWidth = 68;  // With its indent, a line then fits in 80 columns.
  std::string text;
  for (const Outline* command : commands) {
    text += fmt::format(".PP\n{}:\n.RS 2\n.EX\n", roff(command->help.summary));
    for (const std::string& example : command->help.examples)
      text += roff(folded(example, kWidth)) + "\n";
    text += ".EE\n.RE\n";
  }
  return text;
}

}  // namespace

Blanks man_page_blanks(const Outline& program) {
  Commands commands = all_commands(program);
  std::erase_if(commands, [](const Outline* command) { return !command->commands.empty(); });
  Blanks blanks = {{"VERSION", WAYFIELD_VERSION},
                   {"SUMMARY", roff(program.help.summary)},
                   {"PROGRAM_FLAGS", entries(program.flags)},
                   {"EXAMPLES", examples(commands)}};
  std::vector<std::string> described;
  for (const Outline* command : commands) {
    blanks["SYNOPSIS"] += usage(*command) + ".br\n";
    FlagList own = command->arguments;
    std::vector<std::string> shared;
    for (const FlagOutline& flag : command->flags) {
      if (flag.heading == kHelpHeading) continue;
      if (is_shared(commands, flag.heading)) {
        add_once(shared, flag.heading);
      } else {
        own.push_back(flag);
      }
    }
    std::string names;
    for (const std::string& heading : shared) {
      names += fmt::format("{} \\fB{}\\fR", names.empty() ? " It also takes the flags under" : ",",
                           roff(heading));
      if (!add_once(described, heading)) continue;
      blanks["SHARED_FLAGS"] +=
          fmt::format(".SS {}\n{}", roff(heading), entries(group_of(*command, heading)));
    }
    blanks["COMMANDS"] +=
        fmt::format(".SS {}\n{}.{}\n{}", roff(command->path), roff(command->help.summary),
                    names.empty() ? "" : names + ".", entries(own));
  }
  return blanks;
}

}  // namespace wayfield::cli
