// A building beside the same floors laid flat, and a block world beside its height map.

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

constexpr int kStoreys = 8;
constexpr int kStoreySide = 512;
constexpr int kStairsOnEach = 4;
constexpr int kFloorQueries = 30;

/// The plan is mirrored from floor to floor, so that no two in a row are alike.
Grid building_of(const Grid& plan) {
  Grid building(kStoreySide, kStoreySide, kStoreys);
  for (int row = 0; row < building.rows(); ++row) {
    for (int column = 0; column < kStoreySide; ++column) {
      const auto [x, y, z] = building.voxel({column, row});
      const Cell own{z % 2 == 0 ? x : kStoreySide - 1 - x, z % 4 < 2 ? y : kStoreySide - 1 - y};
      if (plan.blocked(own)) building.set_blocked(Cell{column, row}, true);
      if (plan.has_costs()) building.set_cost(Cell{column, row}, plan.cost_at(own));
    }
  }
  std::mt19937 random(3);
  while (std::ssize(building.links()) < kStairsOnEach * (kStoreys - 1)) {
    const Voxel foot{int(random() % kStoreySide), int(random() % kStoreySide),
                     int(building.links().size()) / kStairsOnEach};
    const Link stairs{building.cell(foot), building.cell({foot.x, foot.y, foot.z + 1}), 10};
    if (!building.blocked(stairs.from) && !building.blocked(stairs.to)) building.add_link(stairs);
  }
  return building;
}

/// The floors lie in a row, with a wall after each.
Cell laid_flat(Voxel at) { return {at.x + at.z * (kStoreySide + 1), at.y}; }

Grid laid_flat(const Grid& building) {
  Grid flat(kStoreys * (kStoreySide + 1), kStoreySide);
  flat.set_blocked(Rect{0, 0, flat.width(), flat.height()}, true);
  const auto moved = [&](Cell cell) { return laid_flat(building.voxel(cell)); };
  for (int y = 0; y < building.rows(); ++y) {
    for (int x = 0; x < kStoreySide; ++x) {
      flat.set_blocked(moved({x, y}), building.blocked({x, y}));
      if (building.has_costs()) flat.set_cost(moved({x, y}), building.cost_at({x, y}));
    }
  }
  for (const Link& link : building.links()) {
    flat.add_link({moved(link.from), moved(link.to), link.cost});
  }
  return flat;
}

/// Both answer queries that are drawn on the flat map. `voxel_of(cell)` is a cell in the volume.
Rivals race_flat_twin(const Grid& flat, const Rules& flat_rules, const Grid& volume,
                      const Rules& rules, const auto& voxel_of) {
  const std::vector<Query> queries = Course{}.queries(flat, flat_rules, kFloorQueries);
  std::vector<Query> raised = queries;
  for (Query& query : raised) {
    query = {{volume.cell(voxel_of(query.starts[0]))}, {volume.cell(voxel_of(query.goals[0]))}};
  }
  return {.baseline = answering(Pathfinder(flat, flat_rules), queries),
          .ours = answering(Pathfinder(volume, rules), raised),
          .queries = queries.size()};
}

void race_in_building(const std::string& work, const Course& course) {
  enter({work, "the floors side by side"}, course.name, [=] {
    const Grid building = building_of(course.grid());
    return race_flat_twin(laid_flat(building), {}, building, {}, [](Cell cell) {
      return Voxel{cell.x % (kStoreySide + 1), cell.y, cell.x / (kStoreySide + 1)};
    });
  });
}

void race_on_blocks(const std::string& name, int moves) {
  enter({"walker in a block world", "its height map"}, name, [=] {
    constexpr int kSide = 256;
    constexpr int kDepth = 64;
    Grid blocks(kSide, kSide, kDepth);
    Grid hills(kSide, kSide);
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        const int height = std::clamp(int(rolling({x, y}, 48) * kDepth), 0, kDepth - 1);
        blocks.set_blocked(Cuboid{x, y, 0, 1, 1, height}, true);
        hills.set_height(Cell{x, y}, height);
      }
    }
    const Rules climber{
        .moves = moves, .cut_corners = CutCorners::always, .max_climb = 1, .max_drop = 3};
    Rules walker = climber;
    walker.headroom = 2;
    return race_flat_twin(hills, climber, blocks, walker, [&](Cell cell) {
      return Voxel{cell.x, cell.y, int(hills.height_at(cell))};
    });
  });
}

const Programme kFloors([] {
  const std::string walls = "building of 8 floors, walls";
  race_in_building(walls, {"city", [] { return city_map(kStoreySide); }});
  race_in_building(walls, {"rooms", [] { return rooms_map(kStoreySide, 16); }});
  race_in_building(walls, {"10% noise", [] { return noise_map(kStoreySide, 0.1); }});
  race_in_building("building of 8 floors, costs",
                   {"patches", [] { return cost_patches_map(kStoreySide); }});
  race_on_blocks("4 moves", 4);
  race_on_blocks("8 moves", 8);
});

}  // namespace
}  // namespace wayfield::bench
