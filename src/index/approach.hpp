#pragma once

#include "kernels/taut/scan.hpp"

namespace wayfield::detail {

/// A leg that comes to a corner, as a `Scan` reports it.
struct Approach {
  Frame frame;
  Cell corner;
  Point by;
  Wedges wedges;

  /// The leg passes no wall, and grazes the corner.
  [[nodiscard]] static Approach at(const Scene& scene, Frame frame, Cell corner, Point by) {
    return {frame, corner, by, wedges_at<false>(scene, frame, corner)};
  }
  /// The same line, as it comes to one of its points from the other side.
  [[nodiscard]] Approach reversed_at(const Scene& scene, Cell point) const {
    return at(scene, Frame(frame.number() ^ 3U), Cell{} - point, by);
  }
  /// In the frame in which a single wedge is `kPastLeft`.
  [[nodiscard]] Approach leftward() const {
    if (wedges != kPastRight) return *this;
    return {frame.transposed(), {corner.y, corner.x}, {by.y, by.x}, kPastLeft};
  }

  /// Whether a route can only go on into a notch, which holds nothing that is sought.
  [[nodiscard]] bool leads_nowhere(const Scene& scene) const {
    const Approach left = leftward();
    const Cell size = left.dead_end(scene);
    return size != Cell{} &&
           !overlap(scene.side(left.frame).sought, {left.corner.x, left.corner.y, size.x, size.y});
  }
  /// Whether a route can only go on into a few cells of a notch. On a slanting wall that is so of
  /// most legs. A hierarchy leaves them out, and a query looks for them if it has an end there.
  /// Whatever holds of one leg also holds of those that leave a narrower wedge.
  [[nodiscard]] bool ends_in_nook(const Scene& scene) const {
    constexpr double kMostArea = 32;
    const Approach left = leftward();
    const int rows = left.dead_end(scene).y;
    return rows != 0 && left.by.x * rows * rows <= 2 * kMostArea * left.by.y;
  }
  /// The size of the notch in which its one wedge ends, or else 0.
  [[nodiscard]] Cell dead_end(const Scene& scene) const {
    if (wedges != kPastLeft) return {};
    const Notch notch = notch_at<false>(scene, frame, corner, by);
    return notch.kind == Notch::Kind::dead ? notch.size : Cell{};
  }
};

/// Whether a slanting leg may leave a corner down and to the right, and graze it.
[[nodiscard]] inline bool grazes(const Scene& scene, Eye eye) {
  return scene.stands(eye.frame, eye.cell - Cell{1, 1}) &&
         wedges_at<false>(scene, eye.frame, eye.cell) != 0;
}

}  // namespace wayfield::detail
