// One digit for each cell, with no separators. They are costs unless the options say otherwise.

#include <algorithm>

#include "io/characters/alphabet.hpp"
#include "io/characters/census.hpp"
#include "io/formats.hpp"

namespace wayfield::io {
namespace {

constexpr Alphabet kCosts{.digits = Digits::costs};
constexpr Alphabet kWalls{.walls = "123456789", .floor = "0", .digits = Digits::walls};

bool recognises(Source& source, const LoadOptions& options) {
  return commonest_characters(source, options.legend) == Commonest::digits;
}

Reading read(Source& source, const LoadOptions& options) {
  Reading reading{.rules = {.moves = 4}};
  const CharacterRows rows(source, Lines(source.text()), Spaces::padding, reading);
  read_markers(rows, kCosts, options, reading);
  if (options.as == Meaning::walls || (!options.legend.empty() && options.as != Meaning::heights)) {
    read_cells(source, rows, options.as == Meaning::walls ? kWalls : kCosts, options, reading);
    return reading;
  }
  auto& digits = reading.numbers.emplace<std::vector<float>>();
  if (read_ranks(rows, '0', 10, digits) > 0) {
    read_cells(source, rows, kCosts, {.costs = options.costs}, reading);
  }
  if (std::ranges::any_of(digits, [](float digit) { return digit > 1; })) {
    reading.usual_meaning = Meaning::costs;
  }
  return reading;
}

}  // namespace

const Format kDigits{"digits", recognises, read};

}  // namespace wayfield::io
