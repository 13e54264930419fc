#pragma once

// Mazes with thin walls, as generators print them and micromouse files hold them:
//
//     +---+---+    o---o---o    +-+-+    ┌───┬───┐
//     | S | G |    | S | G |    |S|G|    │ S │ G │
//     +   +   +    o   o   o    + + +    │   ╵   │

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/characters/rows.hpp"

namespace wayfield::io {

/// The ASCII that a character stands for: '+', '-', '|' or ' '; or 0 if it marks a cell. An o is a
/// post only in a maze whose `corner` is one.
[[nodiscard]] char stroke_of(std::string_view character, std::string_view corner = "o");

inline constexpr std::string_view kMoveLabelIn =
    " stands outside the maze. Delete it, and mark the ends with S and G in their cells or gaps";

/// The cells between a maze's posts, and the walls between them.
class MazeDrawing {
 public:
  /// The first line is the top wall, with at least two posts. Refuses what is out of line with it.
  MazeDrawing(const Source& source, std::vector<Line> lines);

  [[nodiscard]] std::size_t width() const { return columns_.cells; }
  [[nodiscard]] std::size_t height() const { return rows_.cells; }
  [[nodiscard]] std::size_t line_of_row(std::size_t y) const { return rows_.at(y) + 1; }

  /// For the outer wall, these take the column or the row past the last too.
  [[nodiscard]] bool has_wall_above(std::size_t x, std::size_t y) const;
  [[nodiscard]] bool has_wall_left_of(std::size_t x, std::size_t y) const;
  /// The character in a cell, or in a gap of the outer wall beside it; else a space.
  [[nodiscard]] std::string mark_in(std::size_t x, std::size_t y) const;

 private:
  /// The columns of the text, or its lines, where posts may stand.
  struct Posts {
    std::size_t first = 0;
    std::size_t pitch = 0;
    std::size_t cells = 0;

    [[nodiscard]] std::size_t at(std::size_t index) const { return first + index * pitch; }
    [[nodiscard]] bool spans(std::size_t place) const {
      return place >= first && place <= at(cells);
    }
    [[nodiscard]] bool has(std::size_t place) const { return (place - first) % pitch == 0; }
    [[nodiscard]] bool ends_at(std::size_t place) const {
      return place == first || place == at(cells);
    }
  };

  [[nodiscard]] std::vector<std::size_t> posts_in(const Line& line) const;
  void find_columns();
  void find_rows();
  void refuse_strays() const;
  [[nodiscard]] bool is_wall(std::string_view side, std::size_t line, std::size_t column) const;
  /// A line may have lost its trailing spaces.
  [[nodiscard]] unsigned char byte_at(std::size_t line, std::size_t column) const;
  [[nodiscard]] char stroke_at(std::size_t line, std::size_t column) const {
    return strokes_[byte_at(line, column)];
  }
  [[noreturn]] void fail(std::size_t line, std::size_t column, std::string_view problem) const;

  const Source& source_;
  CharacterRows text_;
  std::array<char, 256> strokes_{};      // Of each byte of the text.
  std::vector<std::string_view> lines_;  // From the top wall on, empty ones included.
  Posts columns_;
  Posts rows_;
};

}  // namespace wayfield::io
