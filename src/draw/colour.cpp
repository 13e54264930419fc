#include "draw/colour.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wayfield::draw {
namespace {

float encoded(double light) {
  light = std::clamp(light, 0.0, 1.0);
  return static_cast<float>(
      255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055));
}

/// The matrices are those of Björn Ottosson's definition of Oklab.
Colour to_srgb(Oklch colour) {
  const double a = colour.chroma * std::cos(colour.hue * std::numbers::pi / 180);
  const double b = colour.chroma * std::sin(colour.hue * std::numbers::pi / 180);
  const double l = std::pow(colour.lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = std::pow(colour.lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = std::pow(colour.lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  return {encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

}  // namespace

Ramp::Ramp(Oklch first, double middle_chroma, Oklch last) {
  const double bulge = middle_chroma - (first.chroma + last.chroma) / 2;
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    const double t = static_cast<double>(i) / static_cast<double>(colours_.size() - 1);
    colours_[i] = to_srgb({std::lerp(first.lightness, last.lightness, t),
                           std::lerp(first.chroma, last.chroma, t) + 4 * t * (1 - t) * bulge,
                           std::lerp(first.hue, last.hue, t)});
  }
}

Colour Ramp::at(double share) const {
  const double within = share > 0 ? std::min(share, 1.0) : 0;
  return colours_[std::lround(within * static_cast<double>(colours_.size() - 1))];
}

const Ramp& cost_ramp() {
  static const Ramp ramp({0.97, 0.02, 100}, 0.1, {0.52, 0.085, 58});
  return ramp;
}

const Ramp& height_ramp() {
  static const Ramp ramp({0.62, 0.075, 165}, 0.08, {0.96, 0.025, 65});
  return ramp;
}

const Ramp& field_ramp() {
  static const Ramp ramp({0.95, 0.14, 103}, 0.115, {0.45, 0.15, 305});
  return ramp;
}

const Ramp& corridor_ramp() {
  static const Ramp ramp({0.48, 0.17, 290}, 0.13, {0.89, 0.055, 255});
  return ramp;
}

const Ramp& order_ramp() {
  static const Ramp ramp({0.89, 0.06, 215}, 0.11, {0.62, 0.15, 260});
  return ramp;
}

}  // namespace wayfield::draw
