// Fields and routes on costs in a volume.

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <random>
#include <string>

#include "courses.hpp"
#include "maps.hpp"
#include "peak_memory.hpp"

namespace wayfield::bench {
namespace {

constexpr int kCubeSide = 256;
constexpr int kCubeCells = kCubeSide * kCubeSide * kCubeSide;
constexpr Voxel kCubeMiddle{kCubeSide / 2, kCubeSide / 2, kCubeSide / 2};
const Rules kFlying{.moves = 26};

/// Its costs, and the far end of each of its vessels.
struct Tissue {
  std::vector<float> costs = std::vector<float>(kCubeCells);
  std::vector<Voxel> tips{};

  float& at(Voxel voxel) {
    const int id = voxel.x + kCubeSide * (voxel.y + kCubeSide * voxel.z);
    return costs[std::size_t(id)];
  }
  [[nodiscard]] Grid grid() && {
    return Grid(
        {.width = kCubeSide, .height = kCubeSide, .costs = std::move(costs), .depth = kCubeSide});
  }
};

float fraction_from(std::mt19937& random) { return float(random() >> 8) * 0x1p-24F; }

/// Whole numbers from 1 to 255, as in an image of noise.
Tissue noisy_tissue() {
  std::mt19937 random(1);
  Tissue tissue;
  for (float& cost : tissue.costs) cost = float(1 + random() % 255);
  return tissue;
}

/// Waves from 1 to 10.
Tissue smooth_tissue() {
  Tissue tissue;
  const auto wave = [](int phase) { return 1.5F * std::sin(0.03F * float(phase)); };
  for (int id = 0; id < kCubeCells; ++id) {
    const Voxel at{id % kCubeSide, id / kCubeSide % kCubeSide, id / kCubeSide / kCubeSide};
    tissue.at(at) = 5.5F + wave(2 * at.x + at.y) + wave(2 * at.y + at.z) + wave(3 * at.z + at.x);
  }
  return tissue;
}

/// Tubes three cells wide, which wind out from the middle and cost a 500th of what is around them.
Tissue vessel_tissue() {
  std::mt19937 random(1);
  Tissue tissue;
  for (float& cost : tissue.costs) cost = 500 * (1 + fraction_from(random));
  tissue.tips.resize(20);
  for (Voxel& tip : tissue.tips) {
    std::array<float, 3> place{kCubeMiddle.x, kCubeMiddle.y, kCubeMiddle.z};
    std::array<float, 3> way{};
    for (int step = 0; step < 1500; ++step) {
      for (float& part : way) part += 0.4F * (fraction_from(random) - 0.5F);
      const float length = std::hypot(way[0], way[1], way[2]);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        way[axis] *= 1 / length;
        const float next = place[axis] + way[axis];
        if (next < 1 || next >= kCubeSide - 1) way[axis] = -way[axis];
        place[axis] += 0.7F * way[axis];
      }
      tip = {int(place[0]), int(place[1]), int(place[2])};
      for (int near = 0; near < 27; ++near) {
        tissue.at({tip.x + near % 3 - 1, tip.y + near / 3 % 3 - 1, tip.z + near / 9 - 1}) =
            1 + fraction_from(random);
      }
    }
  }
  return tissue;
}

Tissue with_scattered_walls(Tissue tissue) {
  std::mt19937 random(2);
  for (float& cost : tissue.costs) cost = random() % 10 == 0 ? float(kInfinity) : cost;
  tissue.at(kCubeMiddle) = 1;
  return tissue;
}

Tissue with_free_cells(Tissue tissue) {
  std::mt19937 random(3);
  for (int cell = 0; cell < 1000; ++cell) tissue.costs[random() % kCubeCells] = 0;
  return tissue;
}

std::function<double()> field_in(const Grid& grid, unsigned threads) {
  const Cell middle = grid.cell({grid.width() / 2, grid.height() / 2, grid.depth() / 2});
  return [=, finder = Pathfinder(grid, grid.is_volume() ? kFlying : Rules{})]() mutable {
    return finder.field_from({{middle}}, {threads}).cost(Cell{});
  };
}

/// It also tells how far the volume and its field raise the peak of the process's memory.
Rivals beside_a_flat_field(const std::string& name, const std::function<Tissue()>& tissue) {
  const PeakMemory memory;
  auto ours = field_in(tissue().grid(), 1);
  ours();
  if (const double bytes = memory.bytes(); bytes > 0) {
    fmt::print(stderr, "a field on {} of 256³: {:.1f} bytes a cell\n", name, bytes / kCubeCells);
  }
  return {.baseline = field_in(cost_noise_map(4096), 1), .ours = ours, .same_answers = false};
}

Rivals volume_on_threads() {
  const Grid grid = noisy_tissue().grid();
  return {field_in(grid, 1), field_in(grid, 2)};
}

/// From the middle to some places.
Rivals traces(const Grid& grid, const std::vector<Voxel>& ends) {
  const auto by = [&](Algorithm algorithm) {
    std::vector<Query> queries;
    queries.reserve(ends.size());
    for (const Voxel end : ends) {
      queries.push_back({{grid.cell(kCubeMiddle)}, {grid.cell(end)}, algorithm});
    }
    return answering(Pathfinder(grid, kFlying), std::move(queries));
  };
  return {by(Algorithm::astar), by(Algorithm::automatic), ends.size()};
}

const Programme kBricks([] {
  const auto enter_fields = [](const std::string& name, Tissue (*tissue)()) {
    const std::string flat = "a flat field of as many cells";
    enter({"field on " + name + " in 256³", flat}, name,
          [=] { return beside_a_flat_field(name, tissue); });
    enter({"field on " + name + " in 256³, a tenth walls", flat}, name, [=] {
      return beside_a_flat_field(name + " with walls",
                                 [=] { return with_scattered_walls(tissue()); });
    });
  };
  enter_fields("noise", noisy_tissue);
  enter_fields("waves", smooth_tissue);
  enter_fields("vessels", vessel_tissue);
  enter({"field in 256³ with 1,000 free cells", "none"}, "noise", [] {
    return Rivals{.baseline = field_in(noisy_tissue().grid(), 1),
                  .ours = field_in(with_free_cells(noisy_tissue()).grid(), 1),
                  .same_answers = false};
  });
  enter({"field in 256³ on two threads", "one thread"}, "noise", volume_on_threads);
  enter({"route along a vessel in 256³", "A* by name"}, "vessels", [] {
    Tissue tissue = vessel_tissue();
    const std::vector<Voxel> tips = tissue.tips;
    return traces(std::move(tissue).grid(), tips);
  });
  enter({"route through noise in 256³", "A* by name"}, "noise",
        [] { return traces(noisy_tissue().grid(), {{90, 100, 160}, {180, 140, 120}}); });
});

}  // namespace
}  // namespace wayfield::bench
