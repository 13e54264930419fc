#pragma once

#include "draw/ground.hpp"
#include "draw/key.hpp"
#include "draw/marks.hpp"
#include "draw/shapes.hpp"
#include "draw/sites.hpp"

namespace wayfield::draw {

/// One scene, in pixels. All that it is given must outlive it.
class Panel {
 public:
  Panel(const Scene& scene, const View& view, const Ground& ground, const Shapes& shapes,
        CostSpan corridor_costs);

  /// Everything that stays within the view.
  [[nodiscard]] Canvas cells() const;
  /// The route and the marks, which may reach past the view's edge.
  void draw_answer(const Pen& pen) const;
  /// Adds an entry for each thing that the panel shows.
  void explain(Key& key) const;

 private:
  struct Band {
    Plane costs;
    Scale scale;
  };

  [[nodiscard]] bool needs_dots() const;
  [[nodiscard]] bool leaves_cells_out() const;
  void explain_route(Key& key, const Route& route) const;

  const Scene& scene_;
  MapView map_;
  const View& view_;
  const Ground& ground_;
  const Shapes& shapes_;
  const Overlay& overlay_;
  Sites sites_;
  std::optional<Band> corridor_;
};

}  // namespace wayfield::draw
