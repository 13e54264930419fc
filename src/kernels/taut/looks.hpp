#pragma once

#include <array>

#include "kernels/taut/scan.hpp"

namespace wayfield::detail {

struct Look {
  Eye eye;
  Cone cone;
};

[[nodiscard]] inline Eye transposed(Eye eye) {
  return {eye.frame.transposed(), {eye.cell.y, eye.cell.x}, {eye.inset.y, eye.inset.x}};
}

/// What is to be scanned from one point of a taut route.
class Looks {
 public:
  /// A wedge whose edge has a greater slope than this is always scanned as two cones.
  explicit Looks(double flattest = kInfinity) : flattest_(flattest) {}

  [[nodiscard]] std::span<const Look> all() const { return std::span(looks_).first(count_); }

  void clear() { count_ = 0; }
  void add(Look look) { looks_[count_++] = look; }

  void add_around(Spot spot) {
    for (std::size_t i = 0; i < Frame::kCount; ++i) {
      const Frame frame(i);
      const Point offset = frame.from_map(spot.offset);
      add({{frame, frame.cell_from_map(spot.cell), {offset.x + 0.5, offset.y + 0.5}}, {0, 1}});
    }
  }

  /// For a corner to which a leg came by an offset.
  template <bool kShaped>
  void add_wedges(const Scene& scene, Eye eye, Point by, Wedges wedges) {
    if ((wedges & kPastLeft) != 0) add_past<kShaped>(scene, eye, by);
    if ((wedges & kPastRight) != 0) add_past<kShaped>(scene, transposed(eye), {by.y, by.x});
    if (kShaped && (wedges & kBackLeft) != 0) add_back(scene, eye);
    if (kShaped && (wedges & kBackRight) != 0) add_back(scene, transposed(eye));
  }

 private:
  template <bool kShaped>
  void add_past(const Scene& scene, Eye eye, Point edge) {
    add({eye, {}});
    if (edge.x == 0) return;
    const auto [near, far] = edge.x > flattest_ * edge.y
                                 ? std::array<Cone, 2>{{{0, 1}, {edge.y / edge.x, 1}}}
                                 : cones_of<kShaped>(scene, eye, edge);
    add({eye, near});
    if (far.high != 0) add({transposed(eye), far});
  }

  void add_back(const Scene& scene, Eye eye) {
    const Eye back{eye.frame.mirrored(), {-eye.cell.x, eye.cell.y}};
    add_past<true>(scene, back, {1, 1});
    add_past<true>(scene, transposed(back), {1, 1});
  }

  double flattest_;
  std::array<Look, 16> looks_{};
  std::size_t count_ = 0;
};

}  // namespace wayfield::detail
