#pragma once

#include <string_view>

namespace wayfield::io {

/// Whether a text seems to have this key of YAML or JSON: a guess that needs no parser.
[[nodiscard]] inline bool has_key(std::string_view text, std::string_view key) {
  constexpr std::string_view kAround = " \t\"'";
  for (auto at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    const std::size_t before = text.substr(0, at).find_last_not_of(kAround);
    const std::size_t after = text.find_first_not_of(kAround, at + key.size());
    if (after < text.size() && text[after] == ':' &&
        (before > at || std::string_view("\r\n{,").find(text[before]) != std::string_view::npos)) {
      return true;
    }
  }
  return false;
}

}  // namespace wayfield::io
