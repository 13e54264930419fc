// Heights as the letters a to z. The start S is as high as an a, and the goal E as a z.

#include <algorithm>

#include "io/characters/alphabet.hpp"
#include "io/characters/census.hpp"
#include "io/formats.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr Alphabet kLettersAlphabet{
    .floor = "abcdefghijklmnopqrstuvwxyz", .starts = "S", .goals = "E"};
constexpr unsigned char kLetterCount = 26;

/// Whether the legend's star is meant for letters. One that only adds walls to heights is not.
bool star_covers_letters(const Legend& legend) {
  return std::ranges::count(legend, kAnyKey, &LegendEntry::key) > 0 &&
         std::ranges::any_of(legend, [](const auto& entry) { return entry.cost < kInfinity; });
}

bool recognises_letters(Source& source, const LoadOptions& options) {
  // Priced by a legend, letters may be kinds of ground, which the maze format reads.
  const bool are_ground = options.as ? options.as != Meaning::heights && !options.legend.empty()
                                     : star_covers_letters(options.legend);
  if (are_ground) return false;
  return commonest_characters(source, options.legend) == Commonest::letters;
}

void add_to_marker(const std::string& name, const std::vector<Cell>& cells,
                   const LoadOptions& options, Reading& reading) {
  if (cells.empty() || std::ranges::count(options.markers, name) == 0) return;
  auto marker = std::ranges::find(reading.markers, name, &Marker::name);
  if (marker == reading.markers.end()) marker = reading.markers.insert(marker, {name});
  marker->cells.insert(marker->cells.end(), cells.begin(), cells.end());
}

/// A character of the legend that is no letter has no height, so it can only be a wall.
void check_heights(const Source& source, const CharacterRows& rows, std::vector<float>& heights,
                   const Reading& reading) {
  const Layers& layers = reading.layers;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (heights[i] < kLetterCount) continue;
    const Cell cell = reading.cell_at(i);
    const Line& row = rows.rows()[cell.y];
    const auto byte = static_cast<unsigned char>(row.text[cell.x]);
    heights[i] = byte == 'E' ? kLetterCount - 1 : 0;
    const bool wall = !layers.walls.empty() && layers.walls[i] != 0;
    if (wall || byte == 'S' || byte == 'E') continue;
    source.fail(row.number, cell,
                concat(quote(rows.character_of(byte)), " has no height, so `legend` ",
                       "can only make it a wall; for kinds of ground, add `as` costs"));
  }
}

Reading read_letters(Source& source, const LoadOptions& options) {
  if (options.as && options.as != Meaning::heights) {
    source.fail("holds letters, which are heights unless `legend` gives each a cost");
  }
  Reading reading{.rules = {.moves = 4, .max_climb = 1}};
  const CharacterRows rows(source, Lines(source.text()), Spaces::padding, reading);
  read_markers(rows, kLettersAlphabet, options, reading);
  add_to_marker("a", reading.starts, options, reading);
  add_to_marker("z", reading.goals, options, reading);

  auto& heights = reading.layers.heights.emplace<std::vector<float>>();
  const std::size_t others = read_ranks(rows, 'a', kLetterCount, heights);
  const auto set_height = [&](const std::vector<Cell>& cells, float height) {
    for (const Cell cell : cells) {
      heights[static_cast<std::size_t>(cell.y) * reading.layers.width + cell.x] = height;
    }
  };
  set_height(reading.starts, 0);
  set_height(reading.goals, kLetterCount - 1);
  if (!options.legend.empty() || others != reading.starts.size() + reading.goals.size()) {
    read_cells(source, rows, kLettersAlphabet, options, reading);
    check_heights(source, rows, heights, reading);
  }
  return reading;
}

}  // namespace

const Format kLetters{"letters", recognises_letters, read_letters};

}  // namespace wayfield::io
