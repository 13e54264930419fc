#pragma once

// Marks differ in shape and lightness, and have a white edge, so none depends on its hue.

#include <cstdint>
#include <span>

#include "draw/canvas.hpp"
#include "draw/overlay.hpp"
#include "draw/view.hpp"

namespace wayfield::draw {

/// `size` is its width in pixels.
void draw_mark(Canvas& canvas, Mark mark, Point centre, double size);
void draw_route_line(Canvas& canvas, const Line& line, double width, Colour colour = kRoute);

/// The colour of the steps of a route that also has straight legs.
inline constexpr Colour kSteps = kFaintInk;

/// Draws on a view that lies at `corner` of a canvas. Marks may reach past the view's edge.
struct Pen {
  Canvas& canvas;
  const View& view;
  Point corner;

  /// With waypoints, the steps are a thin line under the straight legs.
  void route(MapView map, const Route& route) const;
  /// A crowd of marks is drawn small, so that it hides little.
  void marks(const Places& places) const;

 private:
  [[nodiscard]] Line centres(std::span<const Cell> cells) const;
  [[nodiscard]] double line_width() const;
};

}  // namespace wayfield::draw
