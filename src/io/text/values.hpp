#pragma once

// Values that a user types. A `to_` function throws `Error` with what it expected: "a number".

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "wayfield/cell.hpp"
#include "wayfield/map.hpp"
#include "wayfield/names.hpp"

namespace wayfield::io {

/// Finite, of either sign.
[[nodiscard]] double to_number(std::string_view text);
/// Finite, and 0 or more.
[[nodiscard]] double to_amount(std::string_view text);
/// A number, or "none" for infinity.
[[nodiscard]] double to_limit(std::string_view text);
[[nodiscard]] int to_whole(std::string_view text, int least, int most);
/// For ticks, seeds and the like: a whole number from `least` to `kMaxTick`.
[[nodiscard]] std::int64_t to_count(std::string_view text, int least = 0);
/// As `parse_heading` reads it.
[[nodiscard]] double to_heading(std::string_view text);

/// Two finite numbers with a comma between them, if that is what the text is.
[[nodiscard]] std::optional<Point> as_pair(std::string_view text);

/// The names of an enumeration's values, in their order.
using Names = std::span<const std::string_view>;

[[nodiscard]] std::size_t position_among(std::string_view text, Names names);
/// "one|two|three", for the help.
[[nodiscard]] std::string form_of(Names names);

template <class Enum>
[[nodiscard]] Enum to_choice(std::string_view text, Names names = kNames<Enum>) {
  return static_cast<Enum>(position_among(text, names));
}

}  // namespace wayfield::io
