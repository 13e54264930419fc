#include "io/text/message.hpp"

#include <algorithm>
#include <array>

#include "io/text/encoding.hpp"

namespace wayfield::io {
namespace {

/// Whether it is well formed, and neither a control nor a mark that reorders or breaks the line.
bool is_printable(std::string_view character) {
  constexpr std::array<char32_t, 5> kLeastOfSize = {0, 0x20, 0xa0, 0x800, 0x10000};
  const std::size_t size = character.size();
  char32_t code = static_cast<unsigned char>(character[0]) & (size == 1 ? 0xff : 0x7f >> size);
  for (const char byte : character.substr(1)) code = code << 6 | (byte & 63);
  const auto within = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  return within(kLeastOfSize[size], size == 1 ? 0x7e : 0x10ffff) && !within(0xd800, 0xdfff) &&
         code != 0x61c && !within(0x200e, 0x200f) && !within(0x2028, 0x202e) &&
         !within(0x2066, 0x2069) && !within(0xfffe, 0xffff);  // XML has no place for the last two.
}

}  // namespace

std::string MessagePart::join(std::initializer_list<MessagePart> parts) {
  std::string text;
  for (const MessagePart& part : parts) {
    if (part.kind_ == Kind::text) append(text, part.text_);
    if (part.kind_ == Kind::real) append(text, part.real_);
    if (part.kind_ == Kind::integer) append(text, part.integer_);
    if (part.kind_ == Kind::natural) append(text, part.natural_);
  }
  return text;
}

std::string printable(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (is_printable(character)) {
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

std::string area_text(double square_metres) {
  if (square_metres < 1e5) return fixed(square_metres, 0) + " m2";
  return fixed(square_metres / 1e6, square_metres < 1e7 ? 2 : 1) + " km2";
}

std::string amount_text(double amount, std::string_view unit) {
  return concat(rounded_text(amount, 7, 1e18), unit.empty() ? "" : " ", unit);
}

}  // namespace wayfield::io
