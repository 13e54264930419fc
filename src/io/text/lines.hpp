#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace wayfield::io {

struct Line {
  std::string_view text;   ///< Without its line end.
  std::size_t number = 0;  ///< From 1.
};

[[nodiscard]] constexpr bool is_white_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// Whether a text that is not empty opens with the last byte of a line's end.
[[nodiscard]] constexpr bool ends_line(std::string_view rest) {
  return rest[0] == '\n' || (rest[0] == '\r' && !rest.starts_with("\r\n"));
}

/// The lines of a text, which may end in LF, CRLF or CR. A copy goes on from the same place.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  /// The next line that is not empty.
  std::optional<Line> next();
  /// The next line that is not blank, trimmed.
  std::optional<Line> next_filled();

  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// How many it has passed, empty ones included.
  [[nodiscard]] std::size_t count() const { return number_; }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
  std::size_t to_line_feed_ = std::string_view::npos;  // Known, so CR ends do not search anew.
};

/// The line of each of a rising series of places in a text, for parsers that count only bytes.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  [[nodiscard]] std::size_t at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

/// The text inside a Markdown code fence, if there is one around it. Line numbers stay the same.
[[nodiscard]] std::string_view without_fence(std::string_view text);

/// A text from its first character that is not blank.
[[nodiscard]] std::string_view opening(std::string_view text);

/// Without spaces, tabs and no-break spaces at its end, or at both ends.
[[nodiscard]] std::string_view trim_end(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);

}  // namespace wayfield::io
