#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "kernels/eikonal/ground.hpp"

namespace wayfield::detail {

/// A part of a leg that lies in one quarter of a cell, where the surface has no fold.
struct LegPart {
  Vec from;
  Vec to;

  [[nodiscard]] Vec middle() const { return (from + to) * 0.5; }
};

/// Whether `accept(part)` holds for each part of a leg in turn.
[[nodiscard]] bool all_parts(Vec from, Vec to, const auto& accept) {
  const Vec way = to - from;
  // Borders and lines of centres take turns, half a cell apart.
  const Vec stride{way.x < 0 ? -0.5 : 0.5, way.y < 0 ? -0.5 : 0.5};
  Vec line{(std::floor(from.x / stride.x) + 1) * stride.x,
           (std::floor(from.y / stride.y) + 1) * stride.y};
  for (Vec at = from;;) {
    const double column = way.x == 0 ? 1 : (line.x - from.x) / way.x;
    const double row = way.y == 0 ? 1 : (line.y - from.y) / way.y;
    const double share = std::min(column, row);
    if (share >= 1) return accept(LegPart{at, to});
    const Vec next = from + way * share;
    if (!accept(LegPart{at, next})) return false;
    at = next;
    line = line + Vec{column == share ? stride.x : 0, row == share ? stride.y : 0};
  }
}

/// The rules of any angle that the cells of a leg cannot tell: a `radius`, and limits on grades.
/// They allow a little more for rounding than the searches do, so no route of theirs is barred.
class LegRules {
 public:
  [[nodiscard]] static bool apply_to(Model& model) {
    return model.any_angle() && (model.rules().radius > 0 || model.profile().has(kHeightLimits));
  }
  /// Both outlive it, and the grid is not edited meanwhile.
  LegRules(Model& model, const Obstacles& obstacles);

  /// Whether the disc, if there is one, overlaps no wall and no two-way fence at a point.
  [[nodiscard]] bool has_room_at(Vec point) const;
  /// The same along a part, for a disc that has come there from where it had room.
  [[nodiscard]] bool has_room(LegPart part) const;
  [[nodiscard]] bool within_grades(LegPart part) const;

 private:
  eikonal::Ground ground_;
  std::optional<eikonal::Disc> disc_;
  bool on_walls_;
  double most_up_;
  double most_down_;
};

}  // namespace wayfield::detail
