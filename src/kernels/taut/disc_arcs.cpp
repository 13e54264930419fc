// Which ways onto the circle round a corner a disc search keeps.

#include <numbers>

#include "kernels/taut/disc_search.hpp"

namespace wayfield::detail {

void DiscSearch::offer(Arc arc, const Bend* bend) {
  Cell place = arc.frame.to_map(arc.corner);
  const Cell period = scene_.side(Frame()).period;
  if (period.x != 0) place.x = modulo(place.x, period.x);
  if (period.y != 0) place.y = modulo(place.y, period.y);
  arc.corner = arc.frame.from_map(place);
  const double paid = (bend == nullptr ? bends_[arc.bend] : *bend).paid;
  const double ahead = arc.length + estimate_from(arc);
  if (total(paid, ahead) >= bound_) return;

  const Cell quarter = arc.frame.to_map(Cell{-1, 1});
  std::uint32_t& first = quarters_[std::uint64_t(place.y) << 32 | std::uint64_t(place.x) << 3 | 4U |
                                   (quarter.x > 0 ? 2U : 0U) | (quarter.y > 0 ? 1U : 0U)];
  for (std::uint32_t known = first; known != 0; known = arcs_[known].other) {
    if (beats(arcs_[known], bends_[arcs_[known].bend].paid, arc, paid)) return;
  }
  find_room(arc);
  for (std::uint32_t* known = &first; *known != 0;) {
    Arc& other = arcs_[*known];
    other.outdated = beats(arc, paid, other, bends_[other.bend].paid);
    if (other.outdated) {
      *known = other.other;
    } else {
      known = &other.other;
    }
  }
  if (bend != nullptr) {
    arc.bend = add(*bend);
    bends_.back().at = {place.x - 0.5, place.y - 0.5};
    tell(SearchEvent::Kind::reached, arc.bend, total(paid, ahead));
  }
  arc.other = std::exchange(first, std::uint32_t(arcs_.size()));
  push(arc.bend, ahead, 2 * std::uint32_t(arcs_.size()));
  arcs_.push(arc);
}

// A way is of no use if the disc could come to the same point more cheaply along the circle. At the
// same cost it is only if the disc would then be going the same way round.
bool DiscSearch::beats(const Arc& arc, double paid, const Arc& other, double other_paid) const {
  const bool same_way = arc.frame.number() == other.frame.number();
  const double angle = same_way ? other.angle : std::numbers::pi / 2 - other.angle;
  if (angle <= arc.shut_before || angle >= arc.shut_after) return false;
  const double along = arc.length + gauge_.radius * std::abs(angle - arc.angle);
  const double lead = lead_over(Bend{.length = along, .paid = paid}, other_paid, other.length);
  return same_way && angle >= arc.angle - 1e-10 ? lead >= -1e-12 * along
                                                : lead > 1e-9 * along + 2 * gauge_.slack();
}

// Between two places where it fits, a disc can go round unless something comes within its width of
// the corner. The nearest point of a wall or a fence to a corner is another corner.
void DiscSearch::find_room(Arc& arc) const {
  const Gauge gauge = gauge_.in(arc.frame);
  const double width = 2 * gauge.radius - gauge.slack();
  const Rect map = scene_.side(arc.frame).map;
  arc.shut_before = -kInfinity;
  arc.shut_after = kInfinity;
  for (Cell by; by.y <= map.height && by.y * gauge.size.y < width; ++by.y) {
    for (by.x = by.y == 0 ? -1 : 0; -by.x <= map.width && gauge.length(Spot{by}.point()) < width;
         --by.x) {
      if (!solids_.touch(arc.frame, arc.corner + by)) continue;
      const double angle = std::atan2(by.y * gauge.size.y, -by.x * gauge.size.x);
      if (angle < arc.angle) {
        arc.shut_before = std::max(arc.shut_before, angle);
      } else {
        arc.shut_after = std::min(arc.shut_after, angle);
      }
    }
  }
}

double DiscSearch::estimate_from(const Arc& arc) const {
  if (!for_route()) return 0;
  const Point heading{std::sin(arc.angle), std::cos(arc.angle)};
  return estimate_.from(arc.frame,
                        plus(Spot{arc.corner}.point(), gauge_.in(arc.frame).beside(heading, -1)));
}

}  // namespace wayfield::detail
