#include "kernels/eikonal/triangle.hpp"

#include <utility>

#include "kernels/eikonal/level_legs.hpp"
#include "kernels/eikonal/sag.hpp"

namespace wayfield::detail::eikonal {
namespace {

struct Sample {
  double t;
  double value;
  double rate;
  double rate_before;  ///< The part of the rate that is not the leg's.
  Tariff tariff;
};

/// The best sample, and the tariffs of the nearest on each side of it.
struct Least {
  Sample best;
  Tariff one;
  Tariff other;
};

/// The least of a convex function from 0 to 1, to within `slack`. It may have kinks, so each next
/// point is where the tangents on either side meet.
Least least_of(const auto& sample, Sample best, double slack) {
  constexpr double kFirstReach = 0.125;
  const double sense = best.rate < 0 ? 1 : -1;
  const double end = best.rate < 0 ? 1 : 0;
  if ((best.t - end) * best.rate <= slack) return {best, best.tariff, best.tariff};
  const auto look = [&](double t) {
    const Sample next = sample(t);
    if (next.value < best.value) best = next;
    return next;
  };
  Sample near = best;
  Sample far = look(std::clamp(near.t + sense * kFirstReach, 0.0, 1.0));
  if (far.rate * sense < 0 && far.t != end) near = std::exchange(far, look(end));
  if (far.rate * sense <= 0) return {best, best.tariff, best.tariff};
  for (int round = 0; round < 8 && far.rate * sense > 0; ++round) {
    const double t =
        (far.value - near.value + near.rate * near.t - far.rate * far.t) / (near.rate - far.rate);
    const bool inside = (t - near.t) * (far.t - t) > 0;
    if (!inside || best.value - (near.value + near.rate * (t - near.t)) <= slack) break;
    const Sample next = look(t);
    (next.rate * sense < 0 ? near : far) = next;
  }
  return {best, near.tariff, far.tariff};
}

Offer across_sag(const Triangle& triangle, const Pace& pace, const auto& sag, bool plane) {
  const Octant& shape = triangle.shape;
  const double width = shape.size.y;
  const double climb = triangle.b.height - triangle.a.height;
  const Vec source = triangle.source(triangle.from_a);
  const double change = triangle.b.cost - triangle.a.cost;
  const double dearer = (triangle.b.charge - triangle.a.charge) / 2;
  const auto grows = [&](Vec leg, double length) {
    return (leg.x * shape.widening + leg.y * width) / length;
  };
  const auto sample = [&](double t) {
    const Vec leg = shape.leg(t);
    const double length = norm(leg);
    const double rise = triangle.height - triangle.a.height - t * climb;
    const Tariff tariff = pace.tariff(length, rise);
    const double walked = tariff(length, rise);
    const Sag::Depth under = sag(t);
    const double mean = triangle.charge_at(t);
    const double before = change - under.rate + dearer * walked;
    return Sample{t, t * change - under.value + mean * walked,
                  before + mean * tariff(grows(leg, length), -climb), before, tariff};
  };

  const double aimed = aim(shape, source);
  const Sample straight = sample(std::clamp(aimed, 0.0, 1.0));
  const double slack = 4e-4 * triangle.charge_at(0.5) * shape.size.x;
  const Least least = least_of(sample, straight, slack);
  const Sample& best = least.best;
  // A leg may keep to a slope at which the tariff jumps. Its own is then that blend of the two by
  // which no leg beside it is better.
  const Vec best_leg = shape.leg(best.t);
  const double growth = grows(best_leg, norm(best_leg));
  const auto rate_by = [&](Tariff tariff) {
    return best.rate_before + triangle.charge_at(best.t) * tariff(growth, -climb);
  };
  const double gap = rate_by(least.one) - rate_by(least.other);
  const Tariff tariff =
      least.one.toward(least.other, gap == 0 ? 0 : std::clamp(rate_by(least.one) / gap, 0.0, 1.0));
  // Under switchbacks many legs tie. The straight one keeps the source where it is.
  const auto zigzags = [&](double t) {
    return pace.zigzags(norm(shape.leg(t)), triangle.height - triangle.a.height - t * climb);
  };
  const double gain = straight.value - best.value;
  const bool ties =
      gain <= slack || (plane && gain <= 50 * slack && (zigzags(straight.t) || zigzags(best.t)));
  const Sample kept = ties ? straight : best;
  const double t = kept.t;
  const bool past_b = t == 1 && (kept.rate < -slack || (aimed > 1 + 1e-9 && kept.rate < slack));
  const bool past_a = t == 0 && (kept.rate > slack || (aimed < -1e-9 && kept.rate > -slack));
  const double behind =
      norm(Vec{shape.size.x, t * width} - source) +
      share_of_other(triangle, t) * discord(triangle, norm(other_foot(triangle) - source));
  return {triangle.a.cost + best.value, t, ray_through(shape, t, behind), int(past_b) - int(past_a),
          tariff};
}

}  // namespace

Octant::Octant(const Lattice& lattice, int row, Move first)
    : to_a(turned(first, int(first & 1))),
      to_b(first | 1),
      along(vec(kMoves[to_a])),
      across(vec(kMoves[to_b] - kMoves[to_a])) {
  const CellSize own = lattice.cell_size(row);
  const CellSize next = lattice.cell_size(row + kMoves[to_b].y);
  const Vec mean{(own.x + next.x) / 2, (own.y + next.y) / 2};
  const bool in_row = along.y == 0;
  size = in_row ? Vec{own.x, mean.y} : Vec{mean.y, mean.x};
  per_size = {1 / size.x, 1 / size.y};
  widening = in_row ? mean.x - own.x : 0;
  diagonal = norm(mean);
  most_sine = size.y / norm(size);
  lengthening = diagonal - norm(size);
}

Offer across_level(const Triangle& triangle, std::optional<double> spread) {
  const LevelLegs legs(triangle, spread.value_or(0), spread.has_value());
  LevelLegs::Guess guess = legs.after(legs.straight());
  for (int round = 1; round < 5 && !guess.is_close(); ++round) guess = legs.after(guess.t);
  if (guess.is_close()) guess = guess.refined();
  return {guess.cost, guess.t, legs.ray(guess),
          int(guess.wanted > 1 + 1e-6) - int(guess.wanted < -1e-6)};
}

Offer across_slope(const Triangle& triangle, const Pace& pace, bool smooth, bool plane) {
  if (!smooth || triangle.a.ray == Vec{} || triangle.b.ray == Vec{}) {
    return across_sag(triangle, pace, Sag(), plane);
  }
  // Close to the source, any smooth ground is nearly a plane.
  if (plane || span(triangle.from_a ? triangle.a.ray : triangle.b.ray) <= 3) {
    const PlaneSag sag(triangle, pace);
    const double misfit = std::abs(triangle.b.cost - triangle.a.cost - sag.change());
    if (misfit <= 0.02 * triangle.charge * triangle.shape.size.y) {
      return across_sag(triangle, pace, sag, plane);
    }
  }
  return across_sag(triangle, pace, Sag(triangle, pace), plane);
}

Offer past_corners(const Triangle& triangle, const Pace& pace, Turn turn) {
  const bool shut = turn == Turn::at_either_corner;
  const Octant& shape = triangle.shape;
  Vec source = triangle.source(triangle.from_a);
  const Vec near = shape.size * 0.5;
  const Vec far{shape.size.x * 1.5, near.y};
  // A source that was interpolated may lie a little inside the wall whose corner it stands for.
  if (shut && source.x < far.x) source.y = std::min(source.y, near.y);
  if (source.y < -1e-9 * near.y || (source.x < near.x && source.y <= near.y)) return {};
  const Vec corner = shut ? far : near;
  Vec bend = source.y > near.y && cross(corner, source) > 0 ? corner : source;
  if (turn == Turn::at_centre && source.y > 1e-9 * near.y) bend = {shape.size.x, 0};
  const Vec slope = triangle.slope();
  const auto walked = [&](Vec way) { return pace(norm(way), dot(way, slope)); };
  const Foot& guide = triangle.from_a ? triangle.a : triangle.b;
  const Vec foot{shape.size.x, triangle.from_a ? 0 : shape.size.y};
  if (turn == Turn::at_near_corner && share_of_other(triangle, aim(shape, source)) > 0.75) {
    // If the other foot is dearer than this wave would make it, it lies in the wave's shadow.
    const Foot& other = triangle.from_a ? triangle.b : triangle.a;
    const double lit = walked(other_foot(triangle) - source) - walked(foot - source);
    if (other.cost > guide.cost + (lit + 0.05 * near.y) * guide.charge) return {};
  }
  const double further = walked(bend - source) + walked(Vec{} - bend) - walked(foot - source);
  return {guide.cost + further * (triangle.charge + guide.charge) / 2, triangle.from_a ? 0.0 : 1.0,
          shape.cells(Vec{} - bend), 0, pace.tariff(norm(bend), -dot(bend, slope))};
}

}  // namespace wayfield::detail::eikonal
