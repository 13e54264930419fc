// Netpbm's grey maps: P2 or P5, the width, the height and white, then the pixels as text or bytes.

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
  std::string_view next() {
    for (bool in_comment = false; !rest_.empty(); rest_.remove_prefix(1)) {
      const char c = rest_[0];
      in_comment = (in_comment || c == '#') && c != '\n' && c != '\r';
      if (!in_comment && !is_white_space(c)) break;
      if (ends_line(rest_)) ++line_;
    }
    const auto ends = [](char c) { return is_white_space(c) || c == '#'; };
    const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, ends));
    rest_.remove_prefix(word.size());
    return word;
  }

  std::uint64_t number(std::string_view what, std::uint64_t most = UINT64_MAX) {
    const std::string_view word = next();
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

bool opens_with(const Source& source, std::string_view text, std::string_view magic) {
  Words words(source, text);
  if (words.next() != magic) return false;
  const std::string_view width = words.next();
  return width.empty() || std::ranges::all_of(width, is_digit);
}

void read_text(Words& words, std::size_t count, Image& image) {
  image.bytes.reserve(image.white > 255 ? 2 * count : count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t value = words.number("a pixel", image.white);
    if (image.white > 255) image.bytes.push_back(static_cast<std::uint8_t>(value >> 8));
    image.bytes.push_back(static_cast<std::uint8_t>(value));
  }
  if (!words.next().empty()) words.fail(concat("has more than the header's ", count, " pixels"));
}

void read_bytes(const Source& source, std::string_view rest, const Reading& reading, Image& image) {
  const std::size_t size = reading.cells() * (image.white > 255 ? 2 : 1);
  // One blank ends the header. Windows may have made two of it, which only the size can show.
  rest.remove_prefix(rest.starts_with("\r\n") && rest.size() == size + 2 ? 2 : 1);
  image.bytes.assign(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(size));
  for (std::size_t i = 0; image.white != 255 && i < reading.cells(); ++i) {
    if (image.sample(i) <= image.white) continue;
    source.fail(concat("at cell ", i % reading.layers.width, ",", i / reading.layers.width,
                       ", a pixel is ", image.sample(i), ", but may be at most ", image.white));
  }
}

}  // namespace

bool is_pgm(Source& source) {
  return opens_with(source, source.head(), "P5") || opens_with(source, source.text(), "P2");
}

Image decode_pgm(Source& source, Reading& reading) {
  const bool binary = opens_with(source, source.head(), "P5");
  Words words(source, binary ? source.bytes() : source.text());
  words.next();
  const auto width = static_cast<double>(words.number("the width"));
  const auto height = static_cast<double>(words.number("the height"));
  reading.set_size(source, width, height);
  Image image{.white = static_cast<unsigned>(words.number("white", 65535))};
  if (image.white == 0) words.fail("white is 0, but must be at least 1");

  std::string_view rest = words.rest();
  if (rest.starts_with('#')) rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
  const bool wide = !binary || image.white > 255;
  const std::size_t room = (rest.size() - (binary && !rest.empty() ? 1 : 0)) / (wide ? 2 : 1);
  if (room < reading.cells()) {
    source.fail(concat("is cut off: the header claims ", width, " x ", height,
                       " pixels, but the file has room for ", room));
  }
  binary ? read_bytes(source, rest, reading, image) : read_text(words, reading.cells(), image);
  return image;
}

}  // namespace wayfield::io
