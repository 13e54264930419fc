// Berkeley's Pac-Man layouts: % is a wall, P the start, and each dot a goal. Ghosts (G) and
// capsules (o) are floor, as is the dash of a HackerRank board that has lost its header.

#include "io/characters/alphabet.hpp"
#include "io/characters/census.hpp"
#include "io/formats.hpp"

namespace wayfield::io {
namespace {

constexpr Alphabet kLayAlphabet{.walls = "%", .floor = " -Go", .starts = "P", .goals = "."};

bool recognises_lay(Source& source, const LoadOptions& options) {
  return commonest_characters(source, options.legend) == Commonest::percent_signs;
}

Reading read_lay(Source& source, const LoadOptions& options) {
  Reading reading{.rules = {.moves = 4}};
  const CharacterRows rows(source, Lines(source.text()), Spaces::padding, reading,
                           wall_of(kLayAlphabet, options.legend));
  read_walled(source, rows, kLayAlphabet, options, reading);
  return reading;
}

}  // namespace

const Format kLay{"lay", recognises_lay, read_lay};

}  // namespace wayfield::io
