#pragma once

#include <string_view>

#include "draw/canvas.hpp"

namespace wayfield::draw {

struct Lettering {
  double height = 0;  ///< Of a digit, in pixels.
  Colour colour = kFaintInk;
  double weight = 0.125;  ///< The pen's width, as a share of the height.

  [[nodiscard]] double width_of(std::string_view text) const;
  /// `start` is the left end of the baseline.
  void write(Canvas& canvas, Point start, std::string_view text) const;
};

}  // namespace wayfield::draw
