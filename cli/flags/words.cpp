#include "flags/words.hpp"

#include <algorithm>
#include <filesystem>

#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

const FlagOutline* find_flag(const Outline& command, std::string_view name) {
  const auto found = std::ranges::find_if(command.flags, [&](const FlagOutline& flag) {
    return name == flag.name || (!name.empty() && name == flag.letter);
  });
  return found == command.flags.end() ? nullptr : &*found;
}

void check_command_name(const Outline& family, std::span<const char* const> words) {
  std::vector<std::string> known;
  known.reserve(family.commands.size());
  for (const Outline& command : family.commands) known.push_back(command.help.name);
  const std::string choices = io::concat(family.path, " has ", io::list(known));
  if (words.empty()) throw Error("name a command; " + choices);
  const std::string_view word = words[0];
  if (std::ranges::count(known, word) > 0 || find_flag(family, word) != nullptr) return;
  throw Error(io::concat(io::quote(word), " is not a command; ", choices,
                         word.starts_with('-') ? ". Flags go after the command" : ""));
}

/// `words` begin with the flag. Returns how many of them are its own.
std::size_t check_flag(const Outline& command, std::span<const char* const> words) {
  const std::string_view word = words[0];
  const std::string_view name = word.substr(0, word.find('='));
  const FlagOutline* const flag = find_flag(command, name);
  if (flag == nullptr) {
    std::string known;
    for (const FlagOutline& other : command.flags) known += " " + other.name;
    throw Error(
        io::concat(io::quote(name), " is not a flag of ", command.path, ", which has", known));
  }
  const bool joined = name.size() < word.size();
  if (flag->form.empty()) {
    if (joined) throw Error(io::concat(name, " takes no value; give it alone, or leave it out"));
    return 1;
  }
  const bool has_value = joined ? name.size() + 1 < word.size()
                                : words.size() > 1 && !std::string_view(words[1]).starts_with("--");
  if (!has_value) throw Error(io::concat(name, " takes ", flag->form, ", which is missing"));
  return joined ? 1 : 2;
}

void check_argument(const Outline& command, std::size_t position, std::string_view word) {
  if (position >= command.arguments.size()) {
    std::error_code ignored;
    const bool may_be_floor =
        find_flag(command, "--floor") != nullptr && std::filesystem::is_regular_file(word, ignored);
    throw Error(
        io::concat(io::quote(word), " is one argument too many; see ", command.path, " --help",
                   may_be_floor ? ". If it is the next floor up, put --floor before it" : ""));
  }
  if (word.empty()) throw Error(command.arguments[position].name + " is empty; name a file");
}

}  // namespace

void check_words(const Outline& command, std::span<const char* const> words) {
  if (!command.commands.empty()) {
    check_command_name(command, words);
    return;
  }
  std::size_t arguments = 0;
  bool flags_ended = false;
  while (!words.empty()) {
    const std::string_view word = words[0];
    std::size_t taken = 1;
    if (flags_ended || word.size() < 2 || !word.starts_with('-')) {
      check_argument(command, arguments++, word);
    } else if (word == "--") {
      flags_ended = true;
    } else {
      taken = check_flag(command, words);
    }
    words = words.subspan(taken);
  }
}

}  // namespace wayfield::cli
