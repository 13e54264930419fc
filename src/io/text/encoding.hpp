#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wayfield::io {

/// Whether the first bytes of a file look like UTF-8, or open with the mark of UTF-16.
[[nodiscard]] bool looks_like_text(std::string_view head);

[[nodiscard]] bool is_utf8(std::string_view bytes);

/// As UTF-8, unless it is malformed.
[[nodiscard]] std::optional<std::string> from_utf16(std::u16string_view units);

/// The bytes as UTF-8 with no byte-order mark: a part of them, or else of `storage`. Malformed
/// UTF-16 gives nothing.
[[nodiscard]] std::optional<std::string_view> to_utf8(std::string_view bytes, std::string& storage);

/// Removes and returns the first character of a text that is not empty: one UTF-8 sequence, or
/// one byte where there is no valid sequence.
std::string_view take_character(std::string_view& text);

[[nodiscard]] bool is_one_character(std::string_view text);

/// With ASCII letters in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);

}  // namespace wayfield::io
