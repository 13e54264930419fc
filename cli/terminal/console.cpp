#include "terminal/console.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "io/text/encoding.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "terminal/system.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

[[noreturn]] void fail_to_print() {
  throw Error("the results cannot be written: " + std::generic_category().message(errno));
}

}  // namespace

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void buffer_results() {
  static std::array<char, 1 << 16> buffer;
  prepare_streams();
  if (!device_of(stdout).terminal) std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
}

void print(std::string_view results) {
  if (!write_text(stdout, results)) fail_to_print();
}

void flush_results() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_to_print();
}

void print_aside(std::string_view text) {
  std::fflush(stdout);  // Where both go to one place, they stay in order.
  write_text(stderr, text);
}

void report_error(std::string_view message) {
  print_aside("wayfield: " + io::in_flags(message) + "\n");
}

void report_warning(std::string_view message) {
  if (!message.empty()) report_error(io::concat("warning: ", message));
}

Terminal screen() {
  Terminal found;
  const Device device = device_of(stdout);
  found.colour = device.escapes && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  if (const auto columns = io::parse_number(variable("COLUMNS")); columns && *columns >= 1) {
    found.columns = static_cast<int>(std::min(*columns, 10'000.0));
  } else if (device.columns > 0) {
    found.columns = device.columns;
  }
  for (const char* name : {"LANG", "LC_CTYPE", "LC_ALL"}) {  // The last that is set wins.
    if (variable(name).empty()) continue;
    found.unicode = io::lower_case(variable(name)).find("utf") != std::string::npos;
  }
  found.unicode |= device.unicode;
  return found;
}

}  // namespace wayfield::cli
