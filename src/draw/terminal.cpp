#include "draw/terminal.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/text/message.hpp"

namespace wayfield::draw {
namespace {

/// One of xterm's 24 greys, or of its cube of colours. Lightness counts for more than hue, since
/// that is what a ramp is read by.
int xterm_colour(Colour colour) {
  constexpr std::array<float, 6> kLevels = {0, 95, 135, 175, 215, 255};
  const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
  if (most - least < 22 && brightness(colour) < 0.955) {
    return 232 +
           std::clamp(static_cast<int>(std::lround((255 * brightness(colour) - 8) / 10)), 0, 23);
  }
  int best = 0;
  double least_error = kInfinity;
  for (int i = 0; i < 216; ++i) {
    const Colour off{kLevels[i / 36] - colour.red, kLevels[i / 6 % 6] - colour.green,
                     kLevels[i % 6] - colour.blue};
    const double light = 255 * brightness(off);
    const double error =
        2 * light * light + off.red * off.red + off.green * off.green + off.blue * off.blue;
    if (error < least_error) best = i;
    least_error = std::min(least_error, error);
  }
  return 16 + best;
}

/// Writes a colour's escape code only when that changes.
struct ColourCode {
  int layer;
  Colour colour{-1, -1, -1};
  int code = -1;

  void set(Colour next, std::string& text) {
    if (next == colour) return;
    colour = next;
    const int next_code = xterm_colour(next);
    if (next_code != code) text += io::concat("\x1b[", layer, ";5;", next_code, "m");
    code = next_code;
  }
};

}  // namespace

std::string TextCanvas::line(int y, bool colour) const {
  std::string text;
  ColourCode ink{38};
  ColourCode paper{48};
  for (int x = 0; x < width_; ++x) {
    const Character& character = characters_[y * width_ + x];
    if (colour) ink.set(character.ink, text);
    if (colour) paper.set(character.paper, text);
    text += character.glyph;
  }
  return colour ? text + "\x1b[0m" : text;
}

}  // namespace wayfield::draw
