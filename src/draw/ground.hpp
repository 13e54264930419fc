#pragma once

#include <functional>
#include <optional>
#include <string>

#include "draw/canvas.hpp"
#include "draw/plane.hpp"
#include "draw/scale.hpp"

namespace wayfield::draw {

/// A map as a view shows it. What a search found goes between its two coats.
class Ground {
 public:
  /// Both must outlive it.
  Ground(const Map& map, const View& view);

  /// The first coat: costs, or else heights, as a ramp.
  [[nodiscard]] Canvas colours() const;
  /// The second: relief, the borders of cells, and walls.
  void finish(Canvas& canvas, double relief_strength) const;

  /// None where the colours do not vary.
  [[nodiscard]] const std::optional<Scale>& scale() const { return scale_; }
  [[nodiscard]] bool has_walls() const;
  /// The number that a cell's colour stands for; on a letter map, its letter.
  [[nodiscard]] std::string label(Cell cell) const;

 private:
  const Map& map_;
  const View& view_;
  Plane wall_shares_;
  std::optional<Plane> light_;
  CellValue value_of_;
  std::optional<Plane> values_;
  std::optional<Scale> scale_;
};

/// Writes in a corner of each cell, clear of a route through its centre, if every label fits.
void draw_labels(Canvas& canvas, const View& view,
                 const std::function<std::string(Cell)>& label_of);

}  // namespace wayfield::draw
