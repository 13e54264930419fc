#include "volumes.hpp"

#include <cmath>

namespace wayfield::bench {
namespace {

int below(std::mt19937& random, int end) { return int(random() % unsigned(end)); }

Voxel anywhere_in(const Grid& grid, std::mt19937& random) {
  return {below(random, grid.width()), below(random, grid.height()), below(random, grid.depth())};
}

}  // namespace

void add_shell(Grid& grid, Voxel middle, int outer, int inner) {
  for (int z = -outer; z <= outer; ++z) {
    for (int y = -outer; y <= outer; ++y) {
      const auto half_chord = [&](int radius) {
        return int(std::ceil(std::sqrt(std::max(radius * radius - y * y - z * z, 0))));
      };
      const int near = half_chord(inner);
      const int far = half_chord(outer);
      for (const int first : {near, 1 - far}) {
        grid.set_blocked({middle.x + first, middle.y + y, middle.z + z, far - near, 1, 1}, true);
      }
    }
  }
}

void add_asteroids(Grid& grid, int count, int radius) {
  std::mt19937 random(1);
  for (int i = 0; i < count; ++i) {
    const Voxel middle = anywhere_in(grid, random);
    add_shell(grid, middle, 1 + below(random, radius));
  }
}

Grid ship_volume() {
  Grid grid(300, 160, 140);
  std::mt19937 random(1);
  for (int x = 50; x < 250; ++x) {
    const int beam = 4 + int(24 * std::sin((x - 50) / 64.0));
    grid.set_blocked({x, 80 - beam, 70 - beam * 2 / 3, 1, 2 * beam, beam * 4 / 3}, true);
    if (x % 25 == 0) continue;
    grid.set_blocked({x, 82 - beam, 72 - beam * 2 / 3, 1, 2 * beam - 4, beam * 4 / 3 - 4}, false);
    grid.set_blocked({x, 80 - beam, 70, 1, 2 * beam, 1}, true);
    if (x > 150 && x < 200) grid.set_blocked({x, 230 - x, 70, 1, 2 * x - 300, 2}, true);
  }
  for (int x = 50; x < 250; x += 25) {
    grid.set_blocked({x - 1, 76 + below(random, 6), 66 + below(random, 6), 3, 3, 3}, false);
    grid.set_blocked({x + 5 + below(random, 10), 76, 70 * below(random, 2), 4, 4, 71}, false);
  }
  return grid;
}

Grid station_volume() {
  Grid grid(220, 220, 160);
  grid.set_blocked({50, 108, 78, 120, 4, 4}, true);
  grid.set_blocked({108, 50, 78, 4, 120, 4}, true);
  for (const Voxel middle : {Voxel{110, 110, 80}, {55, 110, 80}, {165, 110, 80}, {110, 55, 80}}) {
    add_shell(grid, middle, 22, 20);
    grid.set_blocked({middle.x - 4, middle.y - 4, middle.x % 2 == 0 ? 55 : 95, 8, 8, 10}, false);
  }
  add_asteroids(grid, 60, 6);
  return grid;
}

Cell beside_a_wall(const Grid& grid, std::mt19937& random) {
  for (int tries = 0;; ++tries) {
    const Voxel at = anywhere_in(grid, random);
    const Voxel near{at.x + below(random, 9) - 4, at.y + below(random, 9) - 4,
                     at.z + below(random, 9) - 4};
    if (tries == 1'000'000 || (grid.contains(near) && grid.blocked(grid.cell(near)))) {
      return grid.cell(at);
    }
  }
}

}  // namespace wayfield::bench
