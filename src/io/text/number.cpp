#include "io/text/number.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "io/text/encoding.hpp"

namespace wayfield::io {
namespace {

std::optional<double> parse_plain(std::string_view text) {
  double number = 0;
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
#else  // libc++ before version 20 has no from_chars for doubles.
  const std::string copy(text);
  char* end = nullptr;
  number = std::strtod(copy.c_str(), &end);
  if (copy.empty() || end != copy.c_str() + copy.size()) return std::nullopt;
  if (copy.find_first_of("xX \t") != std::string::npos) return std::nullopt;
#endif
  return number;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.size() == 1 && is_digit(text[0])) return text[0] - '0';
  if (const auto number = parse_plain(text)) return number;

  constexpr std::string_view kMinusSign = "\xe2\x88\x92";
  if (text.starts_with('+') && !text.starts_with("+-")) return parse_plain(text.substr(1));
  if (text.starts_with(kMinusSign)) return parse_plain("-" + std::string(text.substr(3)));
  constexpr std::array<std::string_view, 4> kMissing = {"na", "n/a", "#n/a", "null"};
  if (text.size() <= 4 && std::ranges::count(kMissing, lower_case(text)) > 0) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::nullopt;
}

bool is_whole(double number) { return std::isfinite(number) && number == std::floor(number); }

void append_number(std::string& text, double number) {
  std::array<char, 32> buffer;
  char* const first = buffer.data();
  char* const last = first + buffer.size();
  const bool whole = std::abs(number) < 0x1p53 && is_whole(number);
  text.append(first, whole ? std::to_chars(first, last, static_cast<std::int64_t>(number)).ptr
                           : std::to_chars(first, last, number).ptr);
}

}  // namespace wayfield::io
