// One digit for each cell, with no separators. They are costs unless the options say otherwise.

#include <algorithm>

#include "io/characters/alphabet.hpp"
#include "io/characters/census.hpp"
#include "io/formats.hpp"

namespace wayfield::io {
namespace {

constexpr Alphabet kDigitEnds{.starts = "S", .goals = "EG"};
constexpr Alphabet kDigitCosts{.digits = Digits::costs};
constexpr Alphabet kDigitWalls{.walls = "123456789", .digits = Digits::walls};

bool recognises_digits(Source& source, const LoadOptions& options) {
  return commonest_characters(source, options.legend) == Commonest::digits;
}

Reading read_digits(Source& source, const LoadOptions& options) {
  Reading reading{.rules = {.moves = 4}};
  const CharacterRows rows(source, Lines(source.text()), Spaces::padding, reading);
  read_markers(rows, kDigitEnds, options, reading);
  if (options.as == Meaning::walls || (!options.legend.empty() && options.as != Meaning::heights)) {
    Alphabet alphabet = options.as == Meaning::walls ? kDigitWalls : kDigitCosts;
    // Among digits that the legend prices, as among walls, the ends are floor.
    alphabet.floor = options.as == Meaning::walls ? "0SEG" : "SEG";
    read_cells(source, rows, alphabet, options, reading);
    return reading;
  }
  auto& digits = reading.numbers.emplace<std::vector<float>>();
  const std::size_t others = read_ranks(rows, '0', 10, digits);
  if (std::ranges::any_of(digits, [](float digit) { return digit > 1 && digit < 10; })) {
    reading.usual_meaning = Meaning::costs;
  }
  // Where 0s and 1s have no meaning yet, that is the question to ask first.
  const bool has_meaning = options.as || reading.usual_meaning;
  if (others > (has_meaning ? 0 : reading.starts.size() + reading.goals.size())) {
    read_cells(source, rows, kDigitCosts, {.costs = options.costs}, reading);
  }
  return reading;
}

}  // namespace

const Format kDigits{"digits", recognises_digits, read_digits};

}  // namespace wayfield::io
