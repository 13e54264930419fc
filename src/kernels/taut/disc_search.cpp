#include "kernels/taut/disc_search.hpp"

#include <numbers>

#include "kernels/kernels.hpp"
#include "kernels/taut/looks.hpp"

namespace wayfield::detail {
namespace {

constexpr double kQuarter = std::numbers::pi / 2;
/// Cones are wider by this angle, so that rounding leaves out no ray along an edge.
constexpr double kHair = 1e-9;

/// -1 if the frame shows the map as a mirror does, and else 1.
int handedness(Frame frame) {
  return frame.toward().x * frame.toward().y * (frame.swaps() ? -1 : 1);
}

}  // namespace

void DiscSearch::begin(const Task& task) {
  BendSearch::begin(task);
  solids_ = Solids(model_, task.obstacles);
  goal_.reset();
  arcs_.clear();
  arcs_.push({});
  quarters_.clear();
  paused_.clear();
  if (!for_route()) return;
  goal_spots_.assign(task.goal_spots.begin(), task.goal_spots.end());
  std::ranges::sort(goal_spots_, {}, reading_order);
  link_ends_.clear();
  for (const auto& end : grid_.link_ends) link_ends_.push_back(grid_.shape.cell(end.first));
  scene_.seek(task.goals->cells());
  scene_.seek(link_ends_);
}

void DiscSearch::trace(int /*arrival*/, Way& way) {
  if (goal_) tree().write(scene_.passage(), *goal_, bends_.size(), way);
}

// An odd note numbers a cone that waits, and an even one an arc.
Budget DiscSearch::look(Entry entry) {
  work_ = 0;
  if (entry.note % 2 == 1) {
    const Paused paused = paused_[entry.note / 2];
    if (arcs_[paused.source.arc].outdated) return 0;
    follow(paused.source, paused.cone, paused.ahead);
    return 1 + work_ / 8;
  }
  if (arcs_[entry.note / 2].outdated) return 0;
  tell(SearchEvent::Kind::expanded, entry.bend, entry.total);
  if (entry.note != 0) {
    look_past(entry.note / 2);
  } else {
    Looks looks;
    looks.add_around(tree().arrival(bends_[entry.bend]));
    for (const Look& look : looks.all()) {
      look_between({entry.bend, 0, look.eye, 0, bends_[entry.bend].length}, 0, kQuarter);
    }
  }
  return 1 + work_ / 8;
}

void DiscSearch::look_past(std::uint32_t number) {
  const Arc arc = arcs_[number];
  const Eye eye{arc.frame, arc.corner};
  const double radius = gauge_.radius;
  const double rest = radius * (kQuarter - arc.angle);
  look_between({arc.bend, number, eye, -1, arc.length, -radius * arc.angle}, arc.angle,
               arc.shut_after);
  look_between({arc.bend, number, transposed(eye), 1, arc.length, rest}, kQuarter - arc.shut_after,
               kQuarter - arc.angle);
  if (arc.shut_after != kInfinity) return;

  // The last ray is also the first of the next quarter, where it meets corners from the other side.
  const Eye next{eye.frame.transposed().mirrored(), {-eye.cell.y, eye.cell.x}};
  if (!solids_.jut_at(next.frame, next.cell)) {
    return look_between({arc.bend, number, next, -1, arc.length, rest}, 0, 0);
  }
  const Gauge gauge = gauge_.in(next.frame);
  sweep_.aim(next, -1, gauge);
  if (!sweep_.is_on_map(gauge.beside({0, 1}, -1))) return;
  offer({arc.bend, next.frame, next.cell, 0, arc.length + rest, arc.curved + rest}, nullptr);
}

void DiscSearch::look_between(const Source& source, double from, double to) {
  from = std::max(0.0, from - kHair);
  to = std::min(to, kQuarter / 2) + kHair;
  if (from >= to) return;
  const Gauge gauge = gauge_.in(source.eye.frame);
  const double aspect = gauge.size.y / gauge.size.x;
  sweep_.aim(source.eye, source.side, gauge);
  const Eye eye = source.eye;
  const double onward = source.arc != 0
                            ? estimate_from(arcs_[source.arc])
                            : estimate_.from(eye.frame, plus(Spot{eye.cell}.point(), eye.inset));
  follow(source, {aspect * std::tan(from), aspect * std::tan(to), sweep_.first_row()},
         source.length + onward);
}

void DiscSearch::follow(const Source& source, Cone cone, double ahead) {
  sweep_.aim(source.eye, source.side, gauge_.in(source.eye.frame));
  const double limit = ahead + (for_route() ? 4 : 24) + 2 * gauge_.radius;
  run(source, cone, limit);
  while (!parted_.empty()) run(source, parted_.pop(), limit);
}

void DiscSearch::run(const Source& source, Cone cone, double limit) {
  constexpr int kRowsBetweenChecks = 4;
  constexpr Budget kMostWork = 1 << 14;
  const int period = scene_.side(source.eye.frame).period.y;
  sweep_.begin(cone);
  for (int rows = 0;; ++rows, ++cone.row) {
    // Only labels can end a cone that goes round and round the map.
    const bool labelling = !for_route() || (period != 0 && cone.row > period);
    const bool checking = rows % kRowsBetweenChecks == 0;
    pieces_.assign(1, cone);
    if (!sweep_.come_to(cone, pieces_)) return;
    if (labelling && checking) drop_beaten_rays(source, cone);
    if (pieces_.empty()) return;
    cone = pieces_[0];
    for (const Cone piece : std::span(pieces_).subspan(1)) parted_.push(piece);
    if (checking && rows != 0) {
      const double ahead = least_ahead(source, cone);
      if (total(bends_[source.bend].paid, ahead) >= bound_) return;
      if (ahead > limit || work_ > kMostWork) {
        push(source.bend, ahead, 2 * std::uint32_t(paused_.size()) + 1);
        return paused_.push({source, cone, ahead});
      }
    }
    work_ += 4;
    see_corners(source, cone);
    see_cells(source, cone, labelling);
  }
}

// The disc keeps so near to a ray from the corner itself that it gains under four radii on that.
double DiscSearch::least_ahead(const Source& source, Cone cone) const {
  cone.row -= sweep_.radius_rows();
  if (cone.row < 1) return source.length;
  return source.length + std::max(0.0, estimate_.through(source.eye, cone) - 4 * gauge_.radius);
}

double DiscSearch::arc_before(const Source& source, Tangent leg) const {
  if (source.side == 0) return 0;
  return source.turn - source.side * gauge_.radius * std::atan2(leg.heading.x, leg.heading.y);
}

// A leg to a corner ends up to a radius before that corner's row, so only earlier rows can tell.
void DiscSearch::drop_beaten_rays(const Source& source, Cone cone) {
  const Eye eye = source.eye;
  const int row = cone.row - sweep_.radius_rows() - 1;
  if (row <= sweep_.radius_rows()) return;
  const Gauge gauge = gauge_.in(eye.frame);
  const auto rays = [&](Point by) {
    const Tangent leg = gauge.tangent(by, source.side, 0);
    return Tangent{gauge.in_cells(leg.heading),
                   source.length + arc_before(source, leg) + leg.length};
  };
  const auto [first, last] = sweep_.columns(cone, row, gauge.size.x / 2);
  drop_beaten(eye.frame, eye.cell + Cell{first, row}, last + 1 - first,
              minus({first + 0.5, row + 0.5}, eye.inset), source.bend, rays, pieces_);
}

void DiscSearch::see_corners(const Source& source, Cone cone) {
  const Eye eye = source.eye;
  sweep_.for_each_corner(cone, [&](int column) {
    const Point by = minus(Spot{{column, cone.row}}.point(), eye.inset);
    if (by == Point{}) return;
    for (const int side : {-1, 1}) {
      const Eye here{eye.frame, eye.cell + Cell{column, cone.row}};
      const Eye there = side < 0 ? here : transposed(here);
      if (!solids_.jut_at(there.frame, there.cell)) continue;
      const std::optional<Tangent> leg = sweep_.ray_to(cone, by, side);
      if (!leg || !sweep_.clears(*leg)) continue;
      const double angle = std::atan2(leg->heading.x, leg->heading.y);
      const double curved = arc_before(source, *leg);
      const Bend bend{.by = eye.frame.to_map(by),
                      .length = source.length + std::max(0.0, curved) + leg->length,
                      .paid = bends_[source.bend].paid,
                      .parent = source.bend,
                      .start = bends_[source.bend].start,
                      .kind = Bend::Kind::corner,
                      .side = std::int16_t(side * handedness(eye.frame))};
      offer({0, there.frame, there.cell, side < 0 ? angle : kQuarter - angle, bend.length,
             arcs_[source.arc].curved + curved},
            &bend);
    }
  });
}

void DiscSearch::see_cells(const Source& source, Cone cone, bool all) {
  const Eye eye = source.eye;
  const Rect box = scene_.side(eye.frame).sought;
  const int row = eye.cell.y + cone.row;
  if (!all && (row < box.y || row >= bottom(box))) return;
  auto [first, last] = sweep_.columns(cone, cone.row, 0);
  if (all) {
    work_ += 2 * Budget{std::max(0, last - first)};
    for (int column = first; column <= last; ++column) see_cell(source, cone, column, true);
    return;
  }
  last = std::min(last + eye.cell.x, right(box) - 1);
  for (int x = std::max(first + eye.cell.x, box.x); x <= last; x += Sheet::kSpan) {
    Word sought = scene_.sought(eye.frame, 0, {x, row});
    sought &= (Word{1} << std::min(Sheet::kSpan, last + 1 - x)) - 1;
    for (; sought != 0; sought &= sought - 1) {
      see_cell(source, cone, x - eye.cell.x + std::countr_zero(sought), !link_ends_.empty());
    }
  }
}

void DiscSearch::see_cell(const Source& source, Cone cone, int column, bool to_claim) {
  const Eye eye = source.eye;
  const Cell image = eye.frame.cell_to_map(eye.cell + Cell{column, cone.row});
  const Cell cell = grid_.wrapped(image);
  if (!grid_.shape.contains(cell)) return;
  const double paid = bends_[source.bend].paid;
  const Point centre = minus({column + 0.5, cone.row + 0.5}, eye.inset);

  const auto see_goal = [&](Point offset) {
    const std::optional<Tangent> leg =
        sweep_.ray_to(cone, plus(centre, eye.frame.from_map(offset)), 0);
    if (!leg) return;
    const double length = source.length + arc_before(source, *leg) + leg->length;
    if (total(paid, length) * kClearly >= bound_ || !sweep_.clears(*leg)) return;
    bound_ = total(paid, length);
    goal_ = end_after(bends_[source.bend], source.bend, Spot{image, offset}.point(), length);
  };
  if (for_route() && task_.goals->contains(cell)) {
    if (goal_spots_.empty()) see_goal({});
    for (const Spot spot :
         std::ranges::equal_range(goal_spots_, reading_order({cell}), {}, reading_order)) {
      see_goal(spot.offset);
    }
  }

  if (!to_claim || !scene_.passage().stands(cell)) return;
  const std::optional<Tangent> leg = sweep_.ray_to(cone, centre, 0);
  if (!leg) return;
  const double curved = arc_before(source, *leg);
  const double length = source.length + curved + leg->length;
  // A cell is within the limit only if the legs of its route are.
  const double excess = for_route() ? 0 : kArcExcess * (arcs_[source.arc].curved + curved);
  if (is_gain(lead_over(grid_.shape.id(cell), paid, length), length) &&
      total(paid, length + excess) < bound_ && sweep_.clears(*leg)) {
    claim(image, source.bend, length);
  }
}

const KernelType kDiscSearch{
    kTautGround | kDiscs | kBlockedCells | kWatcher | kEveryGoal | kStartCosts,
    make_kernel<DiscSearch>, true};

}  // namespace wayfield::detail
