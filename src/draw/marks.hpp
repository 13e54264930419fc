#pragma once

// Marks differ in shape and lightness, and have a white edge, so none depends on its hue.

#include <span>
#include <string>

#include "draw/canvas.hpp"
#include "draw/scene.hpp"
#include "draw/view.hpp"

namespace wayfield::draw {

/// `size` is its width in pixels.
void draw_mark(Canvas& canvas, Mark mark, Point centre, double size);
/// An agent's start or goal, in its colour. It bears the text if that fits.
void draw_agent_mark(Canvas& canvas, Mark mark, Point centre, double size, Colour colour,
                     const std::string& text = "");
/// Solid for a walk, dotted for a leap, dashed for a link, and in blue dashes for reversing.
[[nodiscard]] Nib route_nib(RouteLine::Kind kind, double width, Colour colour = kRoute);
/// An arrowhead that is centred on a point, and `size` pixels wide.
[[nodiscard]] Polyline arrowhead(Point centre, Point direction, double size);
/// The same, halfway along an arc.
[[nodiscard]] Polyline arrowhead(const Polyline& arc, double size);

/// The colour of the steps of a route that also has straight legs.
inline constexpr Colour kSteps = kFaintInk;

/// Of a vehicle's footprint between its ends.
inline constexpr Nib kFootprint{.width = 1.3, .colour = kRoute, .opacity = 0.6};

/// More marks than this are a crowd.
inline constexpr std::size_t kCrowd = 24;

inline constexpr Nib kSeam{.width = 2.5, .colour = kOneWay, .dash = 6, .gap = 7};

/// Draws on a view that lies at `corner` of a canvas. Marks may reach past the view's edge.
struct Pen {
  Canvas& canvas;
  const View& view;
  Point corner;

  /// With waypoints, the steps are a thin line under the straight legs.
  void route(MapView map, const Route& route) const;
  /// A vehicle at the starts and goals that the overlay's route fails to join.
  void stranded(const Scene& scene) const;
  /// All in one stroke, so that none hides another where they meet.
  void routes(MapView map, std::span<const Route> routes) const;
  /// Each colour keeps to a lane of its own, so that paths which share a corridor all show.
  void fleet(MapView map, std::span<const Agent> agents) const;
  /// A crowd of marks is drawn small, so that it hides little.
  void marks(const Places& places) const;
  void stairs(std::span<const Stairs> all) const;

  /// Dashes beside the edges that wrap.
  void seams(const Grid& grid) const;

 private:
  [[nodiscard]] Polyline in_pixels(const Polyline& points) const;
  void lines(std::span<const RouteLine> parts, double width, Colour colour,
             double opacity = 1) const;
  void vehicle(MapView map, const Route& route, double width) const;
  /// A bold outline, and an arrow that shows which way it faces.
  void standing(MapView map, const CellPose& pose) const;
  [[nodiscard]] double line_width() const;
  [[nodiscard]] double mark_size(bool minor) const;
};

}  // namespace wayfield::draw
