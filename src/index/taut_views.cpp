// Sight goes both ways, so a scan from a corner finds the cells that see it.

#include "index/approach.hpp"
#include "index/wall_corners.hpp"

namespace wayfield::detail {
namespace {

/// Paints the cells in one frame that see a corner.
struct ScanPainter {
  const Scene& scene;
  Eye eye;
  Views::Canvas& canvas;

  /// The cone of the legs that come to the corner and end in no nook, or a little more.
  [[nodiscard]] Cone useful() const {
    constexpr double kStep = 1.0 / 32;
    const auto idle = [&](double slope) {
      return Approach{eye.frame, {}, {slope, 1}, 0}
          .reversed_at(scene, eye.cell)
          .ends_in_nook(scene);
    };
    Cone cone{0, 1};
    while (cone.low < 1 && idle(cone.low) && idle(cone.low + kStep)) cone.low += kStep;
    while (cone.high > cone.low && idle(cone.high) && idle(cone.high - kStep)) cone.high -= kStep;
    return cone;
  }

  void paint_nook() const {
    Approach leg = Approach::at(scene, eye.frame, eye.cell, {0, 1});
    for (int row = 0, rows = leg.dead_end(scene).y; row < rows; ++row) {
      int columns = 0;
      for (leg.by = {0.5, row + 0.5}; leg.ends_in_nook(scene); ++leg.by.x) ++columns;
      paint(0, columns - 1, row);
    }
  }

  void paint(int first, int last, int row) const {
    const Cell from = eye.cell + Cell{eye.frame.signs().x > 0 ? first : last, row};
    canvas.paint(eye.frame.cell_to_map(from), !eye.frame.swaps(), last + 1 - first);
  }

  [[nodiscard]] static bool goes_on(Cone /*cone*/) { return true; }
  [[nodiscard]] static bool corner(Frame /*frame*/, Cell /*at*/, Point /*by*/, Wedges /*wedges*/) {
    return true;
  }
  void stretch(int first, int last, Cone cone) const {
    const auto slope = [&](int column) { return (column + 0.5) / (cone.row + 0.5); };
    while (first <= last && slope(first) < cone.low) ++first;
    while (first <= last && slope(last) > cone.high) --last;
    paint(first, last, cone.row);
  }
};

}  // namespace

std::optional<Views> views_at_any_angle(Model& model, const WallCorners& corners, Effort& effort) {
  Scene scene;
  scene.assign(model, false, nullptr);
  scene.seek_everything();
  ScanMemory memory;
  const auto paint = [&](std::uint32_t corner, Views::Canvas& canvas) {
    for (std::size_t i = 0; i < Frame::kCount; ++i) {
      const Eye eye{Frame(i), Frame(i).from_map(corners.points()[corner])};
      if (!grazes(scene, eye)) continue;
      ScanPainter painter{scene, eye, canvas};
      painter.paint_nook();
      const Cone cone = painter.useful();
      if (cone.low < cone.high) Scan<false, ScanPainter>(scene, eye, painter, memory).run(cone);
    }
  };
  return Views::of(model.shape(), corners.points().size(), paint, effort);
}

}  // namespace wayfield::detail
