#include "finder/end_spots.hpp"

#include <cmath>
#include <cstdlib>

#include "kernels/eikonal/moorings.hpp"
#include "kernels/kernels.hpp"
#include "model/passage.hpp"
#include "search/leg_writer.hpp"

namespace wayfield::detail {
namespace {

using eikonal::Disc;

constexpr double kPart = 1.0 / kCellParts;
/// In parts, how far a loose end may be moved. One is enough, except between two corners that
/// only just let it pass, where the room is thinner than a part.
constexpr int kFurthestLoose = 64;
constexpr int kFurthestByCentre = 2;

/// 1 or -1 if an offset rounds to that border of its cell, and else 0.
int border_at(double offset) { return int(std::round(offset * kCellParts)) / (kCellParts / 2); }

}  // namespace

EndSpots::EndSpots(Model& model, const Obstacles& obstacles, std::span<const Point> offsets,
                   Use use)
    : grid_(model.grid()), obstacles_(obstacles), offsets_(offsets) {
  if (!model.any_angle() || offsets.empty() || model.rules().radius == 0) return;
  by_centre_ = !model.profile().has(kDiscs);
  // Away from the centres, no leg can count on room for switchbacks.
  loose_ = !by_centre_ ||
           (use == Use::route && may_squeeze(model) && !model.profile().has(kHeightLimits));
  ground_ =
      std::make_unique<eikonal::Ground>(model, false, obstacles.empty() ? nullptr : &obstacles);
}

std::optional<Spot> EndSpots::find_at(Cell cell, Point offset) const {
  const Cell toward{border_at(offset.x), border_at(offset.y)};
  bool in_wall = true;
  for (int number = 0; number < 4; ++number) {
    const Cell by = Passage::round({}, toward, number);
    const Cell other = grid_.wrapped(cell + by);
    if ((number != 0 && by == Cell{}) || !grid_.shape.contains(other)) continue;
    in_wall = in_wall && loose_ && (ground_->disc->hindrances(other) & Disc::kWall) != 0;
    if (!by_centre_) continue;
    if (const auto spot = find_by_centre(other, {offset.x - by.x, offset.y - by.y})) return spot;
  }
  return loose_ && !in_wall ? find_loose(cell, offset) : std::nullopt;
}

std::optional<Spot> EndSpots::find_by_centre(Cell cell, Point offset) const {
  if (!obstacles_.can_stand(cell)) return std::nullopt;
  return ground_ ? nearest_that_fits(cell, offset, Hold::by_centre) : spot_at(cell, offset);
}

std::optional<Spot> EndSpots::find_loose(Cell cell, Point offset) const {
  if (offset == Point{}) return if_it_fits(cell, offset, Hold::loose);
  const Disc& disc = *ground_->disc;
  const CellSize size = grid_.cell_size(cell.y);
  const Disc smaller(grid_, std::max(0.0, disc.radius() - std::hypot(size.x, size.y) * kPart),
                     [&](Cell other) { return disc.hindrances(other); });
  if (!smaller.fits(cell, vec(cell) + vec(offset))) return std::nullopt;
  return nearest_that_fits(cell, offset, Hold::loose);
}

std::optional<Spot> EndSpots::nearest_that_fits(Cell cell, Point offset, Hold hold) const {
  const Point rounded{std::round(offset.x * kCellParts), std::round(offset.y * kCellParts)};
  const int furthest = hold == Hold::loose ? kFurthestLoose : kFurthestByCentre;
  std::optional<Spot> nearest;
  double least = kInfinity;
  for (int ring = 0; ring <= furthest && !nearest; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const Point tried{(rounded.x + x) * kPart, (rounded.y + y) * kPart};
        // A tie goes to the point's own cell, and so to its side of a fence.
        const double gap = norm(vec(tried) - vec(offset)) + 1e-9 * norm(vec(tried));
        const std::optional<Spot> spot = gap < least ? if_it_fits(cell, tried, hold) : std::nullopt;
        if (!spot) continue;
        nearest = spot;
        least = gap;
      }
    }
  }
  return nearest;
}

std::optional<Spot> EndSpots::if_it_fits(Cell cell, Point offset, Hold hold) const {
  if (hold == Hold::by_centre || offset == Point{}) {
    const Spot spot = spot_at(cell, offset);
    return reaches_centre(*ground_, spot) ? std::optional(spot) : std::nullopt;
  }
  const Cell image = held_on_map(grid_, cell + cell_under(vec(offset)));
  const Spot spot{grid_.wrapped(image),
                  {offset.x + (cell.x - image.x), offset.y + (cell.y - image.y)}};
  const Vec point = vec(spot.point());
  if (span(vec(spot.offset)) > 0.5 || !ground_->disc->clears(spot.cell, point, point))
    return std::nullopt;
  return spot;
}

}  // namespace wayfield::detail
