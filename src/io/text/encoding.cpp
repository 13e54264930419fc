#include "io/text/encoding.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace wayfield::io {
namespace {

/// With no byte-order mark, UTF-16 shows itself by the zero bytes of its first two characters.
std::optional<std::endian> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return std::endian::little;
  if (bytes.starts_with("\xfe\xff")) return std::endian::big;
  if (bytes.size() < 4) return std::nullopt;
  const auto holds_ascii = [&](std::size_t low) {
    const auto is_text = [](unsigned char byte) { return byte >= '\t' && byte < 0x7f; };
    return is_text(bytes[low]) && is_text(bytes[low + 2]) && !bytes[1 - low] && !bytes[3 - low];
  };
  if (holds_ascii(0)) return std::endian::little;
  if (holds_ascii(1)) return std::endian::big;
  return std::nullopt;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xff80U >> trailing) | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> 6 * i) & 63));
}

std::string from_utf16(std::string_view bytes, std::endian order) {
  const std::size_t low = order == std::endian::little ? 0 : 1;
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(bytes[at + low]) |
           static_cast<unsigned char>(bytes[at + 1 - low]) << 8;
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
    }
    append_utf8(text, code);
  }
  if (bytes.size() % 2 != 0) append_utf8(text, 0xfffd);  // A cut-off file must not read as whole.
  return text;
}

}  // namespace

bool looks_like_text(std::string_view head) {
  return utf16_order(head) || head.find('\0') == std::string_view::npos;
}

std::string_view to_utf8(std::string_view bytes, std::string& storage) {
  if (const auto order = utf16_order(bytes)) {
    storage = from_utf16(bytes, *order);
    bytes = storage;
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);  // DOS's end-of-file mark.
  return bytes;
}

std::string_view take_character(std::string_view& text) {
  auto size = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
  const auto continues = [](unsigned char byte) { return byte >> 6 == 2; };
  if (size < 2 || size > 4 || size > text.size() ||
      !std::all_of(text.begin() + 1, text.begin() + size, continues)) {
    size = 1;
  }
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

bool is_one_character(std::string_view text) {
  if (text.empty()) return false;
  take_character(text);
  return text.empty();
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

}  // namespace wayfield::io
