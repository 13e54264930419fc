#pragma once

#include "draw/canvas.hpp"
#include "draw/plane.hpp"

namespace wayfield::draw {

/// How each pixel faces a light from the top left: from -1, away, to 1. Slopes count against the
/// map's own usual slope, so plains and mountains both show, in any unit. Cells that are seen one
/// by one are flat, with lit edges and shadows.
[[nodiscard]] Plane lighting(const View& view, const Plane& heights);
void shade(Canvas& canvas, const Plane& light, double strength);

/// A line wherever the numbers pass a multiple of `step`.
void draw_contours(Canvas& canvas, const View& view, const Plane& values, double step);

}  // namespace wayfield::draw
