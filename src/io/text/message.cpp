#include "io/text/message.hpp"

#include <algorithm>

#include "io/text/encoding.hpp"

namespace wayfield::io {

std::string printable(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const auto first = static_cast<unsigned char>(character[0]);
    const bool c1_control = first == 0xc2 && static_cast<unsigned char>(character.back()) < 0xa0;
    if (character.size() == 1 ? first >= 0x20 && first < 0x7f : !c1_control) {
      shown += character;
      continue;
    }
    for (const unsigned char byte : character) {
      shown += {'\\', 'x', kHex[byte >> 4], kHex[byte & 15]};
    }
  }
  return shown;
}

std::string quote(std::string_view value) {
  constexpr std::size_t kLongest = 40;
  return concat("'", printable(value.substr(0, kLongest)), value.size() > kLongest ? "...'" : "'");
}

std::string list(std::span<const std::string> items, std::string_view last) {
  constexpr std::size_t kLongest = 20;
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), kLongest); ++i) {
    if (i > 0) text += i + 1 == items.size() ? concat(" ", last, " ") : ", ";
    text += items[i];
  }
  if (items.size() > kLongest) text += concat(" and ", items.size() - kLongest, " more");
  return text;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace wayfield::io
