// Netpbm's pictures: P1 to P6, the width, the height and white, then the pixels as text or bytes.
// P1 and P4 are bits with no white in their header, P2 and P5 are greys, and P3 and P6 colours.

#include <algorithm>
#include <charconv>

#include "io/images/image.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// The words of a text, without its # comments.
class Words {
 public:
  Words(const Source& source, std::string_view text) : source_(source), rest_(text) {}

  /// Empty at the end.
  std::string_view next(std::size_t longest = SIZE_MAX) {
    for (bool in_comment = false; !rest_.empty(); rest_.remove_prefix(1)) {
      const char c = rest_[0];
      in_comment = (in_comment || c == '#') && c != '\n' && c != '\r';
      if (!in_comment && !is_white_space(c)) break;
      if (ends_line(rest_)) ++line_;
    }
    const auto ends = [](char c) { return is_white_space(c) || c == '#'; };
    const std::string_view start = rest_.substr(0, longest);
    const std::string_view word(start.begin(), std::ranges::find_if(start, ends));
    rest_.remove_prefix(word.size());
    return word;
  }

  std::uint64_t number(std::string_view what, std::uint64_t most = UINT64_MAX,
                       std::size_t digits = SIZE_MAX) {
    const std::string_view word = next(digits);
    if (word.empty()) source_.fail(line_, concat("is cut off where ", what, " should be"));
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size()) {
      fail(concat("expected a whole number for ", what, ", not ", quote(word)));
    }
    if (value > most) fail(concat(what, " is ", value, ", but may be at most ", most));
    return value;
  }

  [[noreturn]] void fail(std::string_view problem) const { source_.fail(line_, problem); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  const Source& source_;
  std::string_view rest_;
  std::size_t line_ = 1;
};

/// The digit after the P, if it is one of `kinds`; else 0.
char netpbm_kind(const Source& source, std::string_view text, std::string_view kinds) {
  Words words(source, text);
  const std::string_view magic = words.next(3);
  if (magic.size() != 2 || magic[0] != 'P' || kinds.find(magic[1]) == kinds.npos) return 0;
  return std::ranges::all_of(words.next(), is_digit) ? magic[1] : '\0';
}

char netpbm_kind(Source& source) {
  const char binary = netpbm_kind(source, source.head(), "456");
  return binary != 0 ? binary : netpbm_kind(source, source.text(), "123");
}

/// Bits need no blanks between them, and 1 is black.
void read_text_samples(Words& words, std::size_t pixels, bool bits, Image& image) {
  image.bytes.reserve(pixels * image.pixel_size());
  for (std::size_t i = 0; i < pixels * image.channels; ++i) {
    const std::uint64_t value =
        bits ? 1 - words.number("a pixel", 1, 1) : words.number("a pixel", image.white);
    if (image.white > 255) image.bytes.push_back(static_cast<std::uint8_t>(value >> 8));
    image.bytes.push_back(static_cast<std::uint8_t>(value));
  }
  if (!words.next().empty()) words.fail(concat("has more than the header's ", pixels, " pixels"));
}

void read_packed_bits(std::string_view rows, const Reading& reading, Image& image) {
  const std::size_t width = reading.layers.width;
  image.bytes.reserve(reading.cells());
  for (; !rows.empty(); rows.remove_prefix((width + 7) / 8)) {
    for (std::size_t x = 0; x < width; ++x) image.bytes.push_back(~rows[x / 8] >> (7 - x % 8) & 1);
  }
}

void read_binary_samples(const Source& source, std::string_view rows, const Reading& reading,
                         Image& image) {
  image.bytes.assign(rows.begin(), rows.end());
  for (std::size_t i = 0; image.white != 255 && i < reading.cells() * image.channels; ++i) {
    if (image.sample(i) <= image.white) continue;
    source.fail(0, reading.cell_at(i / image.channels),
                concat("a pixel is ", image.sample(i), ", but may be at most ", image.white));
  }
}

}  // namespace

bool is_pgm(Source& source) { return netpbm_kind(source) != 0; }

Image decode_pgm(Source& source, Reading& reading) {
  const char kind = netpbm_kind(source);
  const bool binary = kind >= '4';
  const bool bits = kind == '1' || kind == '4';
  Words words(source, binary ? source.bytes() : source.text());
  words.next();
  const std::uint64_t width = words.number("the width");
  const std::uint64_t height = words.number("the height");
  reading.set_size(source, static_cast<double>(width), static_cast<double>(height));
  Image image{.white = bits ? 1 : static_cast<unsigned>(words.number("white", 65535)),
              .channels = kind == '3' || kind == '6' ? 3U : 1U};
  if (image.white == 0) words.fail("white is 0, but must be at least 1");

  std::string_view rest = words.rest();
  if (rest.starts_with('#')) rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
  // The fewest bytes that a row can take.
  const std::uint64_t row_size = bits     ? (binary ? (width + 7) / 8 : width)
                                 : binary ? width * image.pixel_size()
                                          : width * image.channels * 2;
  const std::uint64_t size = row_size * height;
  const std::uint64_t room = rest.size() - (binary && !rest.empty() ? 1 : 0);
  if (room < size) {
    source.fail(concat("is cut off: the header claims ", width, " x ", height,
                       " pixels, but the file has room for ", room * width / row_size));
  }
  if (!binary) {
    read_text_samples(words, reading.cells(), bits, image);
    return image;
  }
  // One blank ends the header. Windows may have made two of it, which only the size can show.
  rest = rest.substr(rest.starts_with("\r\n") && rest.size() == size + 2 ? 2 : 1, size);
  bits ? read_packed_bits(rest, reading, image) : read_binary_samples(source, rest, reading, image);
  return image;
}

}  // namespace wayfield::io
