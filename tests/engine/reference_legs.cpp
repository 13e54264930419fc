// Straight legs, by plain geometry.

#include <algorithm>
#include <cstdint>

#include "engine/reference.hpp"

namespace wayfield::test {
namespace {

struct Stay {
  Cell cell;
  double share;  ///< Of the line's length.
};

/// The cells that a line passes, if it is moved by a hair to one `side`, which is 1 or -1. It
/// leaves each cell where the centre of a neighbour becomes the nearer.
std::vector<Stay> cells_along(const Geometry& geometry, Cell from, Cell to, int side) {
  const Cell line = geometry.way(from, to);
  const auto squared = [&](Cell cell) {
    return geometry.dot(geometry.way(from, cell), geometry.way(from, cell));
  };
  std::vector<Stay> stays;
  double entered = 0;
  for (Cell cell = from; cell != to;) {
    Cell next = cell;
    double left = kInfinity;
    for (const Cell other : geometry.sides(cell)) {
      const std::int64_t closing = geometry.dot(line, geometry.way(cell, other));
      if (closing <= 0) continue;
      const double at = double(squared(other) - squared(cell)) / double(2 * closing);
      const Cell aside = geometry.way(next, other);
      if (at > left || (at == left && side * (line.x * aside.y - line.y * aside.x) < 0)) continue;
      next = other;
      left = at;
    }
    stays.push_back({cell, left - entered});
    entered = left;
    cell = next;
  }
  stays.push_back({to, 1 - entered});
  return stays;
}

/// The stays from one cell that the line surely passes to the next, on one side of it.
struct Passage {
  Passage(const Reference& reference, std::span<const Stay> stays, Cell line) {
    for (std::size_t i = 1; i < stays.size(); ++i) {
      const Cell from = stays[i - 1].cell;
      const auto [to, share] = stays[i];
      const Cell way = reference.geometry().way(from, to);
      fenced = fenced || reference.fenced(from, to);
      shut = shut || fenced || !reference.stands(to);
      for (const Cell cell : {from, to}) {
        grazes = grazes || reference.against(cell, way) || reference.against(cell, line);
      }
      if (share == 0 || !reference.stands(to)) continue;
      cost += share * (reference.charge(to) + reference.friction(to)) *
              reference.geometry().length(line, to.y);
    }
  }

  double cost = 0;  ///< Without that of its first cell.
  bool fenced = false;
  bool shut = false;
  bool grazes = false;  ///< By some reading, it goes against a one-way cell.
};

Range cost_between(const Reference& reference, std::span<const Stay> left,
                   std::span<const Stay> right, Cell line) {
  const Cell from = left.front().cell;
  const Cell to = left.back().cell;
  const auto against = [&](Cell cell) {
    return reference.against(cell, line) &&
           reference.against(cell, reference.geometry().way(from, to));
  };
  if (!reference.stands(to) || against(from) || against(to)) return {};
  const Passage one(reference, left, line);
  const Passage other(reference, right, line);
  const bool at_corner = !reference.geometry().hexagons() && left.size() > 2;
  const auto cost = [&](const Passage& passage) {
    return (at_corner ? reference.rounds_corner(from, to) : !passage.shut) ? passage.cost
                                                                           : kInfinity;
  };
  const bool in_doubt = one.fenced || other.fenced || one.grazes || other.grazes;
  return {std::min(cost(one), cost(other)),
          in_doubt ? kInfinity : std::max(cost(one), cost(other))};
}

}  // namespace

Range line_cost(const Reference& reference, Cell from, Cell offset) {
  if (!reference.stands(from) || (reference.walks() && offset != Cell{})) return {};
  const Geometry& geometry = reference.geometry();
  if (reference.flies()) {
    const double cost = reference.flight_cost(from, plus(from, offset));
    return {cost, cost};
  }
  if (geometry.floor_of(from) != geometry.floor_of(plus(from, offset))) return {};
  const Cell line = geometry.way(from, plus(from, offset));
  const std::vector<Stay> left = cells_along(geometry, from, plus(from, offset), 1);
  const std::vector<Stay> right = cells_along(geometry, from, plus(from, offset), -1);
  const double first = left[0].share * (reference.charge(from) + reference.friction(from)) *
                       geometry.length(line, from.y);
  Range total{first, first};
  auto one = left.begin();
  auto other = right.begin();
  for (auto next = one + 1; next != left.end() && total.least < kInfinity; ++next) {
    const auto met = std::ranges::find(other, right.end(), next->cell, &Stay::cell);
    if (met == right.end()) continue;
    const Range part = cost_between(reference, {one, next + 1}, {other, met + 1}, line);
    total = {total.least + part.least, total.most + part.most};
    one = next;
    other = met;
  }
  return total;
}

Range leg_cost(const Reference& reference, Cell from, Cell to) {
  Range range{kInfinity, 0};
  for (const Cell image : reference.geometry().nearest_images(from, to)) {
    const auto [least, most] = line_cost(reference, from, minus(image, from));
    range = {std::min(range.least, least), std::max(range.most, most)};
  }
  return range;
}

}  // namespace wayfield::test
