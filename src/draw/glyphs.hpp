#pragma once

#include <optional>
#include <string_view>

namespace wayfield::draw {

/// The height of a digit or a capital in the units of a `Letter`.
inline constexpr double kCapitalHeight = 14;

/// How a pen draws a character: points `x,y`, with y upward from the baseline. The pen rounds off a
/// point marked `~`, and lifts at `|`.
struct Letter {
  std::string_view strokes;
  std::string_view accent{};  ///< Its x is from the letter's middle.
  double lift = 0;            ///< How much higher the accent stands than on a small letter.
};

/// For one UTF-8 character. There are letters for ASCII and for most of Europe's Latin alphabets.
[[nodiscard]] std::optional<Letter> letter_of(std::string_view character);

}  // namespace wayfield::draw
