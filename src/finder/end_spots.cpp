#include "finder/end_spots.hpp"

#include <cmath>
#include <cstdlib>

#include "search/leg_writer.hpp"

namespace wayfield::detail {
namespace {

using eikonal::Disc;
using eikonal::vec;

constexpr double kPart = 1.0 / kCellParts;
/// In parts, how far a disc on walls may be moved. One is enough, except between two corners that
/// only just let it pass, where the room is thinner than a part.
constexpr int kFurthestOnWalls = 64;
constexpr int kFurthestOffWalls = 2;

/// 1 or -1 if an offset rounds to that border of its cell, and else 0.
int border_at(double offset) { return int(std::round(offset * kCellParts)) / (kCellParts / 2); }

}  // namespace

EndSpots::EndSpots(Model& model, const Obstacles& obstacles, std::span<const Point> offsets)
    : grid_(model.grid()), obstacles_(obstacles), offsets_(offsets) {
  if (offsets.empty() || model.rules().radius == 0) return;
  on_walls_ = model.profile().has(kDiscs);
  ground_ =
      std::make_unique<eikonal::Ground>(model, false, obstacles.empty() ? nullptr : &obstacles);
}

std::optional<Spot> EndSpots::find_at(Cell cell, Point offset) const {
  if (const auto spot = find_in(cell, offset)) return spot;
  const Cell toward{border_at(offset.x), border_at(offset.y)};
  for (const Cell by : {Cell{toward.x, 0}, Cell{0, toward.y}, toward}) {
    const Cell other = grid_.wrapped(cell + by);
    if (by == Cell{} || !grid_.shape.contains(other)) continue;
    if (const auto spot = find_in(other, {offset.x - by.x, offset.y - by.y})) return spot;
  }
  return std::nullopt;
}

std::optional<Spot> EndSpots::find_in(Cell cell, Point offset) const {
  if (on_walls_ && offset != Point{})
    return nearly_fits({cell, offset}) ? nearest_that_fits(cell, offset) : std::nullopt;
  if (!obstacles_.can_stand(cell)) return std::nullopt;
  return ground_ ? nearest_that_fits(cell, offset) : spot_at(cell, offset);
}

bool EndSpots::nearly_fits(Spot point) const {
  const Disc& disc = *ground_->disc;
  if ((disc.hindrances(point.cell) & Disc::kWall) != 0) return false;
  const CellSize size = grid_.cell_size(point.cell.y);
  const Disc smaller(grid_, std::max(0.0, disc.radius() - std::hypot(size.x, size.y) * kPart),
                     [&](Cell cell) { return disc.hindrances(cell); });
  return smaller.fits(point.cell, vec(point.point()));
}

std::optional<Spot> EndSpots::nearest_that_fits(Cell cell, Point offset) const {
  const Point rounded{std::round(offset.x * kCellParts), std::round(offset.y * kCellParts)};
  const int furthest = on_walls_ ? kFurthestOnWalls : kFurthestOffWalls;
  std::optional<Spot> nearest;
  double least = kInfinity;
  for (int ring = 0; ring <= furthest && !nearest; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const Point tried{(rounded.x + x) * kPart, (rounded.y + y) * kPart};
        // A tie goes to the point's own cell, and so to its side of a fence.
        const double gap = norm(vec(tried) - vec(offset)) + 1e-9 * norm(vec(tried));
        const std::optional<Spot> spot = spot_near(cell, tried);
        if (gap >= least || !spot || !fits(*spot)) continue;
        nearest = spot;
        least = gap;
      }
    }
  }
  return nearest;
}

std::optional<Spot> EndSpots::spot_near(Cell cell, Point offset) const {
  if (!on_walls_) return spot_at(cell, offset);
  const Cell by{int(std::floor(offset.x + 0.5)), int(std::floor(offset.y + 0.5))};
  const Cell image = held_on_map(grid_, cell + by);
  offset = {offset.x + (cell.x - image.x), offset.y + (cell.y - image.y)};
  if (span(vec(offset)) > 0.5) return std::nullopt;
  return Spot{grid_.wrapped(image), offset};
}

bool EndSpots::fits(Spot spot) const {
  if (spot.offset == Point{}) return obstacles_.can_stand(spot.cell);
  const eikonal::Vec point = vec(spot.point());
  // A march begins and ends at centres, so the disc needs a straight way there.
  if (!on_walls_) return ground_->disc_clears({point, spot.cell}, eikonal::centre_of(spot.cell));
  return ground_->disc->clears(spot.cell, point, point);
}

}  // namespace wayfield::detail
