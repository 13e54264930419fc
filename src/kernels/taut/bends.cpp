#include "kernels/taut/bends.hpp"

#include <numbers>
#include <vector>

#include "lattice/vec.hpp"
#include "search/leg_writer.hpp"

namespace wayfield::detail {
namespace {

using std::numbers::pi;

/// The legs round an arc turn by no more than half a circle over this.
constexpr int kLegsInHalfCircle = 32;

/// As a `LegWriter` takes it, for the leg that came to a bend.
Cell toward(const Bend& bend) {
  const auto along = [&](double by) { return by == 0 ? int{bend.side} : by < 0 ? -1 : 1; };
  return {along(bend.by.x), along(bend.by.y)};
}

/// Sums of such points are exact, and one that should be on a border is.
Point snapped(Point point) {
  return {std::round(point.x * 0x1p32) * 0x1p-32, std::round(point.y * 0x1p32) * 0x1p-32};
}

/// The headings, from 0 up to pi, at which the legs round a corner touch its circle. Legs lie a
/// little outside it, so they must touch it wherever another corner leaves the disc no such room.
std::vector<double> touching_headings(Gauge gauge, Shape shape) {
  std::vector<double> headings(kLegsInHalfCircle);
  for (std::size_t i = 0; i < headings.size(); ++i)
    headings[i] = pi * double(i) / kLegsInHalfCircle;
  const double least = 2 * (gauge.radius - gauge.slack());
  const double most = gauge.radius * (1 + 1 / std::cos(pi / kLegsInHalfCircle / 2));
  for (int column = 1; column <= shape.width && column * gauge.size.x < most; ++column) {
    const double x = column * gauge.size.x;
    const double first = std::sqrt(std::max(0.0, least * least - x * x)) / gauge.size.y;
    for (int row = int(std::clamp(std::ceil(first), 1.0, shape.height + 1.0));
         row <= shape.height && std::hypot(x, row * gauge.size.y) < most; ++row) {
      const double heading = std::atan2(x, row * gauge.size.y);
      headings.insert(headings.end(), {heading, pi - heading});
    }
  }
  std::ranges::sort(headings);
  return headings;
}

/// Visits the points, in cells from the corner, at which the legs round an arc turn.
void for_each_turn(Gauge gauge, std::span<const double> touching, int side, Point in, Point out,
                   const auto& visit) {
  // The touching headings are the same in a mirror, so angles count the way that the disc goes.
  double sweep = std::atan2(side * (in.x * out.y - in.y * out.x), in.x * out.x + in.y * out.y);
  if (sweep < -1) sweep += 2 * pi;
  if (sweep < 1e-10) return;
  double from = std::atan2(side * in.y, in.x);
  const double end = from + sweep;
  const auto turn_to = [&](double to) {
    const double middle = (from + to) / 2;
    const double stretch = 1 / std::cos((to - from) / 2);
    visit(gauge.beside({std::cos(middle) * stretch, side * std::sin(middle) * stretch}, side));
    from = to;
  };
  for (int half = -1; half < 3; ++half) {
    for (const double heading : touching) {
      const double to = half * pi + heading;
      if (to > from + 1e-7 && to < end - 1e-7) turn_to(to);
    }
  }
  turn_to(end);
}

}  // namespace

Spot BendTree::arrival(const Bend& bend) const {
  Point at = bend.at;
  Cell cell = cell_under(vec(at));
  if (bend.kind == Bend::Kind::corner && gauge_.radius == 0) {
    const auto back = [&](double by) { return by == 0 ? 0.5 * bend.side : by < 0 ? 0.5 : -0.5; };
    cell = cell_under({at.x + back(bend.by.x), at.y + back(bend.by.y)});
  } else if (bend.kind == Bend::Kind::corner) {
    at = snapped(plus(at, gauge_.beside(leg_to(bend).heading, bend.side)));
    cell = held_on_map(lattice_, cell_under(vec(at)));
  } else if (gauge_.radius > 0) {
    cell = held_on_map(lattice_, cell);
  }
  return {lattice_.wrapped(cell), {at.x - cell.x, at.y - cell.y}};
}

bool BendTree::write(const Passage& passage, const Bend& end, std::size_t most_bends,
                     Way& way) const {
  std::vector<const Bend*> chain{&end};
  while (chain.size() <= most_bends && chain.back()->kind != Bend::Kind::start) {
    chain.push_back(&bends_[chain.back()->parent]);
  }
  std::ranges::reverse(chain);
  double length = end.length - chain[0]->length;
  if (gauge_.radius > 0) {
    length = write_for_disc(passage, chain, way);
    way.exact = false;
  } else {
    LegWriter writer(passage, arrival(*chain[0]), way);
    for (const Bend* bend : std::span(chain).subspan(1)) {
      if (bend->kind == Bend::Kind::link_exit) {
        writer.take_link(bend->link, arrival(*bend).cell);
      } else {
        writer.go(bend->by, toward(*bend));
      }
    }
  }
  way.arrival.cost = (end.paid - chain[0]->paid) + length * gauge_.unit;
  return chain[0]->kind == Bend::Kind::start;
}

double BendTree::write_for_disc(const Passage& passage, std::span<const Bend* const> chain,
                                Way& way) const {
  LegWriter writer(passage, arrival(*chain[0]), way);
  std::vector<double> touching;
  double length = 0;
  Point last{};  // The point that was written last, from that of the present bend.
  if (chain[0]->side != 0) last = snapped(gauge_.beside(leg_to(*chain[0]).heading, chain[0]->side));
  const auto go_to = [&](Point point) {
    point = snapped(point);
    writer.glide(minus(point, last));
    length += gauge_.length(minus(point, last));
    last = point;
  };
  for (std::size_t i = 1; i < chain.size(); ++i) {
    const Bend& from = *chain[i - 1];
    const Bend& to = *chain[i];
    if (to.kind == Bend::Kind::link_exit) {
      writer.take_link(to.link, arrival(to).cell);
      continue;
    }
    if (from.side != 0) {
      if (touching.empty()) touching = touching_headings(gauge_, lattice_.shape);
      for_each_turn(gauge_, touching, from.side, leg_to(from).heading, leg_to(to).heading, go_to);
    }
    last = minus(last, to.by);
    if (to.side == 0) go_to({});
  }
  return length;
}

bool BendTree::is_sound() const {
  const auto [width, height] = lattice_.shape;
  const double farthest = std::min(0x1p28, 8.0 * (width + 4) * (height + 4));
  const auto is_on_parts = [&](double along) {
    return std::abs(along) <= farthest && std::fmod(along * kCellParts, 1) == 0;
  };
  const auto is_on_border = [](double along) { return std::abs(std::fmod(along, 1)) == 0.5; };
  const auto is_lap = [](double gap, bool wraps, int period) {
    return (wraps ? std::fmod(gap, period) : gap) == 0;
  };
  const auto is_sound_bend = [&](const Bend& bend, std::size_t number) {
    const bool corner = bend.kind == Bend::Kind::corner;
    const bool anywhere = gauge_.radius > 0 && bend.kind == Bend::Kind::start;
    if (!std::ranges::all_of(std::array{bend.at.x, bend.at.y, bend.by.x, bend.by.y}, is_on_parts) ||
        (!anywhere && (is_on_border(bend.at.x) != corner || is_on_border(bend.at.y) != corner)) ||
        std::abs(bend.side) != int{corner} || (corner && bend.by == Point{})) {
      return false;
    }
    if (bend.kind != Bend::Kind::start && (bend.parent == 0 || bend.parent >= number)) return false;
    const auto [cell, offset] = arrival(bend);
    if (!lattice_.shape.contains(cell)) return false;
    if (!corner && std::max(std::abs(offset.x), std::abs(offset.y)) > 0.5) return false;
    if (bend.kind == Bend::Kind::start) return true;
    const Bend& parent = bends_[bend.parent];
    if (bend.kind == Bend::Kind::link_exit) {
      return parent.kind != Bend::Kind::corner && arrival(bend).offset == Point{};
    }
    const Point gap = minus(plus(parent.at, bend.by), bend.at);
    return is_lap(gap.x, wraps_x(lattice_.wrap), width) &&
           is_lap(gap.y, wraps_y(lattice_.wrap), height);
  };
  const auto [x, y] = gauge_.size;
  if (!(x > 0 && y > 0 && std::max(x, y) == 1 && gauge_.radius >= 0 &&
        gauge_.radius <= width + height + 2.0)) {
    return false;
  }
  // A disc that turns round a corner fits beside it on the map.
  const bool may_turn = gauge_.radius <= farthest * std::min(x, y);
  for (std::size_t number = 1; number < bends_.size(); ++number) {
    if ((bends_[number].side != 0 && !may_turn) || !is_sound_bend(bends_[number], number))
      return false;
  }
  return true;
}

}  // namespace wayfield::detail
