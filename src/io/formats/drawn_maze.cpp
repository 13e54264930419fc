// A maze of posts and thin walls, such as +---+ and |. Each wall becomes a fence.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/characters/alphabet.hpp"
#include "io/characters/drawing.hpp"
#include "io/formats.hpp"
#include "io/legend.hpp"
#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// Skips any title, and returns the line that is the maze's top wall.
std::optional<Line> take_top_wall(Lines& lines) {
  for (int count = 0; count < kMostTitleLines; ++count) {
    const auto line = lines.next();
    if (!line) break;
    std::string_view rest = trim(line->text);
    if (rest.empty() || stroke_of(take_character(rest)) != '+') continue;
    std::string strokes;
    while (!rest.empty()) strokes += stroke_of(take_character(rest));
    // A start and a goal may stand in its gaps.
    if (strokes.ends_with('+') && std::ranges::count(strokes, '\0') <= 2 &&
        std::ranges::count(strokes, '-') > 0) {
      return line;
    }
  }
  return std::nullopt;
}

bool recognises_drawn_maze(Source& source, const LoadOptions& options) {
  // A legend that gives the strokes a meaning makes each character a cell.
  const auto covers_strokes = [](const LegendEntry& entry) {
    return entry.key == kAnyKey ? entry.cost == kInfinity : stroke_of(entry.key) == '-';
  };
  Lines lines(source.text());
  if (std::ranges::any_of(options.legend, covers_strokes) || !take_top_wall(lines)) return false;
  // It may be only the box around a table's title.
  std::string_view before;
  std::string_view last;
  while (const auto line = lines.next_filled()) before = std::exchange(last, line->text);
  const auto is_drawn = [](std::string_view text) {
    const char stroke = text.empty() ? ' ' : stroke_of(take_character(text));
    return stroke == '+' || stroke == '|';
  };
  return is_drawn(last) || (is_drawn(before) && std::ranges::none_of(last, is_digit));
}

/// A title that names the goal stands over the way out, which is otherwise taken for the way in.
void refuse_goal_above(const Source& source, std::string_view text, std::size_t top_wall) {
  Lines lines(text);
  while (const auto line = lines.next_filled()) {
    const std::string word = " " + lower_case(trim(line->text)) + " ";
    if (line->number + 1 == top_wall &&
        std::string_view(" e g b end exit goal finish ").find(word) != std::string_view::npos) {
      source.fail(line->number, concat(quote(line->text), kMoveLabelIn));
    }
  }
}

/// The marks are read as the cells of any other maze are.
void read_marks(const Source& source, const MazeDrawing& drawing, const LoadOptions& options,
                Reading& reading) {
  std::string marks;
  std::vector<std::size_t> starts(drawing.height() + 1);
  for (std::size_t y = 0; y < drawing.height(); ++y) {
    for (std::size_t x = 0; x < drawing.width(); ++x) marks += drawing.mark_in(x, y);
    starts[y + 1] = marks.size();
  }
  std::vector<Line> lines(drawing.height());
  for (std::size_t y = 0; y < lines.size(); ++y) {
    lines[y] = {std::string_view(marks).substr(starts[y], starts[y + 1] - starts[y]),
                drawing.line_of_row(y)};
  }
  const CharacterRows rows(source, std::move(lines));
  read_walled(source, rows, maze_alphabet(rows, options), options, reading);
}

/// Where the grid wraps, the outer wall on either edge bars the step across.
void read_walls(const MazeDrawing& drawing, Wrap wrap, Layers& layers) {
  for (std::int32_t y = 0; y < layers.height; ++y) {
    for (std::int32_t x = 0; x < layers.width; ++x) {
      const Cell east{(x + 1) % layers.width, y};
      const Cell south{x, (y + 1) % layers.height};
      if (east.x != x && (east.x > 0 || wraps_x(wrap)) &&
          (drawing.has_wall_left_of(x + 1, y) || drawing.has_wall_left_of(east.x, y))) {
        layers.fences.push_back({{x, y}, east});
      }
      if (south.y != y && (south.y > 0 || wraps_y(wrap)) &&
          (drawing.has_wall_above(x, y + 1) || drawing.has_wall_above(x, south.y))) {
        layers.fences.push_back({{x, y}, south});
      }
    }
  }
}

/// The cells beside a gap in the outer wall, row by row.
std::vector<Cell> entrances_of(const MazeDrawing& drawing, const Layers& layers) {
  std::vector<Cell> cells;
  for (std::int32_t y = 0; y < layers.height; ++y) {
    for (std::int32_t x = 0; x < layers.width; ++x) {
      if ((x == 0 && !drawing.has_wall_left_of(0, y)) ||
          (y == 0 && !drawing.has_wall_above(x, 0)) ||
          (x + 1 == layers.width && !drawing.has_wall_left_of(x + 1, y)) ||
          (y + 1 == layers.height && !drawing.has_wall_above(x, y + 1))) {
        cells.push_back({x, y});
      }
    }
  }
  return cells;
}

Reading read_drawn_maze(Source& source, const LoadOptions& options) {
  Lines lines(source.text());
  std::vector<Line> text = {*take_top_wall(lines)};
  while (const auto line = lines.next()) text.push_back(*line);
  const MazeDrawing drawing(source, std::move(text));

  Reading reading{.rules = {.moves = 4}};
  reading.set_size(source, static_cast<double>(drawing.width()),
                   static_cast<double>(drawing.height()));
  read_marks(source, drawing, options, reading);
  const Wrap wrap = options.wrap.value_or(Wrap::none);
  read_walls(drawing, wrap, reading.layers);
  // Generators mark no ends, but leave a way in and a way out.
  const std::vector<Cell> entrances = entrances_of(drawing, reading.layers);
  if (reading.starts.empty() && reading.goals.empty() && entrances.size() == 2 &&
      wrap == Wrap::none && options.floors.empty()) {
    refuse_goal_above(source, source.text(), drawing.line_of_row(0) - 1);
    reading.starts = {entrances[0]};
    reading.goals = {entrances[1]};
  }
  return reading;
}

}  // namespace

const Format kDrawnMaze{"drawn-maze", recognises_drawn_maze, read_drawn_maze};

}  // namespace wayfield::io
