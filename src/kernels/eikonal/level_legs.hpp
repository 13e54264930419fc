#pragma once

#include "kernels/eikonal/triangle.hpp"

namespace wayfield::detail::eikonal {

/// Where the straight line from a source to X crosses the line through A and B.
[[nodiscard]] inline double aim(const Octant& shape, Vec source) {
  if (source.x <= 0) return source.y > 0 ? 2 : -1;
  return source.y * shape.size.x / (source.x * shape.size.y);
}

/// The ray of X, if its leg starts at `t` and that is `behind` from the virtual source.
[[nodiscard]] inline Vec ray_through(const Octant& shape, double t, double behind) {
  const double length = norm({shape.size.x, t * shape.size.y});
  return (shape.along + shape.across * t) * -(1 + std::max(behind, 0.0) / length);
}

/// The share of the other foot in the point at `t`.
[[nodiscard]] inline double share_of_other(const Triangle& triangle, double t) {
  return triangle.from_a ? t : 1 - t;
}

[[nodiscard]] inline Vec other_foot(const Triangle& triangle) {
  return {triangle.shape.size.x, triangle.from_a ? triangle.shape.size.y : 0};
}

/// How much further the other foot is from its own source than from the guide's.
[[nodiscard]] inline double discord(const Triangle& triangle, double from_guide) {
  return norm(other_foot(triangle) - triangle.source(!triangle.from_a)) - from_guide;
}

/// The legs of a triangle on level ground, among which Newton's method finds the best. It has no
/// loop, so that one round can be made for many triangles at once.
class LevelLegs {
 public:
  struct Guess {
    double t;
    double wanted;  ///< The same, before it was kept between A and B.
    double moved;
    // These two are of the leg that it moved from, and the next two are what the move adds.
    double cost;
    double behind;
    double dearer;
    double further;

    /// So short a move is priced well enough by the parabola that suggested it.
    [[nodiscard]] bool is_close() const { return std::abs(moved) <= 0.02; }
    [[nodiscard]] Guess refined() const {
      return {t, wanted, 0, cost + dearer, behind + further, 0, 0};
    }
  };

  /// `spread` is as for `across_level`, if it is `known`.
  WAYFIELD_INLINE LevelLegs(const Triangle& triangle, double spread, bool known)
      : triangle_(triangle),
        width_(triangle.shape.size.y),
        source_(triangle.source(triangle.from_a)),
        to_a_(Vec{triangle.shape.size.x, 0} - source_),
        far_a_(norm(to_a_)),
        far_b_(norm(triangle.shape.size - source_)),
        charge_((triangle.a.charge + triangle.b.charge) / 2),
        // What the virtual source leaves unexplained is taken to be a parabola.
        bend_(known && far_a_ * far_b_ > 0
                  ? spread - charge_ * width_ * ((to_a_.y + width_) / far_b_ - to_a_.y / far_a_)
                  : 0),
        change_(triangle.b.cost - triangle.a.cost - charge_ * (far_b_ - far_a_) - bend_ / 2) {}

  /// Where to begin. On even ground that is right already.
  [[nodiscard]] double straight() const { return in_reach(aim(triangle_.shape, source_)); }

  [[nodiscard]] WAYFIELD_INLINE Guess after(double t) const {
    const Octant& shape = triangle_.shape;
    const double dearer = (triangle_.b.charge - triangle_.a.charge) / 2;
    const Vec foot{to_a_.x, to_a_.y + t * width_};
    const Vec leg = shape.leg(t);
    const double behind = norm(foot);
    const double length = norm(leg);
    const double per_behind = 1 / std::max(behind, 1e-9 * width_);
    const double per_length = 1 / length;
    const double mean = triangle_.charge_at(t);
    const double recedes = foot.y * width_ * per_behind;
    const double grows = (leg.x * shape.widening + leg.y * width_) * per_length;
    const double rate = change_ + bend_ * t + charge_ * recedes + mean * grows + dearer * length;
    const double leg_curve = mean * (width_ * width_ - grows * grows) * per_length;
    const double curve =
        leg_curve +
        std::max(-leg_curve / 2, bend_ + 2 * dearer * grows +
                                     charge_ * (width_ * width_ - recedes * recedes) * per_behind);
    const double wanted = t - rate / std::max(curve, 1e-300);
    const double next = in_reach(wanted);
    const double moved = next - t;
    const double cost = triangle_.a.cost + t * (change_ + t * bend_ / 2) +
                        charge_ * (behind - far_a_) + mean * length;
    return {next, wanted, moved, cost, behind, moved * (rate + moved * curve / 2), moved * recedes};
  }

  [[nodiscard]] WAYFIELD_INLINE Vec ray(const Guess& guess) const {
    const double apart = discord(triangle_, triangle_.from_a ? far_b_ : far_a_);
    return ray_through(triangle_.shape, guess.t,
                       guess.behind + share_of_other(triangle_, guess.t) * apart);
  }

 private:
  static double in_reach(double t) { return std::min(std::max(t, 0.0), 1.0); }

  const Triangle& triangle_;
  double width_;
  Vec source_;
  Vec to_a_;
  double far_a_;
  double far_b_;
  double charge_;
  double bend_;
  double change_;
};

}  // namespace wayfield::detail::eikonal
