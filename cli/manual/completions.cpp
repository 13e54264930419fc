#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "manual/manual.hpp"

namespace wayfield::cli {
namespace {

/// What a shell may offer as a flag's value.
struct Offer {
  std::string words;  ///< With spaces between them.
  bool files = false;
};

void add_word(std::string& words, const std::string& word) {
  if (!word.empty()) words += (words.empty() ? "" : " ") + word;
}

Offer offer_for(const FlagOutline& flag) {
  Offer offer;
  std::istringstream form(flag.form);
  for (std::string word; std::getline(form, word, '|');) {
    offer.files |= word.starts_with("FILE") || word == "MASK" || word == "PLACE";
    if (std::ranges::none_of(word, [](char c) { return c >= 'A' && c <= 'Z'; }))
      add_word(offer.words, word);
  }
  return offer;
}

/// One word in all three shells.
std::string in_quotes(const std::string& text) { return "'" + replaced(text, "'", "'\\''") + "'"; }

/// The cases of a command's flags that take values, then that of the command itself.
std::string bash_cases(const Outline& command) {
  std::string cases;
  std::string flags;
  for (const FlagOutline& flag : command.flags) {
    add_word(flags, flag.name);
    if (flag.form.empty()) continue;
    const Offer offer = offer_for(flag);
    cases += fmt::format("    '{}:{}') words='{}' files={:d} ;;\n", command.path, flag.name,
                         offer.words, offer.files);
  }
  std::string names;
  for (const Outline& child : command.commands) add_word(names, child.help.name);
  return cases + fmt::format("    '{}:'*) words='{}' files={:d} flags='{}' ;;\n", command.path,
                             names, !command.arguments.empty(), flags);
}

/// Inside a specification for _arguments.
std::string zsh_text(std::string text) {
  for (const std::string special : {"\\", ":", "[", "]"}) {
    text = replaced(std::move(text), special, "\\" + special);
  }
  return text;
}

std::string zsh_case(const Outline& command) {
  std::string text = fmt::format("  '{}')\n    specs=(\n", command.path);
  for (const FlagOutline& flag : command.flags) {
    std::string spec = fmt::format("{}[{}]", flag.name, zsh_text(flag.help));
    if (!flag.form.empty()) {
      const Offer offer = offer_for(flag);
      const std::string action = offer.files           ? "_files"
                                 : offer.words.empty() ? " "
                                                       : "(" + offer.words + ")";
      spec = fmt::format("*{}=[{}]:{}:{}", flag.name, zsh_text(flag.help), zsh_text(flag.form),
                         action);
    }
    text += "      " + in_quotes(spec) + "\n";
  }
  for (const FlagOutline& argument : command.arguments) {
    text += fmt::format("      ':{}:_files'\n", argument.name);
  }
  text += "    )\n";
  for (const Outline& child : command.commands) {
    text += fmt::format("    names+=({})\n", in_quotes(child.help.name + ":" + child.help.summary));
  }
  return text + "    ;;\n";
}

std::string fish_lines(const Outline& command) {
  const std::string start = fmt::format("complete -c wayfield -n '__wayfield_in {}'", command.path);
  std::string text = command.arguments.empty() ? start + " -f\n" : "";
  for (const Outline& child : command.commands) {
    text += fmt::format("{} -a {} -d {}\n", start, child.help.name, in_quotes(child.help.summary));
  }
  for (const FlagOutline& flag : command.flags) {
    const Offer offer = offer_for(flag);
    text += fmt::format("{} -l {}{}{} -d {}\n", start, flag.name.substr(2),
                        flag.form.empty() ? ""
                        : offer.files     ? " -r"
                                          : " -x",
                        offer.words.empty() ? "" : " -a " + in_quotes(offer.words),
                        in_quotes(flag.help));
  }
  return text;
}

}  // namespace

Blanks completion_blanks(const Outline& program) {
  Blanks blanks;
  for (const Outline* command : all_commands(program)) {
    add_word(blanks["PATHS"], in_quotes(command->path));
    blanks["BASH_CASES"] += bash_cases(*command);
    blanks["ZSH_CASES"] += zsh_case(*command);
    blanks["FISH_LINES"] += fish_lines(*command);
  }
  return blanks;
}

}  // namespace wayfield::cli
