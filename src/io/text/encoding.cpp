#include "io/text/encoding.hpp"

#include <algorithm>
#include <bit>
#include <filesystem>
#include <stdexcept>
#include <utility>

namespace wayfield::io {
namespace {

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

}  // namespace

bool looks_like_text(std::string_view head) {
  return has_utf16_mark(head) || head.find('\0') == std::string_view::npos;
}

std::optional<std::string> from_utf16(std::u16string_view units) try {
  // A path is the one part of the standard library that converts text and is not deprecated.
  const std::u8string text = std::filesystem::path(units).u8string();
  return std::string(text.begin(), text.end());
} catch (const std::runtime_error&) {
  return std::nullopt;
}

bool is_utf8(std::string_view bytes) try {
  if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; })) return true;
  return !std::filesystem::path(std::u8string(bytes.begin(), bytes.end())).u16string().empty();
} catch (const std::runtime_error&) {
  return false;
}

std::optional<std::string_view> to_utf8(std::string_view bytes, std::string& storage) {
  if (has_utf16_mark(bytes)) {
    const std::size_t low = bytes[0] == '\xff' ? 0 : 1;
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
      units[i] = static_cast<char16_t>(byte(2 * i + low) | byte(2 * i + 1 - low) << 8);
    }
    auto text = from_utf16(units);
    if (!text || bytes.size() % 2 != 0) return std::nullopt;
    bytes = storage = std::move(*text);
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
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
