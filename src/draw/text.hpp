#pragma once

#include <string>
#include <string_view>

#include "draw/canvas.hpp"

namespace wayfield::draw {

struct Lettering {
  double height = 0;  ///< Of a digit, in pixels.
  Colour colour = kFaintInk;
  double weight = 0.125;  ///< The pen's width, as a share of the height.
  double halo = 0;        ///< As a `Nib` has it.

  [[nodiscard]] double width_of(std::string_view text) const;
  /// `start` is the left end of the baseline.
  void write(Canvas& canvas, Point start, std::string_view text) const;
};

/// Whether there is a letter for each character. Any other is drawn as a box.
[[nodiscard]] bool can_write(std::string_view text);
/// A name that is too long for a picture ends in dots.
[[nodiscard]] std::string shortened(std::string_view name);

}  // namespace wayfield::draw
