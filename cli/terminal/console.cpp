#include "terminal/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

/// Every other name in backticks is its flag's, with underscores for dashes.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kRenamed = {{
    {"starts", "--from"},
    {"goals", "--to"},
    {"class_costs", "--legend"},
}};

std::string flag_for(std::string_view name) {
  for (const auto& [library_name, flag] : kRenamed) {
    if (name == library_name) return std::string(flag);
  }
  std::string flag = io::concat("--", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

[[noreturn]] void fail_to_print() {
  throw Error("the results cannot be written: " + std::generic_category().message(errno));
}

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void print(std::string_view results) {
  if (std::fwrite(results.data(), 1, results.size(), stdout) != results.size()) fail_to_print();
}

void flush_results() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_to_print();
}

void print_aside(std::string_view text) {
  std::fflush(stdout);  // Where both go to one place, they stay in order.
  std::fwrite(text.data(), 1, text.size(), stderr);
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
  return io::printable(text.append(message));
}

void report_error(std::string_view message) {
  print_aside("wayfield: " + in_flags(message) + "\n");
}

void report_warning(std::string_view message) { report_error(io::concat("warning: ", message)); }

Screen screen() {
  Screen found;
  const bool terminal = isatty(STDOUT_FILENO) != 0;
  found.colour = terminal && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  winsize size{};
  if (const auto columns = io::parse_number(variable("COLUMNS")); columns && *columns >= 1) {
    found.columns = static_cast<int>(std::min(*columns, 10'000.0));
  } else if (terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    found.columns = size.ws_col;
  }
  for (const char* name : {"LANG", "LC_CTYPE", "LC_ALL"}) {  // The last that is set wins.
    if (variable(name).empty()) continue;
    found.unicode = io::lower_case(variable(name)).find("utf") != std::string::npos;
  }
  return found;
}

}  // namespace wayfield::cli
