#pragma once

#include "kernels/eikonal/triangle.hpp"

namespace wayfield::detail::eikonal {

/// On heights, how far the cost between A and B lies under the straight line from one to the other.
///
/// Each foot carries its own wave toward the other, by its tariff and its virtual source. Where the
/// tariff jumps, as where switchbacks begin, the cost is the greater of those two waves and has a
/// crease. Interpolation would blur that more at each step. So, as in Harten, "ENO Schemes with
/// Subcell Resolution" (1989), the crease is put where the two meet.
///
///     A o- - - - - - - - - o B
///        `-.            .-'
///           `-.     .-'          Each side bends by the part of the change that is gradual.
///               \ /
///              crease
class Sag {
 public:
  /// With how fast it grows from A to B.
  struct Depth {
    double value = 0;
    double rate = 0;
  };

  /// None at all.
  Sag() = default;
  Sag(const Triangle& triangle, const Pace& pace) : width_(triangle.shape.size.y) {
    const Foot& a = triangle.a;
    const Foot& b = triangle.b;
    const double charge = (a.charge + b.charge) / 2;
    // How far each foot's wave falls short of the other foot's cost.
    const auto shortfall = [&](bool of_a) {
      const Vec to_a = Vec{triangle.shape.size.x, 0} - triangle.source(of_a);
      const double near = norm(to_a);
      const double recedes = norm(to_a + Vec{0, width_}) - near;
      if (of_a == triangle.from_a) guide_ = {to_a, near, recedes};
      const double gap =
          b.cost - a.cost - charge * (of_a ? a : b).tariff(recedes, b.height - a.height);
      return of_a ? gap : -gap;
    };
    const double short_of_b = shortfall(true);
    const double both = short_of_b + shortfall(false);
    // What one falls short by and the other exceeds is a drift that they share.
    a_.rate = std::clamp(short_of_b, 0.0, std::max(both, 0.0));
    b_.rate = std::max(both, 0.0) - a_.rate;

    const double low = std::min(a.tariff.per_rise, b.tariff.per_rise);
    const double high = std::max(a.tariff.per_rise, b.tariff.per_rise);
    const Pace::Jump jump = pace.widest_jump(low, high);
    // A small part of a jump is a gradual change among rays that all keep to its slope. No crease
    // is quite sharp, or a cost that is too low would be carried on for ever.
    const double sharp = std::clamp(2 * jump.share - 0.5, 0.0, 0.9);
    // Two waves that run into each other do not sag.
    const double trust =
        both >= 0 ? charge
                  : std::max(0.0, charge + both * (width_ + guide_.near) / (width_ * width_));
    a_.per_length = trust * a.tariff.toward(b.tariff, (1 - sharp) / 2).per_length;
    b_.per_length = trust * b.tariff.toward(a.tariff, (1 - sharp) / 2).per_length;
    if (a_.rate == 0 || b_.rate == 0) return;

    const auto loss = [&](double per_rise, double rate) {
      if (sharp == 0) return rate;
      const double gradual = std::abs(per_rise - std::clamp(per_rise, jump.from, jump.to));
      return rate + sharp * std::min(0.0, both * gradual / (high - low) - rate);
    };
    const double loss_a = loss(a.tariff.per_rise, a_.rate);
    const double loss_b = loss(b.tariff.per_rise, b_.rate);
    a_.reach = (b_.rate - loss_b / 2) / (both - (loss_a + loss_b) / 2);
    b_.reach = 1 - a_.reach;
    a_.bend = loss_a / std::max(a_.reach, 1e-9);
    b_.bend = loss_b / std::max(b_.reach, 1e-9);
  }

  [[nodiscard]] Depth operator()(double t) const {
    const Vec way{guide_.to_a.x, guide_.to_a.y + t * width_};
    const double far = std::max(norm(way), 1e-300);
    const Depth round{guide_.near + t * guide_.recedes - far,
                      guide_.recedes - way.y * width_ / far};
    const Depth by_a = a_.at(t, 1, round);
    const Depth by_b = b_.at(1 - t, -1, round);
    if (by_a.value != by_b.value) return by_a.value < by_b.value ? by_a : by_b;
    return (by_a.rate < by_b.rate) == (t < 1) ? by_a : by_b;
  }

 private:
  /// The sag that one foot allows.
  struct Side {
    double per_length = 0;  ///< The price of the curve of a wave round its source.
    double rate = 0;        ///< At the foot, beyond that curve.
    double bend = 0;        ///< How fast that rate falls.
    double reach = 0;       ///< From the foot to the crease.

    [[nodiscard]] Depth at(double along, double sense, Depth round) const {
      const double bent = std::min(along, reach);
      return {per_length * round.value + rate * along - bend * bent * (along - bent / 2),
              per_length * round.rate + sense * (rate - bend * bent)};
    }
  };
  /// From the virtual source of the better guide.
  struct Guide {
    Vec to_a;
    double near = 0;     ///< How far A is.
    double recedes = 0;  ///< How much further B is.
  };

  double width_ = 0;
  Guide guide_;
  Side a_;
  Side b_;
};

/// The same where the ground is a plane all the way from the virtual source, and then it is exact.
class PlaneSag {
 public:
  PlaneSag(const Triangle& triangle, const Pace& pace)
      : pace_(pace),
        to_a_(Vec{triangle.shape.size.x, 0} - triangle.source(triangle.from_a)),
        slope_(triangle.slope()),
        width_(triangle.shape.size.y),
        charge_((triangle.a.charge + triangle.b.charge) / 2),
        at_a_(from_source(0).value),
        change_(from_source(1).value - at_a_) {}

  /// How much dearer B should be than A.
  [[nodiscard]] double change() const { return change_; }

  [[nodiscard]] Sag::Depth operator()(double t) const {
    const Sag::Depth cost = from_source(t);
    return {at_a_ + t * change_ - cost.value, change_ - cost.rate};
  }

 private:
  [[nodiscard]] Sag::Depth from_source(double t) const {
    const Vec way{to_a_.x, to_a_.y + t * width_};
    const double length = std::max(norm(way), 1e-300);
    const double rise = dot(way, slope_);
    const Tariff tariff = pace_.tariff(length, rise);
    return {charge_ * tariff(length, rise), charge_ * width_ * tariff(way.y / length, slope_.y)};
  }

  const Pace& pace_;
  Vec to_a_;
  Vec slope_;
  double width_;
  double charge_;
  double at_a_;
  double change_;
};

}  // namespace wayfield::detail::eikonal
