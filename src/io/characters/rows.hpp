#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/reading.hpp"
#include "io/text/lines.hpp"

namespace wayfield::io {

/// What the spaces around a row are, as long as the rows come out equally long that way.
enum class Spaces : std::uint8_t { padding, cells };

/// The rows of a character map: all equally long, with one byte for each cell. A character
/// outside ASCII is given a byte of its own from 128 up.
class CharacterRows {
 public:
  /// Takes the rest of `lines`, and sets the reading's size. Refuses ragged rows, unless the
  /// character `wall` shuts off all that they lack.
  CharacterRows(const Source& source, Lines lines, Spaces spaces, Reading& reading,
                std::optional<char> wall = std::nullopt);
  /// Takes these rows as they are. They lie in order in one text, and the caller judges their
  /// lengths.
  CharacterRows(const Source& source, std::vector<Line> rows);

  CharacterRows(const CharacterRows&) = delete;
  CharacterRows& operator=(const CharacterRows&) = delete;

  [[nodiscard]] const std::vector<Line>& rows() const { return rows_; }

  /// The byte that stands for a character, unless it is none or no cell can bear it.
  [[nodiscard]] std::optional<unsigned char> byte_of(std::string_view character) const;
  [[nodiscard]] std::string character_of(unsigned char byte) const;

  [[nodiscard]] bool has(char byte) const { return text().find(byte) != std::string_view::npos; }
  /// The cells that bear any of these bytes, those of the first byte first.
  [[nodiscard]] std::vector<Cell> find(std::string_view bytes) const;

 private:
  /// The rows lie in order in one text, and a rare marker is found sooner in the whole of it.
  [[nodiscard]] std::string_view text() const {
    return {rows_[0].text.data(), rows_.back().text.data() + rows_.back().text.size()};
  }
  void narrow(const Source& source);
  void fill_out(const std::vector<Line>& rows, char wall);

  std::vector<Line> rows_;
  std::string narrowed_;
  std::vector<std::string> wide_;
};

}  // namespace wayfield::io
