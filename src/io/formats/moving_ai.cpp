// The Moving AI benchmark's maps: "type octile", "height H", "width W", "map", then the rows.

#include <algorithm>
#include <utility>

#include "io/characters/alphabet.hpp"
#include "io/formats.hpp"
#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr Alphabet kMovingAiAlphabet{.walls = "@OT", .floor = ".GSW"};

/// Water can be crossed and left, but not entered from land. It is fenced off from walls too, since
/// a diagonal step could otherwise come in past a wall's corner.
void fence_off_water(const Source& source, const CharacterRows& rows, const LoadOptions& options,
                     Layers& layers) {
  if (!rows.has('W') || std::ranges::count(options.legend, "W", &LegendEntry::key) > 0) return;
  layers.hex = options.hex.value_or(Hex::none);
  layers.wrap = options.wrap.value_or(Wrap::none);
  Layers bare{
      .width = layers.width, .height = layers.height, .hex = layers.hex, .wrap = layers.wrap};
  if (const auto reason = Grid::refusal(bare)) source.fail(*reason);
  const Grid lattice(std::move(bare));
  for (const Cell water : rows.find("W")) {
    for (const Cell shore : lattice.neighbours(water)) {
      if (rows.rows()[shore.y].text[shore.x] != 'W') layers.fences.push_back({shore, water, true});
    }
  }
}

bool recognises_moving_ai(Source& source, const LoadOptions& /*options*/) {
  Lines lines(source.text());
  const auto opens = [&](std::string_view word, std::string_view other) {
    const std::string start = lower_case(lines.next_filled().value_or(Line{}).text.substr(0, 8));
    const std::string_view first = std::string_view(start).substr(0, start.find_first_of(" \t"));
    return first.size() < start.size() && (first == word || first == other);
  };
  return opens("type", "type") && opens("height", "width");
}

Reading read_moving_ai(Source& source, const LoadOptions& options) {
  Lines lines(source.text());
  const std::size_t first_line = lines.next_filled()->number;
  std::optional<double> width;
  std::optional<double> height;
  Fields fields;
  while (const auto line = lines.next_filled()) {
    split(line->text, ' ', fields);
    const std::string word = fields.empty() ? "" : lower_case(fields[0]);
    if (word == "map") break;
    const auto number = fields.size() == 2 ? parse_number(fields[1]) : std::nullopt;
    if ((word != "width" && word != "height") || !number || !is_whole(*number)) {
      source.fail(line->number,
                  concat("expected 'height N', 'width N' or 'map', not ", quote(line->text)));
    }
    (word == "width" ? width : height) = number;
  }
  if (!width || !height) source.fail(first_line, "the header needs both a height and a width");

  Reading reading;
  reading.set_size(source, *width, *height);
  const std::string claim = concat("the header claims ", *width, " x ", *height, " cells, but ");
  if (!Lines(lines).next_filled()) source.fail(first_line, concat(claim, "no rows follow"));
  const CharacterRows rows(source, lines, Spaces::padding, reading);
  if (*width != reading.layers.width || *height != reading.layers.height) {
    source.fail(first_line, concat(claim, "the file holds ", reading.layers.width, " x ",
                                   reading.layers.height));
  }
  read_walled(source, rows, kMovingAiAlphabet, options, reading);
  fence_off_water(source, rows, options, reading.layers);
  return reading;
}

}  // namespace

const Format kMovingAi{"moving-ai", recognises_moving_ai, read_moving_ai};

}  // namespace wayfield::io
