#include "draw/relief.hpp"

#include <array>

namespace wayfield::draw {

Plane lighting(const View& view, const Plane& heights) {
  const double pixels = view.cell_pixels();
  const int reach = std::max(1, static_cast<int>(pixels / (view.shows_cells() ? 11 : 2)));
  Plane light(view);
  double total = 0;
  double sloping = 0;
  heights.for_each([&](int x, int y, double height) {
    const auto rise = [&](int across, int down) {
      const double other = heights.at(x + across, y + down);
      return std::isnan(other) ? 0 : other - height;
    };
    // Not quite diagonal, or a slope that runs across the light would look flat.
    double facing = -0.8 * rise(-reach, 0) - rise(0, -reach);
    if (!view.shows_cells()) facing += 0.8 * rise(reach, 0) + rise(0, reach);
    light.set(x, y, facing);
    total += std::abs(facing);
    sloping += facing != 0 ? 1 : 0;
  });
  const double steep = total > 0 ? (view.shows_cells() ? 1 : 2.5) * total / sloping : 1;
  light.for_each([&](int x, int y, double facing) { light.set(x, y, std::tanh(facing / steep)); });
  return light;
}

void shade(Canvas& canvas, const Plane& light, double strength) {
  light.for_each([&](int x, int y, double facing) {
    canvas.blend(x, y, facing > 0 ? kPaper : kInk,
                 std::abs(facing) * strength * (facing > 0 ? 0.7 : 1));
  });
}

void draw_contours(Canvas& canvas, const View& view, const Plane& values, double step) {
  if (step <= 0) return;
  constexpr std::array<Cell, 4> kSides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  values.for_each([&](int x, int y, double value) {
    double cover = 0;
    for (const Cell side : kSides) {
      const double other = values.at(x + side.x, y + side.y);
      const double band = std::floor(value / step);
      const double other_band = std::floor(other / step);
      const double lines = std::abs(band - other_band);
      // On a shrunken map, a jump over several lines is the two sides of a thin wall.
      if (!(lines >= 1) || (lines > 1 && view.cell_pixels() < 1)) continue;
      const double level = (other > value ? band + 1 : band) * step;
      cover = std::max(cover, view.shows_cells() ? 0.8 : 1.15 - (level - value) / (other - value));
    }
    canvas.blend(x, y, kInk, 0.7 * cover);
  });
}

}  // namespace wayfield::draw
