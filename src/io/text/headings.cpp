#include "wayfield/headings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/number.hpp"
#include "io/text/values.hpp"
#include "wayfield/error.hpp"

namespace wayfield {

std::optional<double> parse_heading(std::string_view text) {
  if (const auto number = io::parse_number(io::trim(text))) {
    return std::isfinite(*number) ? number : std::nullopt;
  }
  std::string letters = io::lower_case(text);
  std::erase_if(letters,
                [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
  for (const std::string_view word : {"north", "east", "south", "west"}) {
    for (std::size_t at = 0; (at = letters.find(word, at)) != std::string::npos;) {
      letters.erase(++at, word.size() - 1);
    }
  }
  static constexpr std::array<std::string_view, 16> kPoints{"e",  "ene", "ne", "nne", "n",  "nnw",
                                                            "nw", "wnw", "w",  "wsw", "sw", "ssw",
                                                            "s",  "sse", "se", "ese"};
  const auto point = std::size_t(std::ranges::find(kPoints, letters) - kPoints.begin());
  return point < kPoints.size() ? std::optional(22.5 * double(point)) : std::nullopt;
}

double io::to_heading(std::string_view text) {
  if (const auto degrees = parse_heading(text)) return *degrees;
  throw Error("degrees anticlockwise from east, or a compass name such as north or NE");
}

}  // namespace wayfield
