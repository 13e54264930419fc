#include "lattice/path_piece.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

/// The length of an arc's chord, for each unit of its own.
double chord_share(double turn) { return turn == 0 ? 1 : std::sin(turn / 2) / (turn / 2); }

/// Adds the shares of a piece at which it crosses a border between columns, or between rows.
void add_crossings(const PathPiece& piece, bool rows, std::vector<double>& shares) {
  const auto along = [rows](Vec point) { return rows ? point.y : point.x; };
  const auto add = [&](double share) {
    if (share > 0 && share < 1) shares.push_back(share);
  };
  const Rect box = piece.bounds(0);
  for (int line = rows ? box.y : box.x; line < (rows ? bottom(box) : right(box)); ++line) {
    const double border = line + 0.5;
    if (piece.turn == 0) {
      const double travel = along(facing(piece.angle)) * piece.length;
      if (travel != 0) add((border - along(piece.from)) / travel);
      continue;
    }
    // Facing at an angle, the vehicle is the radius times its sine and cosine from the centre.
    const double sine = (border - along(piece.centre())) * piece.turn / piece.length;
    if (std::abs(sine) >= 1) continue;
    const double aside = std::acos(sine);
    const double furthest = rows ? 0 : std::numbers::pi / 2;
    for (const double angle : {furthest - aside, furthest + aside}) {
      add(std::remainder(angle - piece.angle, 2 * std::numbers::pi) / piece.turn);
    }
  }
}

}  // namespace

PathPiece PathPiece::between(const CellPose& one, const CellPose& next) {
  const Vec from{one.x, one.y};
  double turn = std::remainder(next.heading - one.heading, 360) * kDegree;
  if (std::abs(turn) < 1e-9) turn = 0;
  const double length = norm(Vec{next.x, next.y} - from) / chord_share(turn);
  return {from, one.heading * kDegree, one.reverse ? -length : length, turn};
}

Vec PathPiece::at(double share) const {
  return from + facing(angle + turn * share / 2) * (length * share * chord_share(turn * share));
}

Rect PathPiece::bounds(double margin) const {
  const Vec to = at(1);
  const double more = margin + std::abs(length * turn) / 8 + 0.001;
  const Cell first = cell_under({std::min(from.x, to.x) - more, std::min(from.y, to.y) - more});
  const Cell last = cell_under({std::max(from.x, to.x) + more, std::max(from.y, to.y) + more});
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

void PathPiece::add_passings(std::vector<Passing>& passings) const {
  if (length == 0) return;
  std::vector<double> shares{0, 1};
  add_crossings(*this, false, shares);
  add_crossings(*this, true, shares);
  std::ranges::sort(shares);
  double begin = 0;
  for (const double end : shares) {
    // Where it passes through a corner, rounding leaves a sliver in a cell that it only touches.
    const double inside = (end - begin) * std::abs(length);
    if (inside < 1e-9) continue;
    passings.push_back({cell_under(at((begin + end) / 2)), inside});
    begin = end;
  }
}

void PathPiece::add_poses(std::vector<CellPose>& poses) const {
  // On a tight arc they are closer still, so that the chords between them follow it.
  const int count = int(std::ceil(std::max(std::abs(length) / 0.5, std::abs(turn) / 0.2) - 1e-9));
  for (int pose = 0; pose < count; ++pose) {
    const double share = double(pose) / count;
    const Vec point = at(share);
    poses.push_back({point.x, point.y, degrees_of(angle + turn * share), length < 0});
  }
}

double degrees_of(double angle) {
  double degrees = angle / kDegree;
  if (std::abs(degrees - std::round(degrees)) < 1e-10) degrees = std::round(degrees);
  return degrees - 360 * std::floor(degrees / 360) + 0.0;  // The sum turns -0 into 0.
}

}  // namespace wayfield::detail
