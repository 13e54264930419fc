#include "io/text/flags.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// Every other name in backticks is its flag's, with underscores for dashes.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kRenamed = {{
    {"starts", "--from"},
    {"goals", "--to"},
    {"class_costs", "--legend"},
    {"floors", "--floor"},
    {"leaps", "--leap"},
}};

}  // namespace

std::string flag_for(std::string_view name) {
  for (const auto& [library_name, flag] : kRenamed) {
    if (name == library_name) return std::string(flag);
  }
  std::string flag = concat("--", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string in_flags(std::string_view message) {
  std::string text;
  for (std::size_t open = 0; (open = message.find('`')) != std::string_view::npos;) {
    const std::size_t close = message.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
    const bool named = close < message.size() && close > open + 1 && message[close] == '`' &&
                       (open == 0 || message[open - 1] == ' ' || message[open - 1] == '(');
    text += message.substr(0, open);
    text += named ? flag_for(message.substr(open + 1, close - open - 1)) : "`";
    message.remove_prefix((named ? close : open) + 1);
  }
  return printable(text.append(message));
}

}  // namespace wayfield::io
