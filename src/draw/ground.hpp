#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "draw/plane.hpp"
#include "draw/scale.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::draw {

/// The least and the greatest cost of some fields.
struct CostSpan {
  double low = kInfinity;
  double high = -kInfinity;

  /// The field may be null.
  [[nodiscard]] CostSpan with(const Field* field) const {
    if (field == nullptr) return *this;
    return {std::min(low, field->min_cost()), std::max(high, field->max_cost())};
  }
};

/// Decides the colour of each pixel of a view, in pictures and in text alike. The colour stands for
/// a field's cost if there is one, or else for the cell's cost if that varies, or else its height.
class Ground {
 public:
  /// The map must outlive it, and so must the field, which may be null. Fields that share a key
  /// share the span of their `costs`.
  Ground(MapView map, const View& view, const Field* field, CostSpan costs);

  /// None where the colours do not vary.
  [[nodiscard]] const std::optional<Scale>& scale() const { return scale_; }
  /// The numbers that the colours stand for. There must be a scale.
  [[nodiscard]] const Plane& values() const { return *values_; }
  /// How much of each pixel is blocked, from 0 to 1.
  [[nodiscard]] const Plane& walls() const { return walls_; }
  [[nodiscard]] const std::optional<Plane>& heights() const { return heights_; }

  /// Before any wall is drawn.
  [[nodiscard]] Colour colour_at(int x, int y) const;
  /// On a map of letters or digits, the open cell's own; else 0.
  [[nodiscard]] char character(Cell cell) const;
  /// The number that a cell's colour stands for; on a map of letters, its letter.
  [[nodiscard]] std::string label(Cell cell) const;

 private:
  [[nodiscard]] double charge(Cell cell) const { return map_.grid.cost_at(cell, map_.rules); }

  MapView map_;
  const Field* field_;
  Plane walls_;
  std::optional<Plane> heights_;
  CellValue value_of_;
  std::optional<Plane> values_;
  std::optional<Scale> scale_;
};

}  // namespace wayfield::draw
