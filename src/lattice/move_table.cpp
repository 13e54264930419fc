#include "lattice/move_table.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/parts.hpp"

namespace wayfield::detail {

MoveTable::MoveTable(const Lattice& lattice, const Rules& rules, Cube flight)
    : moves(moves_of(rules)),
      lattice_(lattice),
      rows_(lattice.cell_sizes.size()),
      row_mask_(rows_.size() == 1 ? 0 : ~std::size_t{0}) {
  for (int y = 0; y < std::ssize(rows_); ++y) {
    for (Move move = 0; move < std::max(kFirstLong, Move(rules.moves)); ++move) {
      const bool counted = lattice.hexagons() || (is_diagonal(move) && rules.diagonal_cost);
      rows_[std::size_t(y)][move] = counted
                                        ? rules.diagonal_cost.value_or(1) * lattice.cell_size(y).y
                                        : lattice.step_length({0, y}, kMoves[move]);
    }
  }
  for (const Cell offset : kMoves) kinds_.push_back({offset});
  for (const Leap& leap : rules.leaps) {
    kinds_.push_back({{leap.x, leap.y}, {}, {leap.length.value_or(0), leap.length.value_or(0)}});
    kinds_.push_back({{-leap.x, -leap.y}});
  }

  end_ = Move(kinds_.size());

  double first_length = 0;
  for (const Cell from : {Cell{0, 0}, Cell{1, 1}}) {
    const MoveSet own = lattice.hexagons() ? moves & lattice.side_moves(from) : moves;
    const std::size_t shoved = is_shoved(lattice.hex, from) ? 1 : 0;
    for (Move move = 0; move < end(); move += is_leap(move) ? 2 : 1) {
      if (!is_leap(move) && !holds(own, move)) continue;
      Kind& kind = kinds_[move];
      const Cell way = lattice.way(from, kind.offset);
      const int factor = std::gcd(way.x, way.y);
      const Voxel direction{way.x / factor, way.y / factor, 0};
      kind.heading[shoved] =
          Heading(std::ranges::find(directions_, direction) - directions_.begin());
      if (kind.heading[shoved] == directions_.size()) directions_.push_back(direction);
      if (lattice.even_rows()) kind.length[shoved] = length(from, move);
      if (first_length == 0) first_length = length(from, move);
      mixed_lengths |= length(from, move) != first_length;
    }
  }
  if (linked(kVolumesPart) && lattice.volume) add_vertical_moves(flight);
  headings = Heading(directions_.size());
}

void MoveTable::add_vertical_moves(Cube flight) {
  kinds_.resize(kFirstVertical);
  for (const Voxel by : kVerticalMoves) {
    const double span = std::hypot(lattice_.length_in_row(0, {by.x, by.y}), lattice_.cell_depth);
    const auto facing = Heading(directions_.size());
    kinds_.push_back({lattice_.cell_of(by), {facing, facing}, {span, span}});
    if ((flight >> cube_bit(by) & 1) == 0) continue;
    directions_.push_back(by);
    mixed_lengths |= span != rows_[0][kEast];
  }
}

double MoveTable::turn(Heading from, Heading to) const {
  const Voxel one = directions_[from];
  const Voxel other = directions_[to];
  if (!linked(kVolumesPart) || (one.z == 0 && other.z == 0))
    return std::abs(std::remainder(degrees(to) - degrees(from), 360));
  const auto dot = [](Voxel a, Voxel b) {
    return double(a.x) * b.x + double(a.y) * b.y + double(a.z) * b.z;
  };
  const double cosine = dot(one, other) / std::sqrt(dot(one, one) * dot(other, other));
  return std::acos(cosine) / std::numbers::pi * 180;
}

double MoveTable::degrees(Heading heading) const {
  const CellSize pitch = lattice_.pitch({1, 1});
  const Voxel way = directions_[heading];
  const double turned = std::atan2(-way.y * pitch.y, way.x * pitch.x) / std::numbers::pi * 180;
  // Rounded so that a sixth of a turn is just 60.
  const double angle = std::abs(turned - std::round(turned)) < 1e-11 ? std::round(turned) : turned;
  return angle < 0 ? angle + 360 : angle;
}

std::optional<Heading> MoveTable::heading_at(double angle) const {
  std::optional<Heading> nearest;
  double least = 0.0501;
  for (Heading heading = 0; heading < headings; ++heading) {
    const double gap = std::abs(std::remainder(std::fmod(angle, 360) - degrees(heading), 360));
    if (gap < least) nearest = heading;
    least = std::min(least, gap);
  }
  return nearest;
}

double MoveTable::length(Cell from, Move move) const {
  if (move < kFirstLeapMove) return lengths_from(from.y)[move];
  if (move == kLinkMove) return 0;
  const double known = kinds_[move].length[is_shoved(lattice_.hex, from) ? 1 : 0];
  return known != 0 ? known : lattice_.step_length(from, offset(move));
}

}  // namespace wayfield::detail
