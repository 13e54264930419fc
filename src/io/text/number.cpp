#include "io/text/number.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "io/system/system.hpp"

namespace wayfield::io {

std::optional<double> parse_number(std::string_view text) {
#ifdef __cpp_lib_to_chars  // It is four times as fast as strtod, but libc++ has long lacked it.
  double plain = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), plain);
  if (error == std::errc{} && stop == text.data() + text.size()) return plain;
#endif
  if (text.empty() || text.find_first_of("xX \t\r\n") != std::string_view::npos)
    return std::nullopt;
  return read_c_number(text);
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

std::string fixed(double number, int decimals) {
  std::array<char, 340> buffer;  // The largest double has 309 digits.
  char* const first = buffer.data();
  return {
      first,
      std::to_chars(first, first + buffer.size(), number, std::chars_format::fixed, decimals).ptr};
}

std::string rounded_text(double number, int digits, double whole_below) {
  const double size = std::abs(number);
  const bool whole = size >= std::pow(10, digits - 1) && size < whole_below;
  std::array<char, 32> text{};
  const auto format = whole ? std::chars_format::fixed : std::chars_format::general;
  // Adding 0 turns -0 into 0.
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number + 0.0, format,
                                     whole ? 0 : digits)
                           .ptr};
}

}  // namespace wayfield::io
