#include "kernels/eikonal/stencil.hpp"

namespace wayfield::detail::eikonal {

Stencil::Stencil(const Lattice& lattice)
    : octants_(lattice.cell_sizes.size()), row_mask_(lattice.even_rows() ? 0 : ~std::size_t{0}) {
  for (std::size_t row = 0; row < octants_.size(); ++row) {
    for (Move move = 0; move < 8; ++move) octants_[row][move] = Octant(lattice, int(row), move);
  }
}

Update Stencil::update(const Ring& ring, Move back) const {
  Update step{costs_[ring.id], back, vec(kMoves[back]) * -0.5, true};
  const std::uint8_t mark = marks_[ring.ids[back]];
  if (ground_->heights) {
    const Octant& shape = octant(ring, back, 1);
    step.tariff = ground_->pace.tariff(is_diagonal(back) ? shape.diagonal : shape.size.x,
                                       ring.height - ring.heights[back]);
  }
  // A seed beside its spot's cell is far enough from that spot to serve as any other foot.
  if (is_source(mark) && span(rays_[ring.ids[back]].offset()) <= 0.5) {
    step.ray = rays_[ring.ids[back]].offset() - vec(kMoves[back]);
    return step;
  }
  const bool smooth = (mark & kFocused) != 0 && alike(ring.charge, ring.charges[back]);
  return smooth || ground_->heights ? follow_rays(ring, step) : interpolate(ring, step);
}

/// Where rays tell nothing: the two triangles beside the step, with no sag.
Update Stencil::interpolate(const Ring& ring, Update step) const {
  const auto is_alike = [&](int side) {
    return alike(ring.charge, ring.charges[turned(step.back, side)]);
  };
  // Where the ground turns smooth, the leg's own start serves as a first source.
  step.focused = is_alike(0) && (is_alike(-1) || is_alike(1));
  for (const int side : {-1, 1}) {
    const Octant& shape = octant(ring, step.back, side);
    if (!is_open(ring, shape) || !is_settled(ring, turned(step.back, side))) continue;
    const Offer offer =
        across_rough({shape, foot(ring, shape.to_a), foot(ring, shape.to_b), ring.charge});
    if (!(offer.cost < step.cost && offer.cost >= costs_[ring.ids[step.back]])) continue;
    step.cost = offer.cost;
    step.ray = (shape.along + shape.across * offer.t) * -1;
  }
  return step;
}

Update Stencil::follow_rays(const Ring& ring, Update best) const {
  const Move back = best.back;
  // Under a limit of 0 only whole steps are known to be legal, unless the ground is level.
  if (ground_->pace.bars() &&
      std::ranges::any_of(ring.heights, [&](double height) { return height != ring.height; })) {
    return best;
  }
  MoveSet used = 0;
  // Under switchbacks many steps tie, and the best may come from far beside the ray.
  const Vec source = vec(kMoves[back]) - rays_[ring.ids[back]].offset();
  const auto nearest = [&](double along) {
    return std::abs(along) * 2 > span(source) ? (along > 0 ? 1 : -1) : 0;
  };
  if (const Move ahead = move_by({nearest(source.x), nearest(source.y)});
      ground_->heights && holds(ring.in, ahead) && turned(ahead - back, 1) > 2) {
    const std::uint8_t mark = marks_[ring.ids[ahead]];
    if ((mark & (kFresh | kWaiting)) == kFresh) best.needs = ahead;
    if ((mark & kFresh) == 0) used = sweep(ring, ahead, best);
    if (best.needs != kNoMove) return best;
  }
  if (best.ray == vec(kMoves[back]) * -0.5) used |= sweep(ring, back, best);
  if (ground_->heights && !is_plane(ring, 1e-4)) return best;
  // Where two waves meet, the one with the dearer step may still be the first to arrive.
  for_each_move(ring.in & ~used, [&](Move move) {
    const double gap = best.cost - costs_[ring.ids[move]];
    if (gap <= 0 || best.needs != kNoMove) return;
    const Octant& shape = octant(ring, move, 1);
    const double length = is_diagonal(move) ? shape.diagonal : shape.size.x;
    const double walked =
        ground_->heights ? ground_->pace(length, ring.height - ring.heights[move]) : length;
    if (gap > kRivalShare * walked * ring.charge && alike(ring.charge, ring.charges[move]) &&
        (marks_[ring.ids[move]] & (kFocused | kFresh)) == kFocused) {
      Update other = best;
      sweep(ring, move, other);
      if (other.needs == kNoMove && other.cost < best.cost - 1e-3 * gap) best = other;
    }
  });
  return best;
}

bool Stencil::is_plane(const Ring& ring, double slack) const {
  for (Move move = 0; move < 4; ++move) {
    const double fold = ring.heights[move] + ring.heights[opposite(move)] - 2 * ring.height;
    if (std::abs(fold) > slack * octant(ring, move, 1).diagonal) return false;
  }
  return true;
}

MoveSet Stencil::sweep(const Ring& ring, Move from, Update& best) const {
  const bool sloped = bool(ground_->heights);
  const auto foot_with_ray = [&](Move move, bool settled) {
    const CellId id = ring.ids[move];
    Foot known{costs_[id], ring.charges[move], settled ? rays_[id].offset() : Vec{}};
    if (sloped) known.height = ring.heights[move];
    if (sloped && settled) known.tariff = {tariffs_[id].per_length, tariffs_[id].per_rise};
    return known;
  };
  const auto is_smooth = [&](Move move) {
    return alike(ring.charge, ring.charges[move]) && (marks_[ring.ids[move]] & kFocused) != 0;
  };
  int side = cross(rays_[ring.ids[from]].offset(), vec(kMoves[from])) < 0 ? -1 : 1;
  MoveSet used = 1U << from;
  for (int tries = 0; tries < 5; ++tries) {
    const Octant& shape = octant(ring, from, side);
    const Move other = turned(from, side);
    const std::uint8_t mark = marks_[ring.ids[other]];
    const bool open = is_open(ring, shape);
    const bool settled = open && (mark & kFresh) == 0;
    const bool from_a = from == shape.to_a;
    const bool similar = open && alike(ring.charge, ring.charges[other]);
    if (similar && !settled && (mark & kWaiting) == 0) {
      best.needs = other;
      break;
    }
    best.waiting |= open && !settled;
    Triangle triangle{shape,
                      foot_with_ray(shape.to_a, from_a || settled),
                      foot_with_ray(shape.to_b, !from_a || settled),
                      ring.charge,
                      sloped ? ring.height : 0,
                      from_a};
    const Offer offer =
        settled ? across(ring, triangle, is_smooth(from) && is_smooth(other)) : Offer{};
    const bool clash = settled && offer.cost == kInfinity;
    // Past B the leg would turn round the corner of the cell on the far side.
    const bool cornered = offer.t > 0.999 && !holds(ring.in, shape.to_b);
    if (offer.cost < kInfinity) {
      used |= 1U << other;
      accept(
          ring, shape,
          cornered ? Offer{offer.cost, 1, vec(kMoves[shape.to_b]) * -0.5, 0, offer.tariff} : offer,
          best);
    }
    const bool shut = from_a && (!open || (!similar && ring.charges[other] > ring.charge));
    if ((shut || clash || (cornered && from_a)) && holds(ring.in, shape.to_a) && is_smooth(from) &&
        (!sloped || is_plane(ring, 0.02))) {
      const Turn turn = !open && ground_->disc ? Turn::at_centre
                        : shut                 ? Turn::at_either_corner
                                               : Turn::at_near_corner;
      accept(ring, shape, past_corners(triangle, ground_->pace, turn), best);
    }
    if (clash && holds(ring.in, other)) {
      triangle.from_a = !from_a;
      accept(ring, shape, past_corners(triangle, ground_->pace, Turn::at_near_corner), best);
    }

    const int onward = from_a ? offer.lean : -offer.lean;
    if (onward > 0 && !cornered) {
      from = other;
    } else if (tries == 0 && (onward < 0 || (!similar && !shut))) {
      side = -side;
    } else {
      break;
    }
  }
  return used;
}

/// It is infinite if the feet belong to two waves that run into each other.
Offer Stencil::across(const Ring& ring, const Triangle& triangle, bool smooth) const {
  const Octant& shape = triangle.shape;
  const auto& [a, b] = std::pair{triangle.a, triangle.b};
  // How much of a step from A to B goes along a foot's ray.
  const auto heading = [&](Vec ray, Move move) {
    const CellSize size = ground_->lattice->cell_size(ring.cell.y + kMoves[move].y);
    const Vec way = ray * size;
    return dot(way, shape.across * size) / norm(way);
  };
  const bool plane = ground_->heights && is_plane(ring, 1e-4);
  std::optional<double> spread;
  if (smooth && a.ray != Vec{} && b.ray != Vec{} && (!ground_->heights || plane)) {
    const double at_a = heading(a.ray, shape.to_a);
    const double at_b = heading(b.ray, shape.to_b);
    if (at_a - at_b > most_convergence(ring.charge, a.charge, b.charge) * shape.size.y) return {};
    spread = b.charge * at_b - a.charge * at_a;
  }
  if (!ground_->heights) {
    if (smooth) return across_level(triangle, spread);
    Offer offer = across_rough(triangle);
    offer.ray = (shape.along + shape.across * offer.t) * -1;
    offer.lean = int(offer.t > 1 - 1e-9) - int(offer.t == 0);
    return offer;
  }
  Offer offer = across_slope(triangle, ground_->pace, smooth, plane);
  const double length = norm(shape.leg(offer.t));
  const double hump = -twist(ring, shape.to_b) * offer.t / 4;
  if (Ground::is_humped(length, hump)) {
    const double rise = ring.height - (a.height + offer.t * (b.height - a.height));
    offer.cost += triangle.charge_at(offer.t) *
                  (ground_->walk_over(length, rise, hump) - ground_->pace(length, rise));
  }
  return offer;
}

void Stencil::accept(const Ring& ring, const Octant& shape, const Offer& offer,
                     Update& best) const {
  // An offer that all but ties still has the better ray.
  if (!(offer.cost <= best.cost + 1e-3 * ring.charge * shape.size.x)) return;
  const double cost = std::min(offer.cost, best.cost);
  const auto serves = [&](Move move) {
    return holds(ring.in, move) && costs_[ring.ids[move]] < cost;
  };
  const auto [nearer, further] =
      offer.t > 0.5 ? std::pair{shape.to_b, shape.to_a} : std::pair{shape.to_a, shape.to_b};
  if (serves(nearer)) {
    best.back = nearer;
  } else if (offer.t > 0 && offer.t < 1 && serves(further)) {
    best.back = further;
  }
  // Down a steep and even slope the quick way may pass between the centres, so that a cell is
  // cheaper than all its neighbours. It may be only when first settled, or two could undercut each
  // other for ever.
  const double behind = costs_[ring.ids[best.back]];
  const bool dips = cost < behind && ground_->heights && (marks_[ring.id] & kFresh) != 0 &&
                    alike(ring.charge, ring.charges[best.back]) && is_plane(ring, 0.02);
  best.cost = std::max(cost, dips ? 0 : behind);
  best.ray = offer.ray;
  best.tariff = offer.tariff;
}

}  // namespace wayfield::detail::eikonal
