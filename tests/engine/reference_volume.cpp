// An agent that flies: where it fits, its moves, and its straight legs.

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/reference.hpp"

namespace wayfield::test {
namespace {

int axes_of(Voxel by) { return int(by.x != 0) + int(by.y != 0) + int(by.z != 0); }

}  // namespace

bool Reference::flies() const {
  return grid_.is_volume() && !geometry_.hexagons() && !rules_.headroom &&
         (rules_.moves == 6 || rules_.moves == 18 || rules_.moves == 26);
}

double Reference::distance(Cell from, Cell to) const {
  const Voxel by = geometry_.between(from, to);
  if (walks()) return std::hypot(geometry_.distance(from, to), by.z * grid_.cell_depth());
  return flies() ? geometry_.length(by) : geometry_.distance(from, to) + 1e4 * std::abs(by.z);
}

bool Reference::ball_fits(Cell cell, const std::vector<bool>& free) const {
  const auto gap = [](int cells, double size) {
    return std::max(std::abs(cells) - 0.5, 0.0) * size;
  };
  const CellSize size = grid_.cell_size();
  return rules_.radius == 0 || std::ranges::none_of(cells_, [&](Cell other) {
           if (free[index(other)]) return false;
           const auto [x, y, z] = geometry_.between(cell, other);
           return std::hypot(gap(x, size.x), gap(y, size.y), gap(z, grid_.cell_depth())) <
                  rules_.radius - 1e-9;
         });
}

// It tries each way round by single faces: all must be clear, or one, or one but for walls.
bool Reference::passes(Cell from, Voxel by) const {
  if (axes_of(by) == 0) return true;
  int ways = 0;
  for (const Voxel face : {Voxel{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}) {
    if (axes_of(face) == 0) continue;
    const Cell next{from.x + face.x, from.y + face.y + face.z * grid_.height()};
    const bool open = stands(next) || rules_.cut_corners == CutCorners::always;
    ways += int(open && !bars(from, next) &&
                passes(next, {by.x - face.x, by.y - face.y, by.z - face.z}));
  }
  return ways >= (rules_.cut_corners == CutCorners::never ? axes_of(by) : 1);
}

std::vector<Arc> Reference::flights_from(Cell cell) const {
  std::vector<Arc> arcs;
  const int most_axes = rules_.moves == 6 ? 1 : rules_.moves == 18 ? 2 : 3;
  const Voxel at = geometry_.between({}, cell);
  for (int number = 0; flies() && number < 27; ++number) {
    const Voxel by{number % 3 - 1, number / 3 % 3 - 1, number / 9 - 1};
    if (axes_of(by) == 0 || axes_of(by) > most_axes) continue;
    if (!grid_.contains(Voxel{at.x + by.x, at.y + by.y, at.z + by.z})) continue;
    const Cell offset{by.x, by.y + by.z * grid_.height()};
    const Cell to = plus(cell, offset);
    const Cell way{by.x, by.y};
    const double rise = by.z * grid_.cell_depth();
    if (!stands(to) || !passes(cell, by) || against(cell, way) || against(to, way)) continue;
    if (walk(geometry_.length(way, 0), rise) == kInfinity) continue;
    const auto price = [&](Cell end) { return charge(end) + friction(end); };
    const double paid = rules_.charge == Charge::mean ? (price(cell) + price(to)) / 2 : price(to);
    const double pitch = std::atan2(by.z, std::hypot(by.x, by.y)) * 45 / std::atan(1.0);
    arcs.push_back({.from = cell,
                    .to = to,
                    .cost = paid * geometry_.length(by) + std::max(rise, 0.0) * rules_.climb_cost,
                    .true_length = geometry_.length(by),
                    .offset = offset,
                    .heading = turns_matter() ? heading_of({geometry_.degrees(way), pitch}) : 0});
  }
  return arcs;
}

double Reference::flight_cost(Cell from, Cell to) const {
  const Voxel line = geometry_.between(from, to);
  const double rise = line.z * grid_.cell_depth();
  const double floors = std::max(std::abs(line.z), 1);
  if (line.z != 0 &&
      walk(geometry_.length({line.x, line.y}, 0) / floors, rise / floors) == kInfinity) {
    return kInfinity;
  }
  // Equal fractions round alike, so borders that are met at once share an entry.
  std::map<double, Voxel> borders{{1.0, {}}};
  for (const auto axis : {&Voxel::x, &Voxel::y, &Voxel::z}) {
    const int cells = std::abs(line.*axis);
    for (int i = 0; i < cells; ++i) borders[(i + 0.5) / cells].*axis = line.*axis / cells;
  }
  double cost = 0;
  double entered = 0;
  for (const auto& [left, by] : borders) {
    if (!stands(from) || against(from, {line.x, line.y}) || !passes(from, by)) return kInfinity;
    cost += (left - entered) * (charge(from) + friction(from));
    entered = left;
    from = plus(from, {by.x, by.y + by.z * grid_.height()});
  }
  return cost * geometry_.length(line);
}

}  // namespace wayfield::test
