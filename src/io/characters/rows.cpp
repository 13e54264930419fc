#include "io/characters/rows.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr unsigned kFirstWide = 128;

bool is_ascii(std::string_view text) {
  unsigned char all = 0;
  for (const unsigned char byte : text) all |= byte;
  return all < kFirstWide;
}

bool is_ragged(const std::vector<Line>& rows) {
  return std::ranges::any_of(
      rows, [&](const Line& row) { return row.text.size() != rows[0].text.size(); });
}

/// Without blank rows, trailing blanks, and the indent that all rows share.
std::vector<Line> without_padding(const std::vector<Line>& rows) {
  std::vector<Line> bare;
  bare.reserve(rows.size());
  std::size_t indent = std::string_view::npos;
  for (const Line& row : rows) {
    const std::string_view text = trim_end(row.text);
    if (text.empty()) continue;
    if (indent > 0) indent = std::min(indent, text.find_first_not_of(" \t"));
    bare.push_back({text, row.number});
  }
  for (Line& row : bare) row.text.remove_prefix(indent);
  return bare;
}

/// Spaces above or below the other rows are a row of floor only if they are as long.
void drop_blank_surround(std::vector<Line>& rows, std::size_t first_line, std::size_t last_line) {
  const std::size_t width = std::ranges::find(rows, first_line, &Line::number)->text.size();
  std::erase_if(rows, [&](const Line& row) {
    return (row.number < first_line || row.number > last_line) && row.text.size() != width;
  });
}

/// Whether only walls touch the cells that the shorter rows lack, even at a corner.
bool is_walled_in(const std::vector<Line>& rows, char wall) {
  std::size_t width = 0;
  std::size_t cells = 0;
  for (const Line& row : rows) {
    width = std::max(width, row.text.size());
    cells += row.text.size();
  }
  if (width * rows.size() > 16 * cells) return false;  // Memory stays in step with the file.
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::size_t length = rows[y].text.size();
    if (length == width) continue;
    for (std::size_t near = y > 0 ? y - 1 : 0; near < std::min(y + 2, rows.size()); ++near) {
      if (rows[near].text.find_first_not_of(wall, length - 1) != std::string_view::npos)
        return false;
    }
  }
  return true;
}

/// A blank line after every row is only how the text was saved.
void refuse_blank_lines(const Source& source, const std::vector<Line>& rows) {
  const auto follows = [](const Line& a, const Line& b) { return a.number + 1 == b.number; };
  const auto gap = std::ranges::adjacent_find(rows, std::not_fn(follows));
  if (gap == rows.end() || std::ranges::adjacent_find(rows, follows) == rows.end()) return;
  source.fail(gap->number + 1,
              "a blank line may part two maps, or be a row of floor that lost its spaces. Delete "
              "it, or fill it");
}

[[noreturn]] void refuse_ragged(const Source& source, const std::vector<Line>& rows,
                                Spaces spaces) {
  // The middle length is the usual one, even where the first row is the odd one out.
  std::vector<Line> by_length = rows;
  const auto length = [](const Line& row) { return row.text.size(); };
  std::ranges::sort(by_length, {}, length);
  const std::size_t usual = rows.size() > 2 ? length(by_length[rows.size() / 2]) : length(rows[0]);
  const Line& model = *std::ranges::find(rows, usual, length);
  const Line& odd = *std::ranges::find_if(rows, [&](auto& row) { return length(row) != usual; });
  source.fail(odd.number, concat("the row has ", count_of(length(odd), "cell"), ", but line ",
                                 model.number, " has ", usual, ". Every row must be equally long",
                                 spaces == Spaces::cells ? ", trailing spaces included" : ""));
}

}  // namespace

CharacterRows::CharacterRows(const Source& source, Lines lines, Spaces spaces, Reading& reading,
                             std::optional<char> wall) {
  const bool ascii = is_ascii(lines.rest());
  rows_.reserve(64);
  while (const auto line = lines.next()) {
    if (rows_.size() == kMaxSide) {
      source.fail(line->number, concat("a map may have at most ", kMaxSide, " rows"));
    }
    rows_.push_back(*line);
  }
  if (!ascii) narrow(source);

  std::vector<Line> other = without_padding(rows_);
  if (other.empty()) source.fail("is empty: it has no rows of cells");
  if (spaces == Spaces::padding) {
    rows_.swap(other);
  } else {
    drop_blank_surround(rows_, other.front().number, other.back().number);
  }
  if (is_ragged(rows_)) {
    if (!is_ragged(other)) {
      rows_.swap(other);
    } else if (const auto& bare = spaces == Spaces::padding ? rows_ : other;
               wall && is_walled_in(bare, *wall)) {
      fill_out(bare, *wall);
    } else {
      refuse_ragged(source, rows_, spaces);
    }
  }
  reading.set_size(source, static_cast<double>(rows_[0].text.size()),
                   static_cast<double>(rows_.size()));
  refuse_blank_lines(source, rows_);
}

CharacterRows::CharacterRows(const Source& source, std::vector<Line> rows)
    : rows_(std::move(rows)) {
  if (!is_ascii(text())) narrow(source);
}

void CharacterRows::fill_out(const std::vector<Line>& rows, char wall) {
  std::size_t width = 0;
  for (const Line& row : rows) width = std::max(width, row.text.size());
  std::string filled;
  for (const Line& row : rows) filled.append(row.text).append(width - row.text.size(), wall);
  narrowed_ = std::move(filled);
  rows_ = rows;
  for (std::size_t y = 0; y < rows_.size(); ++y) {
    rows_[y].text = std::string_view(narrowed_).substr(y * width, width);
  }
}

void CharacterRows::narrow(const Source& source) {
  std::size_t total = 0;
  for (const Line& row : rows_) total += row.text.size();
  narrowed_.reserve(total);  // The rows point into it, so it must not move.
  for (Line& row : rows_) {
    const std::size_t start = narrowed_.size();
    while (!row.text.empty()) {
      std::string_view character = take_character(row.text);
      if (character == "\xc2\xa0") character = " ";  // Web pages keep spaces as no-break ones.
      if (!byte_of(character)) wide_.emplace_back(character);
      if (wide_.size() > 256 - kFirstWide) {
        source.fail(row.number, "a map may use at most 128 characters outside ASCII");
      }
      narrowed_ += static_cast<char>(*byte_of(character));
    }
    row.text = std::string_view(narrowed_).substr(start);
  }
}

std::optional<unsigned char> CharacterRows::byte_of(std::string_view character) const {
  if (character.size() == 1 && is_ascii(character)) return character[0];
  const auto found = std::ranges::find(wide_, character);
  if (found == wide_.end()) return std::nullopt;
  return kFirstWide + (found - wide_.begin());
}

std::string CharacterRows::character_of(unsigned char byte) const {
  return byte < kFirstWide ? std::string(1, static_cast<char>(byte)) : wide_[byte - kFirstWide];
}

std::vector<Cell> CharacterRows::find(std::string_view bytes) const {
  const std::string_view text = this->text();
  const auto width = static_cast<std::ptrdiff_t>(rows_[0].text.size());
  std::vector<Cell> cells;
  for (const char byte : bytes) {
    std::int32_t y = 0;
    for (std::size_t at = 0; (at = text.find(byte, at)) < text.size(); ++at) {
      while (&text[at] - rows_[y].text.data() >= width) ++y;
      const char* const row = rows_[y].text.data();
      for (std::ptrdiff_t x = &text[at] - row; x >= 0 && x < width && row[x] == byte; ++x) {
        Cell& cell = cells.emplace_back();  // Filled in place: a copy would stall on its halves.
        cell.x = static_cast<std::int32_t>(x);
        cell.y = y;
        at = row + x - text.data();
      }
    }
  }
  return cells;
}

}  // namespace wayfield::io
