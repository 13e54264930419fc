// Routes among the walls of volumes that span several bricks and blocks.

#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "base/access.hpp"
#include "engine/verify.hpp"
#include "kernels/space/block_search.hpp"

namespace wayfield::test {
namespace {

/// With plates and boxes, and at times dust, links and cells of unequal sides.
World walled_volume(Random& random, Voxel size, double most_dust) {
  Layers layers{.width = size.x, .height = size.y, .depth = size.z};
  if (random.chance(0.4)) {
    layers.cell_sizes = {{random.pick({1.0, 0.3, 3.0}), random.pick({1.0, 4.0})}};
    layers.cell_depth = random.pick({0.5, 2.7});
  }
  Grid grid(std::move(layers));
  for (int left = random.between(1, 8); left > 0; --left) {
    const auto [x, y, z] = grid.voxel(random.cell(grid));
    const auto side = [&](int most) { return random.chance(0.4) ? 1 : random.between(1, most); };
    const Voxel box{side(size.x), side(size.y), side(size.z)};
    grid.set_blocked({x - box.x / 2, y - box.y / 2, z - box.z / 2, box.x, box.y, box.z}, true);
  }
  const double dust = random.pick({0.0, most_dust / 4, most_dust}) * size.x * size.y * size.z;
  for (int i = 0; i < dust; ++i) grid.set_blocked(random.cell(grid), true);
  for (int left = random.pick({0, 0, 2, 12}); left > 0; --left) {
    const Link link{random.cell(grid), random.cell(grid), random.pick({0.0, 3.3, 20.0}),
                    random.chance(0.5)};
    if (link.from != link.to) grid.add_link(link);
  }
  const auto grade = [&] {
    return random.chance(0.8) ? kInfinity : random.pick({0.0, 80.0, 150.0});
  };
  return {std::move(grid),
          {.moves = random.pick({6, 18, 26, 26}),
           .cut_corners = random.pick({CutCorners::never, CutCorners::one, CutCorners::always}),
           .max_uphill = grade(),
           .max_downhill = grade(),
           .climb_cost = random.pick({0.0, 0.0, 1.7})}};
}

/// Its ends have footing.
Query query_in_volume(Random& random, const Pathfinder& finder, const Grid& grid) {
  Query query;
  for (std::vector<Cell>* ends : {&query.starts, &query.goals}) {
    for (const auto count = random.pick<std::size_t>({1, 1, 1, 3, 12}); ends->size() < count;) {
      if (const Cell cell = random.cell(grid); finder.can_stand(cell)) ends->push_back(cell);
    }
  }
  for (int left = random.pick({0, 0, 300}); left > 0; --left) {
    const Cell cell = random.cell(grid);
    if (std::ranges::count(query.starts, cell) + std::ranges::count(query.goals, cell) != 0)
      continue;
    query.blocked.push_back(cell);
  }
  if (random.chance(0.2)) query.max_cost = 60 * random.fraction();
  return query;
}

/// A pathfinder turns to blocks only after a million expansions, so this asks them at once.
Route route_by_blocks(const World& world, const Query& query, bool backward) {
  detail::Model model(detail::Access::inside(world.grid), world.rules);
  detail::Places goals(model.shape());
  for (const Cell goal : query.goals) goals.add(goal);
  detail::Obstacles obstacles(model);
  obstacles.assign(query.blocked);
  detail::space::Course course(model, backward);
  course.assign({.starts = query.starts,
                 .goals = &goals,
                 .max_cost = query.max_cost,
                 .obstacles = obstacles.empty() ? nullptr : &obstacles});
  const auto search = std::make_unique<detail::space::BlockSearch>(course, 0, model.isa());
  auto progress = detail::Progress::running;
  for (detail::Budget slice = 1; progress == detail::Progress::running; slice = 1) {
    progress = search->advance(slice);
  }
  EXPECT_EQ(progress, detail::Progress::ended);
  if (!search->found()) {
    return {.status = query.max_cost < kInfinity ? Status::beyond_max_cost : Status::unreachable};
  }
  detail::Way way;
  search->trace(way);
  return {
      .status = Status::found, .cost = course.cost_of(way), .path = way.path, .links = way.links};
}

TEST(Space, BothSearchesAgreeWithTheReference) {
  for_each_seed(30, [](Random& random) {
    const Voxel size = random.pick<Voxel>(
        {{70, 17, 2}, {3, 18, 33}, {31, 3, 19}, {17, 17, 17}, {16, 46, 1}, {1, 32, 32}});
    const World world = walled_volume(random, size, 0.4);
    Pathfinder finder(world.grid, world.rules);
    const Query query = query_in_volume(random, finder, world.grid);
    const Reference reference = reference_for(world.grid, world.rules, query);
    const Route route = finder.route(query);
    verify_route(reference, query, route);
    for_each_isa([&] {
      const Route by_blocks = route_by_blocks(world, query, random.chance(0.5));
      ASSERT_EQ(by_blocks.status, route.status);
      EXPECT_PRED2(same_cost, by_blocks.cost, route.cost);
      EXPECT_PRED2(same_cost, reference.path_cost(by_blocks), route.cost);
    });
  });
}

// Here many blocks are alike, so their outcomes are looked up. The reference would take too long.
TEST(Space, BlocksAgreeWithVoxelsInOpenSpace) {
  for_each_seed(8, [](Random& random) {
    const Voxel size = random.pick<Voxel>({{100, 90, 80}, {520, 40, 35}});
    World world = walled_volume(random, size, 1e-5);
    world.grid.set_blocked({size.x / 2, random.pick({-3, 3}), 0, 1, size.y, size.z}, true);
    Pathfinder finder(world.grid, world.rules);
    Query query{world.grid.cells({{0, 0, size.z / 3}}),
                world.grid.cells({{size.x - 1, size.y / 2, size.z / 3}})};
    for (const Cell end : {query.starts[0], query.goals[0]}) world.grid.set_blocked(end, false);
    const Route route = finder.route(query);
    const Route by_blocks = route_by_blocks(world, query, random.chance(0.5));
    ASSERT_EQ(by_blocks.status, route.status);
    EXPECT_PRED2(same_cost, by_blocks.cost, route.cost);
    EXPECT_EQ(finder.first_blocked(by_blocks.path), std::nullopt);
  });
}

int bends_in(const Route& route) {
  using detail::operator-;
  int bends = 0;
  for (std::size_t i = 2; i < route.path.size(); ++i) {
    bends += route.path[i] - route.path[i - 1] != route.path[i - 1] - route.path[i - 2] ? 1 : 0;
  }
  return bends;
}

TEST(Space, ARouteAcrossEmptySpaceDivesThroughTheTies) {
  const Grid grid(200, 200, 200);
  for (const int moves : {6, 18, 26}) {
    const Route route = Pathfinder(grid, {.moves = moves}).route({3, 190, 20}, {180, 50, 120});
    EXPECT_LT(route.expanded, 3 * route.path.size());
    EXPECT_LE(bends_in(route), 3);
  }
}

TEST(Space, AFarDoorIsFoundWithoutVisitingEachVoxel) {
  Grid grid(401, 400, 400);
  grid.set_blocked({200, 0, 0, 1, 400, 400}, true);
  grid.set_blocked({200, 390, 300}, false);
  const Route route = Pathfinder(grid, {.moves = 26}).route({0, 10, 200}, {400, 10, 200});
  EXPECT_PRED2(same_cost, route.cost, 2 * (100 * std::sqrt(3) + 99 * std::sqrt(2) + 181 + 1));
  EXPECT_LT(route.expanded, 3'000'000U);
  EXPECT_LE(bends_in(route), 6);
}

TEST(Space, JumpsAreRefusedByName) {
  Pathfinder finder(Grid(3, 3, 3), {.moves = 26});
  const auto reason = finder.refusal({{{}}, {{1, 1}}, Algorithm::jps});
  EXPECT_NE(reason.value_or("").find("fly through a volume"), std::string::npos);
}

TEST(Space, CostsTooGreatToCountAreLeftToTheGeneralSearch) {
  Grid grid(9, 3, 3);
  EXPECT_PRED2(same_cost,
               Pathfinder(grid, {.moves = 6, .climb_cost = 1e9}).route({0, 0, 0}, {1, 0, 2}).cost,
               2e9 + 3);
  grid.set_blocked({4, 0, 0, 1, 3, 3}, true);
  grid.add_link({{3, 0}, {5, 0}, 3e12});
  grid.add_link({{3, 2}, {5, 2}, 2e12});
  EXPECT_EQ(Pathfinder(grid, {.moves = 6}).route({3, 0, 0}, {5, 0, 0}).cost, 2e12 + 4);
}

}  // namespace
}  // namespace wayfield::test
