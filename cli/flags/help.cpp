#include "flags/help.hpp"

#include <algorithm>
#include <sstream>

namespace wayfield::cli {
namespace {

constexpr std::size_t kHelpWidth = 100;
constexpr std::size_t kHelpColumn = 28;

/// A name, and its description in a column beside it.
std::string entry(const std::string& name, const std::string& description) {
  std::string text;
  std::string line = "  " + name + " ";
  std::istringstream words(description);
  if (line.size() >= kHelpColumn) {
    text = "  " + name + "\n";
    line.clear();
  }
  line.resize(kHelpColumn - 1, ' ');
  for (std::string word; words >> word; line += " " + word) {
    if (line.size() + word.size() < kHelpWidth) continue;
    text += line + "\n";
    line.assign(kHelpColumn - 1, ' ');
  }
  return text + line + "\n";
}

std::string entry(const FlagOutline& flag) {
  return entry((flag.letter.empty() ? "" : flag.letter + ", ") + flag.name +
                   (flag.form.empty() ? "" : " " + flag.form),
               flag.help);
}

/// In the order of their first flags, but those that few users need come last.
std::vector<std::string> headings_of(const Outline& command) {
  std::vector<std::string> headings;
  for (const FlagOutline& flag : command.flags) {
    if (std::ranges::count(headings, flag.heading) == 0) headings.push_back(flag.heading);
  }
  for (const char* const last : {kSearchHeading, kHelpHeading}) {
    if (std::erase(headings, last) > 0) headings.emplace_back(last);
  }
  return headings;
}

}  // namespace

std::string folded(const std::string& line, std::size_t width) {
  const auto cut = line.size() > width ? line.rfind(" --", width - 2) : std::string::npos;
  if (cut == std::string::npos || cut <= 4) return line;
  return line.substr(0, cut) + " \\\n" + folded("   " + line.substr(cut), width);
}

std::string help_text(const Outline& command) {
  std::string text = command.help.summary + ".\n\nExamples:\n";
  for (const std::string& example : command.help.examples) {
    text += folded("  " + example, kHelpWidth) + "\n";
  }

  text += "\nUsage: " + command.path + (command.commands.empty() ? "" : " COMMAND");
  for (const FlagOutline& argument : command.arguments) text += " " + argument.name;
  text += command.commands.empty() ? " [FLAGS]    Defaults are in parentheses.\n" : "\n";
  for (const FlagOutline& argument : command.arguments) text += entry(argument);

  if (!command.commands.empty()) text += "\nCommands:\n";
  for (const Outline& inner : command.commands) text += entry(inner.help.name, inner.help.summary);

  for (const std::string& heading : headings_of(command)) {
    text += "\n" + heading + ":\n";
    for (const FlagOutline& flag : command.flags) {
      if (flag.heading == heading) text += entry(flag);
    }
  }
  return text;
}

}  // namespace wayfield::cli
