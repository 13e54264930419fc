// Walls of #, on a floor of dots or spaces. With a legend it reads any rectangle of characters.

#include <algorithm>
#include <array>

#include "io/characters/alphabet.hpp"
#include "io/characters/census.hpp"
#include "io/formats.hpp"
#include "io/legend.hpp"

namespace wayfield::io {
namespace {

constexpr Alphabet kMazeAlphabet{.walls = "#", .floor = ". ", .starts = "S", .goals = "EG"};

bool recognises_maze(Source& source, const LoadOptions& options) {
  const auto first = Lines(source.text()).next_filled();
  if (!first) return false;
  return !options.legend.empty() ||
         commonest_characters(source, options.legend) == Commonest::hashes_and_dots ||
         source.text().find_first_not_of("SEG \r\n") == std::string_view::npos;
}

/// Courses and contests mark the ends in other ways too. Such a pair counts where each letter is
/// on one cell, no other cell is a start or a goal, and the legend gives neither a meaning.
Alphabet with_its_own_ends(const CharacterRows& rows, const Legend& legend) {
  constexpr std::array<std::string_view, 6> kPairs = {"AB", "ST", "SF", "se", "sg", "st"};
  const auto names = [&](std::string_view key) {
    return std::ranges::count(legend, key, &LegendEntry::key) > 0;
  };
  if (names(kAnyKey) || rows.has('E') || rows.has('G')) return kMazeAlphabet;
  for (const std::string_view pair : kPairs) {
    const std::string_view start = pair.substr(0, 1);
    const std::string_view goal = pair.substr(1);
    if (names(start) || names(goal) || !rows.has(goal[0])) continue;
    if (rows.find(start).size() == 1 && rows.find(goal).size() == 1 &&
        (start == "S" || !rows.has('S'))) {
      return {.walls = kMazeAlphabet.walls,
              .floor = kMazeAlphabet.floor,
              .starts = start,
              .goals = goal};
    }
  }
  return kMazeAlphabet;
}

Reading read_maze(Source& source, const LoadOptions& options) {
  const std::string_view text = source.text();
  const bool dotted = text.find('.') != std::string_view::npos;
  Reading reading{.rules = {.moves = 4}};
  const CharacterRows rows(source, Lines(text), dotted ? Spaces::padding : Spaces::cells, reading,
                           wall_of(kMazeAlphabet, options.legend));
  read_walled(source, rows, with_its_own_ends(rows, options.legend), options, reading);
  return reading;
}

}  // namespace

const Format kMaze{"maze", recognises_maze, read_maze};

}  // namespace wayfield::io
