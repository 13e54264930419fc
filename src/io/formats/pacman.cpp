// HackerRank's PacMan boards. Three lines give "row column" of PacMan, the same of the food, and
// "rows columns"; then % is a wall and - is floor.

#include <array>

#include "io/characters/alphabet.hpp"
#include "io/formats.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr Alphabet kPacmanAlphabet{.walls = "%", .floor = "-P."};

struct Pair {
  double row = 0;
  double column = 0;
  std::size_t line = 0;
};

std::optional<std::array<Pair, 3>> take_header(Lines& lines) {
  std::array<Pair, 3> header;
  Fields fields;
  for (Pair& pair : header) {
    const auto line = lines.next_filled();
    if (!line || line->text.size() > 64 || !is_digit(line->text.back())) return std::nullopt;
    split(line->text, ' ', fields);
    if (fields.size() != 2) return std::nullopt;
    const auto row = parse_number(fields[0]);
    const auto column = parse_number(fields[1]);
    if (!row || !column || !is_whole(*row) || !is_whole(*column)) return std::nullopt;
    pair = {*row, *column, line->number};
  }
  return header;
}

bool recognises_pacman(Source& source, const LoadOptions& /*options*/) {
  Lines lines(source.text());
  if (!take_header(lines)) return false;
  const auto row = lines.next_filled();
  return row && row->text.find_first_of("%-P.") == 0 && !numeric_separator(row->text);
}

Cell place(const Source& source, const CharacterRows& rows, Pair pair, char mark,
           const Reading& reading) {
  const std::string where = concat("row ", pair.row, ", column ", pair.column);
  if (pair.row < 0 || pair.row >= reading.layers.height || pair.column < 0 ||
      pair.column >= reading.layers.width) {
    source.fail(pair.line, concat(where, " is off the board"));
  }
  const Cell cell{static_cast<std::int32_t>(pair.column), static_cast<std::int32_t>(pair.row)};
  if (rows.rows()[cell.y].text[cell.x] != mark && rows.has(mark)) {
    const Cell drawn = rows.find({&mark, 1})[0];
    source.fail(pair.line, concat("the header puts ", quote({&mark, 1}), " at ", where,
                                  ", but the board has it at row ", drawn.y, ", column ", drawn.x,
                                  ". Make them agree"));
  }
  return cell;
}

Reading read_pacman(Source& source, const LoadOptions& options) {
  Lines lines(source.text());
  const auto [pacman, food, size] = *take_header(lines);
  Reading reading{.rules = {.moves = 4}};
  const CharacterRows rows(source, lines, Spaces::padding, reading);
  if (size.row != reading.layers.height || size.column != reading.layers.width) {
    source.fail(size.line, concat("the header claims ", size.row, " rows of ", size.column,
                                  " cells, but the file holds ", reading.layers.height, " of ",
                                  reading.layers.width));
  }
  read_walled(source, rows, kPacmanAlphabet, options, reading);
  reading.starts = {place(source, rows, pacman, 'P', reading)};
  reading.goals = {place(source, rows, food, '.', reading)};
  return reading;
}

}  // namespace

const Format kPacman{"pacman", recognises_pacman, read_pacman};

}  // namespace wayfield::io
