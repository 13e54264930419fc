#pragma once

#include <string_view>

namespace wayfield::draw {

/// The height of a digit or a capital in the units of `strokes_of`.
inline constexpr double kCapitalHeight = 14;

/// How a pen draws a character: points `x,y`, with y upward from the baseline. The pen rounds off a
/// point marked `~`, and lifts at `|`. What is not printable ASCII is drawn as a box.
[[nodiscard]] std::string_view strokes_of(char character);

}  // namespace wayfield::draw
