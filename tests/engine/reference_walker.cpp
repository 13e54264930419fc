// A walker in a block world: where it stands, and its steps.

#include <algorithm>

#include "engine/reference.hpp"

namespace wayfield::test {

bool Reference::has_air(Cell column, int lowest, int highest) const {
  for (int z = lowest; z < std::min(highest + *rules_.headroom, grid_.depth()); ++z) {
    if (!air_[index({column.x, column.y + z * grid_.height()})]) return false;
  }
  return true;
}

bool Reference::walker_fits(Cell cell, const std::vector<bool>& unbuilt) const {
  const auto [x, y, z] = geometry_.between({}, cell);
  return has_air({x, y}, z, z) && (z == 0 || !unbuilt[index({x, cell.y - grid_.height()})]);
}

// It tries every cell of each neighbouring column.
std::vector<Arc> Reference::walks_from(Cell cell) const {
  std::vector<Arc> arcs;
  const auto [x, y, z] = geometry_.between({}, cell);
  const bool diagonals = rules_.moves != 4 && rules_.moves != 6;
  for (int number = 0; walks() && number < 9 * grid_.depth(); ++number) {
    const Cell by{number % 3 - 1, number / 3 % 3 - 1};
    const bool diagonal = by.x != 0 && by.y != 0;
    const Voxel end{geometry_.wrapped({x + by.x, 0}).x, y + by.y, number / 9};
    if (by == Cell{} || (diagonal && !diagonals) || !grid_.contains(end)) continue;
    const Cell to = grid_.cell(end);
    const int top = std::max(z, end.z);
    if (!stands(to) || !has_air({x, y}, z, top) || !has_air({end.x, end.y}, end.z, top)) continue;
    const int shut = int(!has_air({end.x, y}, top, top)) + int(!has_air({x, end.y}, top, top));
    if (diagonal && shut > int(rules_.cut_corners)) continue;

    const double true_length = geometry_.length(by, 0);
    const double length = diagonal && rules_.diagonal_cost
                              ? *rules_.diagonal_cost * grid_.cell_size().x
                              : true_length;
    const double rise = (end.z - z) * grid_.cell_depth();
    const double walked = walk(length, rise);
    if (walked == kInfinity) continue;
    const auto price = [&](Cell one) { return charge(one) * walked + friction(one) * length; };
    const double paid = rules_.charge == Charge::mean ? (price(cell) + price(to)) / 2 : price(to);
    double cost = paid + std::max(rise, 0.0) * rules_.climb_cost;
    if (step_rule_.price) cost = step_rule_.price({cell, to, length, cost});
    if (cost == kInfinity) continue;
    arcs.push_back({.from = cell,
                    .to = to,
                    .cost = cost,
                    .true_length = true_length,
                    .offset = by,
                    .heading = turns_matter() ? heading_of({geometry_.degrees(by), 0}) : 0});
  }
  // Round a narrow map several high steps may join two cells, and a field takes a cheapest.
  std::ranges::sort(arcs, {}, &Arc::cost);
  return arcs;
}

}  // namespace wayfield::test
