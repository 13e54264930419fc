// Walls of #, on a floor of dots or spaces. With a legend it reads any rectangle of characters.

#include "io/characters/alphabet.hpp"
#include "io/characters/census.hpp"
#include "io/formats.hpp"

namespace wayfield::io {
namespace {

bool recognises_maze(Source& source, const LoadOptions& options) {
  const auto first = Lines(source.text()).next_filled();
  if (!first) return false;
  return !options.legend.empty() ||
         commonest_characters(source, options.legend) == Commonest::hashes_and_dots ||
         source.text().find_first_not_of("SEG \r\n") == std::string_view::npos;
}

Reading read_maze(Source& source, const LoadOptions& options) {
  const std::string_view text = source.text();
  const bool dotted = text.find('.') != std::string_view::npos;
  Reading reading{.rules = {.moves = 4}};
  const CharacterRows rows(source, Lines(text), dotted ? Spaces::padding : Spaces::cells, reading,
                           wall_of(kMazeAlphabet, options.legend));
  read_walled(source, rows, maze_alphabet(rows, options), options, reading);
  return reading;
}

}  // namespace

const Format kMaze{"maze", recognises_maze, read_maze};

}  // namespace wayfield::io
