#include "kernels/eikonal/disc.hpp"

#include <utility>

namespace wayfield::detail::eikonal {
namespace {

/// Rounding must not turn a touch into an overlap.
constexpr double kSnug = 1 - 1e-9;
/// A step from one cell's centre, plus half of the other cell.
constexpr double kMargin = 1.5;

}  // namespace

/// In the map's units, from the centre of the cell that is asked about. A fence has no thickness.
struct Disc::Box {
  Vec low;
  Vec high;

  [[nodiscard]] static Box round(Vec one, Vec other) {
    return {{std::min(one.x, other.x), std::min(one.y, other.y)},
            {std::max(one.x, other.x), std::max(one.y, other.y)}};
  }
  [[nodiscard]] double gap_to(Box other) const {
    return norm({std::max({0.0, low.x - other.high.x, other.low.x - high.x}),
                 std::max({0.0, low.y - other.high.y, other.low.y - high.y})});
  }
  [[nodiscard]] double gap_to_leg(Vec from, Vec to) const {
    const Vec way = to - from;
    const double squared = std::max(dot(way, way), 1e-300);
    double gap = std::min(gap_to({from, from}), gap_to({to, to}));
    int on_the_left = 0;
    for (const Vec corner : {low, high, Vec{low.x, high.y}, Vec{high.x, low.y}}) {
      const double share = std::clamp(dot(corner - from, way) / squared, 0.0, 1.0);
      gap = std::min(gap, norm(corner - from - way * share));
      on_the_left += int(cross(way, corner - from) < 0);
    }
    return on_the_left % 4 != 0 && gap_to(round(from, to)) == 0 ? 0 : gap;
  }
};

Disc::Disc(const Lattice& lattice, double radius, std::function<Hindrances(Cell)> hindrances)
    : lattice_(&lattice), radius_(radius), hindrances_(std::move(hindrances)) {}

int Disc::reach() const { return lattice_->cells_within(radius_) + 2; }

bool Disc::any_near(Cell cell, Hindrances kinds, const auto& meets, bool whole) const {
  const CellSize size = lattice_->cell_size(cell.y);
  const auto half_chord = [&](double rows) {
    const double down = std::max(0.0, rows) * size.y;
    return std::sqrt(std::max(0.0, (radius_ - down) * (radius_ + down))) / size.x;
  };
  const auto meets_in = [&](Cell by) {
    const Cell other = lattice_->wrapped(cell + by);
    const MoveSet found = lattice_->shape.contains(other) ? hindrances_(other) & kinds : 0;
    if (found == 0) return false;
    const auto meets_part = [&](Vec middle, Vec half) {
      return meets(Box::round((middle - half) * size, (middle + half) * size));
    };
    if ((found & kWall) != 0) return meets_part(vec(by), {0.5, 0.5});
    bool met = false;
    for_each_move(found, [&](Move move) {
      const Vec out = vec(kMoves[move]) * 0.5;
      met = meets_part(vec(by) + out, {out.y, out.x}) || met;
    });
    return met;
  };
  const auto [width, height] = lattice_->shape;
  const int rows = int(std::min<double>(radius_ / size.y + kMargin, height));
  for (int y = -rows; y <= rows; ++y) {
    const int outer = int(std::min<double>(half_chord(std::abs(y) - kMargin) + kMargin, width));
    const int inner = whole ? 0 : int(std::min<double>(half_chord(std::abs(y) + 1), width));
    for (int x = inner; x <= outer; ++x) {
      if (meets_in({x, y}) || (x != 0 && meets_in({-x, y}))) return true;
    }
  }
  return false;
}

bool Disc::clears(Cell cell, Vec from, Vec to) const {
  const CellSize size = lattice_->cell_size(cell.y);
  from = (from - vec(cell)) * size;
  to = (to - vec(cell)) * size;
  const Box bounds = Box::round(from, to);
  return !any_near(cell, 0xFF, [&](Box box) {
    return box.gap_to(bounds) < radius_ * kSnug && box.gap_to_leg(from, to) < radius_ * kSnug;
  });
}

bool Disc::fits(Cell cell, Vec point) const {
  point = (point - vec(cell)) * lattice_->cell_size(cell.y);
  const auto overlaps = [&](Box box) { return box.gap_to({point, point}) < radius_ * kSnug; };
  return !any_near(cell, 0xFF, overlaps, true);
}

MoveSet Disc::moves_over_fences(Cell cell) const {
  const CellSize size = lattice_->cell_size(cell.y);
  if (2 * radius_ * kSnug <= std::min(size.x, size.y)) return 0;
  MoveSet moves = 0;
  any_near(cell, Hindrances(~kWall), [&](Box fence) {
    for (Move move = 0; move < 8; ++move) {
      // A fence that the move itself meets has barred it already, unless it is one-way.
      const double gap = fence.gap_to(Box::round({}, vec(kMoves[move]) * size));
      moves |= MoveSet{gap > 0 && gap < radius_ * kSnug} << move;
    }
    return false;
  });
  return moves;
}

MoveSet Disc::moves_of_point(Cell cell) const {
  const auto at = [&](Cell other) {
    other = lattice_->wrapped(other);
    return lattice_->shape.contains(other) ? hindrances_(other) : kWall;
  };
  // The disc keeps off a fence from either side.
  const auto is_open = [&](Cell from, Move move) {
    return (at(from) & (kWall | 1U << move)) == 0 &&
           (at(moved(from, move)) & (kWall | 1U << opposite(move))) == 0;
  };
  MoveSet moves = 0;
  for (Move move = 0; move < 8; move += 2) moves |= MoveSet{is_open(cell, move)} << move;
  for (Move move = 1; move < 8; move += 2) {
    const Move one = turned(move, -1);
    const Move other = turned(move, 1);
    moves |= MoveSet{holds(moves, one) && holds(moves, other) && is_open(moved(cell, one), other) &&
                     is_open(moved(cell, other), one)}
             << move;
  }
  return moves;
}

bool Disc::is_hemmed_in(Cell cell, Move move) const {
  const auto has_room = [&](int turn) {
    const Vec from = vec(cell) + vec(kMoves[turned(move, turn)]) * (1.0 / 64);
    return clears(cell, from, from + vec(kMoves[move]));
  };
  return !has_room(-2) && !has_room(2);
}

}  // namespace wayfield::detail::eikonal
