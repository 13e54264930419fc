#pragma once

// Marks differ in shape and lightness, and have a white edge, so none depends on its hue.

#include <cstdint>
#include <span>

#include "draw/canvas.hpp"
#include "draw/view.hpp"

namespace wayfield::draw {

enum class Mark : std::uint8_t { start, goal, via, waypoint, jump_point };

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

  void path(std::span<const Cell> cells) const;
  /// The steps in a thin line, under the straight legs.
  void legs(std::span<const Cell> steps, std::span<const Cell> waypoints) const;
  /// A crowd of marks is drawn small, so that it hides little.
  void marks(Mark mark, std::span<const Cell> cells, bool small = false) const;

 private:
  [[nodiscard]] Line centres(std::span<const Cell> cells) const;
  [[nodiscard]] double line_width() const;
};

}  // namespace wayfield::draw
