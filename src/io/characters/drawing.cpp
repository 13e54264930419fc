#include "io/characters/drawing.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "io/text/message.hpp"

namespace wayfield::io {

char stroke_of(std::string_view character, std::string_view corner) {
  if (character == "-" || character == "─" || character == "━" || character == "═") return '-';
  if (character == "|" || character == "│" || character == "┃" || character == "║") return '|';
  if (trim(character).empty()) return ' ';
  const bool draws_box = character.size() == 3 && character >= "\u2500" && character <= "\u257f";
  return character == "+" || draws_box || (character == "o" && corner == "o") ? '+' : '\0';
}

MazeDrawing::MazeDrawing(const Source& source, std::vector<Line> lines)
    : source_(source), text_(source, std::move(lines)) {
  rows_.first = text_.rows()[0].number;
  const std::string_view corner = trim(text_.rows()[0].text).substr(0, 1);
  strokes_[' '] = ' ';
  std::array<bool, 256> seen{};
  for (const Line& line : text_.rows()) {
    lines_.resize(line.number - rows_.first);
    lines_.push_back(line.text);
    for (const unsigned char byte : line.text) {
      if (!std::exchange(seen[byte], true))
        strokes_[byte] = stroke_of(text_.character_of(byte), corner);
    }
  }
  find_columns();
  find_rows();
  refuse_strays();
}

std::vector<std::size_t> MazeDrawing::posts_in(const Line& line) const {
  std::vector<std::size_t> posts;
  for (std::size_t column = 0; column < line.text.size(); ++column) {
    if (stroke_at(line.number, column) == '+') posts.push_back(column);
  }
  return posts;
}

// A straight wall may leave out its posts, so a cell may be narrower than any gap in the top one.
void MazeDrawing::find_columns() {
  const std::vector<std::size_t> top = posts_in(text_.rows()[0]);
  if (top.size() < 2) source_.fail(rows_.first, "the maze's top wall has no corners");
  std::size_t common = 0;
  for (const std::size_t column : top) common = std::gcd(common, column - top[0]);
  if (common < 2) source_.fail(rows_.first, "the posts of the top wall are not evenly spaced");
  columns_ = {top[0], common};
  for (const Line& line : text_.rows()) {
    const std::vector<std::size_t> posts = posts_in(line);
    for (std::size_t i = 1; i < posts.size(); ++i) {
      const std::size_t gap = posts[i] - posts[i - 1];
      if (gap > 1 && common % gap == 0) columns_.pitch = std::min(columns_.pitch, gap);
    }
  }
  columns_.cells = (top.back() - top[0]) / columns_.pitch;
}

void MazeDrawing::find_rows() {
  std::size_t last = rows_.first;
  rows_.pitch = lines_.size();
  for (const Line& line : text_.rows()) {
    if (line.number == last || posts_in(line).empty()) continue;
    if (line.number == last + 1)
      source_.fail(line.number, "two lines of posts have no cells between them");
    rows_.pitch = std::min(rows_.pitch, line.number - last);
    last = line.number;
  }
  for (std::size_t line = last + 1; line < rows_.first + lines_.size(); ++line) {
    const std::string_view text = trim(lines_[line - rows_.first]);
    if (text.empty()) continue;
    const auto draws = [&](unsigned char byte) { return strokes_[byte] == '|'; };
    source_.fail(line, std::ranges::any_of(text, draws)
                           ? "the maze has no bottom wall, so it may be cut off"
                           : concat("this line", kMoveLabelIn));
  }
  if (last == rows_.first) source_.fail(last, "the maze has only its top wall");
  rows_.cells = (last - rows_.first) / rows_.pitch;
}

void MazeDrawing::refuse_strays() const {
  for (const auto& [text, line] : text_.rows()) {
    for (std::size_t column = 0; column < text.size(); ++column) {
      const char stroke = stroke_at(line, column);
      if (stroke == ' ') continue;
      const auto refuse = [&, at = line](std::string_view problem) {
        fail(at, column, concat(quote(text_.character_of(byte_at(at, column))), problem));
      };
      if (!columns_.spans(column)) refuse(" is outside the maze's outer wall");
      const bool in_row = rows_.has(line);
      const bool in_column = columns_.has(column);
      if ((!in_row && (stroke == '+' || stroke == '-')) ||
          (!in_column && (stroke == '+' || stroke == '|'))) {
        refuse(" is out of line. Every cell must be equally wide, and equally tall");
      }
      // Dots may trace a route through the gaps.
      if (stroke != 0 || byte_at(line, column) == '.' || (!in_row && !in_column)) continue;
      if (in_row != in_column && (rows_.ends_at(line) || columns_.ends_at(column))) continue;
      refuse(" is where a wall or a post would be. Move it into a cell");
    }
  }
  for (std::size_t y = 0; y <= height(); ++y) {
    for (const std::size_t column : {columns_.first, columns_.at(width())}) {
      if (stroke_at(rows_.at(y), column) == ' ')
        fail(rows_.at(y), column, "the outer wall lacks a post");
    }
    const auto lines = lines_.begin() + static_cast<std::ptrdiff_t>(y * rows_.pitch);
    const auto is_blank = [&](std::string_view text) {
      return trim(text).empty() && text.size() <= columns_.at(width());
    };
    if (y < height() &&
        std::all_of(lines + 1, lines + static_cast<std::ptrdiff_t>(rows_.pitch), is_blank)) {
      source_.fail(line_of_row(y),
                   "a blank line may part two mazes, or be a row that lost its spaces. Delete one "
                   "maze, or put a dot in one of the row's cells");
    }
  }
}

// The middle of a side decides, so "+ - +" is a wall and "+- -+" a doorway.
bool MazeDrawing::is_wall(std::string_view side, std::size_t line, std::size_t column) const {
  if (!std::equal(side.begin(), side.end(), side.rbegin())) {
    fail(line, column, "a wall is drawn only in part. Draw all of it, or none");
  }
  return side[side.size() / 2] != 0;
}

bool MazeDrawing::has_wall_above(std::size_t x, std::size_t y) const {
  std::string side;
  for (std::size_t column = columns_.at(x) + 1; column < columns_.at(x + 1); ++column) {
    side += static_cast<char>(stroke_at(rows_.at(y), column) == '-');
  }
  return is_wall(side, rows_.at(y), columns_.at(x) + 1);
}

bool MazeDrawing::has_wall_left_of(std::size_t x, std::size_t y) const {
  std::string side;
  for (std::size_t line = line_of_row(y); line < rows_.at(y + 1); ++line) {
    // A blank line after every line is only how the text was saved.
    if (!lines_[line - rows_.first].empty())
      side += static_cast<char>(stroke_at(line, columns_.at(x)) == '|');
  }
  return is_wall(side, line_of_row(y), columns_.at(x));
}

std::string MazeDrawing::mark_in(std::size_t x, std::size_t y) const {
  const auto inward = [](const Posts& posts, std::size_t index) -> std::size_t {
    return posts.ends_at(posts.at(index)) ? 0 : 1;
  };
  unsigned char mark = ' ';
  for (std::size_t line = rows_.at(y) + inward(rows_, y);
       line <= rows_.at(y + 1) - inward(rows_, y + 1); ++line) {
    for (std::size_t column = columns_.at(x) + inward(columns_, x);
         column <= columns_.at(x + 1) - inward(columns_, x + 1); ++column) {
      const unsigned char byte = byte_at(line, column);
      if (strokes_[byte] != 0 || byte == mark || (byte == '.' && mark != ' ')) continue;
      if (mark != ' ' && mark != '.') {
        fail(line, column,
             concat("one cell holds both ", quote(text_.character_of(mark)), " and ",
                    quote(text_.character_of(byte)), ". Give each cell one character"));
      }
      mark = byte;
    }
  }
  return text_.character_of(mark);
}

unsigned char MazeDrawing::byte_at(std::size_t line, std::size_t column) const {
  const std::string_view text = lines_[line - rows_.first];
  return column < text.size() ? static_cast<unsigned char>(text[column]) : ' ';
}

void MazeDrawing::fail(std::size_t line, std::size_t column, std::string_view problem) const {
  source_.fail(line, concat("at character ", column + 1, ", ", problem));
}

}  // namespace wayfield::io
