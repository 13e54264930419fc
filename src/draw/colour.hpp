#pragma once

#include <array>
#include <cstdint>

#include "wayfield/pictures.hpp"

namespace wayfield::draw {

/// sRGB, each part from 0 to 255.
struct Colour {
  float red = 0;
  float green = 0;
  float blue = 0;

  friend constexpr bool operator==(Colour, Colour) = default;
};

[[nodiscard]] constexpr Colour mix(Colour from, Colour to, double share) {
  const auto part = [share](float a, float b) { return a + (b - a) * static_cast<float>(share); };
  return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue)};
}

/// How light it looks, from 0 to 1, roughly: enough to choose the colour of text on it.
[[nodiscard]] constexpr double brightness(Colour colour) {
  return (0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue) / 255;
}

[[nodiscard]] constexpr Colour from_hex(std::uint32_t rgb) {
  return {static_cast<float>(rgb >> 16), static_cast<float>(rgb >> 8 & 255),
          static_cast<float>(rgb & 255)};
}

inline constexpr Colour kPaper{255, 255, 255};
inline constexpr Colour kInk = from_hex(kInkColour);
inline constexpr Colour kFaintInk{84, 93, 108};
inline constexpr Colour kFloor{243, 242, 238};
inline constexpr Colour kWall{47, 54, 68};
inline constexpr Colour kRoute = from_hex(kRouteColour);
inline constexpr Colour kReverse = from_hex(kReverseColour);
inline constexpr Colour kOneWay{0, 112, 150};
inline constexpr Colour kLink{128, 56, 184};
inline constexpr Colour kGoal = from_hex(kGoalColour);

[[nodiscard]] constexpr Colour colour_of_agent(std::size_t number) {
  return from_hex(kAgentColours[number % kAgentColours.size()]);
}

/// A colour in Oklab's polar form, where equal steps look equal. The hue is in degrees.
struct Oklch {
  double lightness = 0;
  double chroma = 0;
  double hue = 0;
};

/// Colours for the shares from 0 to 1. Their lightness changes at one rate from end to end, so a
/// reader who cannot tell the hues apart loses nothing.
class Ramp {
 public:
  /// The chroma passes through `middle_chroma`, since sRGB has more room at some hues.
  Ramp(Oklch first, double middle_chroma, Oklch last);

  /// A share outside the range has the nearer end's colour.
  [[nodiscard]] Colour at(double share) const;

 private:
  std::array<Colour, 256> colours_;
};

[[nodiscard]] const Ramp& cost_ramp();
[[nodiscard]] const Ramp& height_ramp();
[[nodiscard]] const Ramp& field_ramp();
[[nodiscard]] const Ramp& corridor_ramp();
/// From the first cell that a search expanded to the last.
[[nodiscard]] const Ramp& order_ramp();

}  // namespace wayfield::draw
