#pragma once

#include <optional>

#include "draw/canvas.hpp"
#include "draw/key.hpp"
#include "draw/plane.hpp"

namespace wayfield::draw {

/// A view's fences, one-way cells and links, in pixels. They are the same in each panel.
class Shapes {
 public:
  Shapes(MapView map, const View& view);

  void draw(Canvas& canvas) const;
  /// Adds an entry for each kind that the view shows.
  void explain(Key& key) const;

 private:
  void add_fences(const Grid& grid, const View& view);
  void add_one_way_cells(const Grid& grid, const View& view);
  void add_links(MapView map, const View& view);

  bool large_;  ///< Whether cells have room for arrows.
  Stencil fences_;
  Stencil one_way_fences_;
  Stencil one_way_cells_;
  std::optional<Plane> one_way_shares_;  ///< In place of those, on small cells.
  Stencil link_lines_;
  Stencil link_ends_;
  bool has_fence_ = false;
  bool has_one_way_link_ = false;
};

/// Smooths the sides of a view's hexagons, and outlines them.
void draw_hexagon_sides(Canvas& canvas, const View& view, Hex hex);

}  // namespace wayfield::draw
