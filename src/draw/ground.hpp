#pragma once

#include <deque>
#include <optional>
#include <string>

#include "draw/plane.hpp"
#include "draw/scale.hpp"
#include "draw/scene.hpp"

namespace wayfield::draw {

/// The least and the greatest finite cost of some fields or corridors.
struct CostSpan {
  double low = kInfinity;
  double high = -kInfinity;
};

/// Scenes that share a key share these.
[[nodiscard]] CostSpan span_of(const std::deque<Scene>& scenes, CostPatch Scene::* patch);

/// How much of a wall's darkness the deepest haze has.
inline constexpr double kDeepestHaze = 0.8;

/// Decides the colour of each pixel of a view, in pictures and in text alike. The colour stands for
/// a field's cost if there is one, or else for the cell's cost if that varies, or else its height.
class Ground {
 public:
  /// The scene must outlive it. Without a field, it has no scale until `fit_scales` is called.
  Ground(const Scene& scene, const View& view, CostSpan field_costs);
  /// Gives one scale to all that show costs, and one to all that show heights.
  static void fit_scales(std::deque<Ground>& grounds);

  /// None where the colours do not vary.
  [[nodiscard]] const std::optional<Scale>& scale() const { return scale_; }
  /// The numbers that the colours stand for. There must be a scale.
  [[nodiscard]] const Plane& values() const { return *values_; }
  /// How much of each pixel is blocked, from 0 to 1.
  [[nodiscard]] const Plane& walls() const { return walls_; }
  [[nodiscard]] const std::optional<Plane>& heights() const { return heights_; }
  /// As a `Facet` has it.
  [[nodiscard]] double haze_at(int x, int y) const { return haze_ ? haze_->at(x, y) : 0; }

  /// Before any solid wall is drawn.
  [[nodiscard]] Colour colour_at(int x, int y) const;
  /// On a map of letters or digits, the open cell's own; else 0.
  [[nodiscard]] char character(Cell cell) const;
  /// The number that a cell's colour stands for; on a map of letters, its letter.
  [[nodiscard]] std::string label(Cell cell) const;

 private:
  [[nodiscard]] double charge(Cell cell) const { return map_.grid.cost_at(cell, map_.rules); }
  [[nodiscard]] CellValue height_of() const;

  MapView map_;
  bool of_field_;
  bool in_metres_;
  Plane walls_;
  std::optional<Plane> haze_;
  std::optional<Plane> heights_;
  const char* cost_name_ = "";
  CellValue value_of_;
  std::optional<Plane> values_;
  std::optional<Scale> scale_;
};

}  // namespace wayfield::draw
