// Vehicles in random yards, against a plain Dijkstra over the lattice.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "../../bench/shortest_curves.hpp"
#include "engine/reference_vehicle.hpp"
#include "finder/finder.hpp"
#include "kernels/vehicle/guide.hpp"
#include "kernels/vehicle/pose_flood.hpp"

namespace wayfield::test {
namespace {

/// In cells. It is a box or a star, wound either way, and may lie off the origin.
std::vector<Point> random_footprint(Random& random) {
  std::vector<Point> corners;
  if (random.chance(0.4)) {
    const double ahead = random.between(1, 6) / 2.0;
    const double behind = random.between(0, 3) / 2.0;
    const double side = random.between(1, 3) / 2.0;
    corners = {{ahead, side}, {ahead, -side}, {-behind, -side}, {-behind, side}};
  } else {
    const Point middle = random.chance(0.3) ? Point{1.5, -2 * random.fraction()} : Point{};
    for (int count = random.between(4, 7), i = 0; i < count; ++i) {
      const double angle = (i + 0.8 * random.fraction()) * 2 * std::numbers::pi / count;
      const double reach = 0.2 + 2 * random.fraction();
      corners.push_back({middle.x + reach * std::cos(angle), middle.y + reach * std::sin(angle)});
    }
  }
  if (random.chance(0.5)) std::ranges::reverse(corners);
  return corners;
}

Rules random_vehicle(Random& random, double size) {
  Rules rules{.turn_radius = size * random.pick({0.0, 0.0, 0.5, 1.0, 2.0, 2.7, 4.0, 8.0})};
  if (random.chance(0.6)) rules.footprint = random_footprint(random);
  for (Point& corner : rules.footprint) corner = {corner.x * size, corner.y * size};
  if (random.chance(0.25)) rules.radius = size * random.pick({0.3, 0.5, 1.5});
  if (random.chance(0.5)) rules.reverse_cost = random.pick({1.0, 1.5, 40.0});
  if (random.chance(0.25)) rules.angle_cost = size * random.pick({0.05, 3.0});
  if (rules.turn_radius == 0 && random.chance(0.3)) rules.turn_cost = size * 2;
  return rules;
}

Rect random_patch(Random& random, const Grid& grid, int most) {
  const Cell corner = random.cell(grid);
  return {corner.x, corner.y, random.between(1, most), random.between(1, most)};
}

/// A stretch of fence, or a patch of one-way cells.
void add_random_barrier(Random& random, Grid& grid) {
  if (random.chance(0.3))
    return grid.set_one_way(random_patch(random, grid, 9), OneWay(random.between(1, 4)));
  const Cell way = random.pick({Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}});
  const bool one_way = random.chance(0.4);
  Cell cell = random.cell(grid);
  for (int left = random.between(1, 12); left > 0;
       --left, cell = {cell.x + way.y, cell.y + way.x}) {
    const Fence fence{cell, {cell.x + way.x, cell.y + way.y}, one_way};
    if (!grid.fence_refusal(fence)) grid.add_fence(fence);
  }
}

World random_yard(Random& random) {
  const double size = random.pick({1.0, 0.05, 30.0});
  Layers layers{random.pick({20, 33, 45, 70}), random.pick({14, 24, 36})};
  if (random.chance(0.5)) std::swap(layers.width, layers.height);
  layers.cell_sizes = {{size, size}};
  World world{Grid(std::move(layers)), random_vehicle(random, size)};
  for (int walls = random.between(0, 8); walls > 0; --walls) {
    world.grid.set_blocked(random_patch(random, world.grid, random.pick({1, 3, 8})), true);
  }
  while (random.chance(0.5)) add_random_barrier(random, world.grid);
  if (random.chance(0.6)) return world;
  for (int patches = random.between(0, 5); patches > 0; --patches) {
    const Rect patch = random_patch(random, world.grid, 20);
    world.grid.set_cost(patch, random.pick({0.0, 0.25, 2.0, 7.3, 1e7, kInfinity}));
  }
  if (random.chance(0.3)) world.rules.keep_away = {3 * size, 2};
  if (random.chance(0.2)) world.grid.set_friction(random_patch(random, world.grid, 20), 0.5);
  if (random.chance(0.3)) {
    world.rules.class_costs = {1, random.pick({3.0, kInfinity})};
    world.grid.set_class(random_patch(random, world.grid, 8), 1);
  }
  return world;
}

std::optional<double> random_facing(Random& random) {
  if (random.chance(0.25)) return std::nullopt;
  return random.chance(0.5) ? 45 * random.between(-8, 8) : 360 * random.fraction();
}

/// Mostly where the vehicle has room.
std::vector<Cell> random_bays(Random& random, const World& world, const Pathfinder& finder,
                              int most) {
  std::vector<Cell> cells(std::size_t(random.chance(0.7) ? 1 : random.between(1, most)));
  for (Cell& cell : cells) {
    for (int tries = 0; tries == 0 || (tries < 4 && !finder.can_stand(cell)); ++tries) {
      cell = random.cell(world.grid);
    }
  }
  return cells;
}

Query random_trip(Random& random, const World& world, const Pathfinder& finder) {
  Query query{.starts = random_bays(random, world, finder, 3),
              .goals = random_bays(random, world, finder, 3),
              .start_heading = random_facing(random),
              .goal_heading = random_facing(random)};
  if (random.chance(0.2)) query.via = random_bays(random, world, finder, 2);
  if (random.chance(0.2)) query.blocked = random_bays(random, world, finder, 4);
  if (random.chance(0.1)) query.algorithm = Algorithm::dijkstra;
  return query;
}

void expect_driven_cost(const World& world, double found, double expected) {
  if (expected == kInfinity) {
    EXPECT_EQ(found, kInfinity);
  } else {
    EXPECT_NEAR(found, expected, 1e-8 * expected + 1e-6 * world.grid.cell_size(0).x);
  }
}

TEST(Vehicles, RoutesAreTheCheapestOnTheLatticeAndCanBeDriven) {
  for_each_seed(30, [](Random& random) {
    const World world = random_yard(random);
    Pathfinder finder(world.grid, world.rules);
    Query query = random_trip(random, world, finder);
    const Yard yard(world, query.blocked);
    const Route route = finder.route(query);
    expect_driven_cost(world, route.cost, yard.cost(query));
    if (!route) return;
    yard.verify(route, query);
    EXPECT_TRUE(route.exact);
    EXPECT_EQ(finder.first_blocked(route, query.blocked), std::nullopt);

    Search sliced(finder, query, random.chance(0.5) ? Watcher() : [](const SearchEvent&) {});
    while (!sliced.advance(std::uint64_t(random.between(1, 500)))) continue;
    EXPECT_EQ(sliced.route().poses, route.poses);

    Query plain = query;
    plain.algorithm = Algorithm::dijkstra;
    EXPECT_EQ(finder.route(plain).poses, route.poses);

    query.max_cost = route.cost;
    EXPECT_EQ(finder.route(query).poses, route.poses);
    query.max_cost = route.cost * 0.9999;
    EXPECT_EQ(finder.route(query).status, route.cost > 0 ? Status::beyond_max_cost : Status::found);
  });
}

TEST(Vehicles, PlanningAgainChangesNoAnswer) {
  for_each_seed(16, [](Random& random) {
    World world = random_yard(random);
    Pathfinder finder(world.grid, world.rules);
    Query query = random_trip(random, world, finder);
    query.via.clear();
    for (int round = 0; round < 6; ++round) {
      const Route route = finder.route(query);
      const Route fresh = Pathfinder(finder).route(query);
      ASSERT_EQ(route.status, fresh.status);
      ASSERT_EQ(route.poses, fresh.poses);
      const CellPose pose = route ? random.pick(route.poses) : CellPose{5, 5};
      query.starts = {{std::clamp(int(pose.x) + random.between(-1, 2), 0, world.grid.width() - 1),
                       int(std::lround(pose.y))}};
      if (query.start_heading) query.start_heading = pose.heading;
      if (random.chance(0.15))
        world.grid.set_blocked(random_patch(random, world.grid, 4), random.chance(0.5));
      if (random.chance(0.1)) world.grid.set_cost(random_patch(random, world.grid, 9), 0.5 + round);
      if (random.chance(0.1)) query.blocked = {random.cell(world.grid)};
      if (random.chance(0.1)) add_random_barrier(random, world.grid);
    }
  });
}

TEST(Vehicles, BatchesAndPlannersGiveTheSameRoutes) {
  for_each_seed(4, [](Random& random) {
    World world = random_yard(random);
    Pathfinder finder(world.grid, world.rules);
    Planner planner(finder);
    std::vector<Query> queries(5);
    const Query first = random_trip(random, world, finder);
    for (Query& query : queries) {
      query = random.chance(0.3) ? random_trip(random, world, finder) : first;
      query.starts = random_bays(random, world, finder, 2);
      planner.request(query, random.between(0, 3));
      const Ticket dropped = planner.request(first, random.between(0, 4));
      planner.advance(300);
      planner.cancel(dropped);
    }
    const std::vector<Route> routes = finder.routes(queries, {.threads = 3});
    while (!planner.advance(1000)) continue;
    const std::vector<Plan> plans = planner.collect();
    ASSERT_EQ(plans.size(), queries.size());
    for (const auto& [ticket, route] : plans) {
      const Route fresh = Pathfinder(finder).route(queries[ticket / 2]);
      EXPECT_EQ(route.poses, fresh.poses);
      EXPECT_EQ(routes[ticket / 2].poses, fresh.poses);
    }
  });
}

TEST(Vehicles, FieldsAndMatricesHoldTheCheapestCosts) {
  for_each_seed(12, [](Random& random) {
    const World world = random_yard(random);
    Pathfinder finder(world.grid, world.rules);
    const Query trip = random_trip(random, world, finder);
    const Yard yard(world, trip.blocked);
    const bool backward = random.chance(0.5);
    const FieldQuery query{.places = {trip.starts[0]},
                           .max_cost = random.pick({kInfinity, 17.1 * world.grid.cell_size(0).x}),
                           .blocked = trip.blocked,
                           .start_heading = trip.start_heading,
                           .goal_heading = trip.goal_heading};
    const Yard::Costs costs = yard.spread(
        yard.poses_at(query.places, backward ? trip.goal_heading : trip.start_heading), backward);
    const Field field = backward ? finder.field_to(query) : finder.field_from(query);
    const auto expected = [&](Cell cell) {
      const double cost =
          yard.least_at(costs, cell, backward ? trip.start_heading : trip.goal_heading);
      return cost <= query.max_cost ? cost : kInfinity;
    };
    // Past a hundred places a matrix takes fields, and below that routes.
    std::vector<Cell> others(random.pick({3U, 150U}));
    for (Cell& cell : others) cell = random.cell(world.grid);
    const Matrix matrix = finder.matrix({.starts = backward ? others : query.places,
                                         .goals = backward ? query.places : others,
                                         .max_cost = query.max_cost,
                                         .blocked = trip.blocked,
                                         .start_heading = trip.start_heading,
                                         .goal_heading = trip.goal_heading});
    for (std::size_t i = 0; i < others.size(); ++i) {
      expect_driven_cost(world, field.cost(others[i]), expected(others[i]));
      expect_driven_cost(world, matrix.costs.at(i), expected(others[i]));
    }
  });
}

TEST(Vehicles, MotionsMayBeLongerThanATile) {
  for_each_seed(2, [](Random& random) {
    World world{Grid(170, 150), {.turn_radius = random.pick({35.0, 50.0}), .reverse_cost = 1.5}};
    if (random.chance(0.5)) world.rules.footprint = {{40, 3}, {40, -3}, {-5, 0}};
    for (int patches = 0; patches < 4; ++patches) {
      world.grid.set_cost(random_patch(random, world.grid, 20), random.pick({kInfinity, 2.0}));
    }
    Pathfinder finder(world.grid, world.rules);
    Query query{.starts = {{20, random.between(50, 100)}},
                .goals = {{random.between(50, 120), 75}},
                .start_heading = 0,
                .goal_heading = random_facing(random)};
    const Route route = finder.route(query);
    query.algorithm = Algorithm::dijkstra;
    EXPECT_EQ(route.poses, finder.route(query).poses);
  });
}

// Only a long search comes to a flood or to a guide with headings, so these are tested alone.
TEST(Vehicles, GuidesAreBoundsAndFloodsReachWhatDijkstraDoes) {
  for_each_seed(10, [](Random& random) {
    const World world = random_yard(random);
    Pathfinder finder(world.grid, world.rules);
    const detail::PoseNode start{0, random_bays(random, world, finder, 1)[0], 0};
    if (!finder.can_stand(start.cell, 0)) return;
    const Yard yard(world);
    const Yard::Costs costs = yard.spread(yard.poses_at({start.cell}, 0));

    detail::Roadway roadway(detail::Access::inside(finder)->model());
    std::ignore = roadway.update(nullptr);
    detail::PoseFlood flood(roadway);
    flood.begin({&start, 1}, {0, 0, 1, 1});
    while (flood.spread()) continue;
    detail::PoseLabels seeds(roadway.shape());
    seeds.label(start.cell, 0) = 0;
    detail::Guide rough(roadway, 1);
    detail::Guide fine(roadway, detail::kPoseHeadings);
    for (detail::Guide* guide : {&rough, &fine}) guide->begin(seeds, 0, {0, 0, 1, 1});

    for (int poses = 0; poses < 200; ++poses) {
      const detail::PoseNode pose{0, random.cell(world.grid), unsigned(random.between(0, 15))};
      const double degrees = detail::degrees_of(detail::angle_of_heading(pose.heading));
      const double cost = yard.least_at(costs, pose.cell, degrees) / roadway.unit();
      for (detail::Guide* guide : {&rough, &fine}) {
        while (!guide->is_final(pose)) guide->grow();
        ASSERT_LE(guide->bound(pose), cost + 1e-6);
      }
      ASSERT_GE(fine.bound(pose), std::min(0.999 * cost - 0.05, 100.0));
      ASSERT_EQ(flood.holds(pose), cost < kInfinity);
    }
  });
}

TEST(Vehicles, AMotionSweepsTheCellsThatItsBodyMeetsAndNoOthers) {
  for_each_seed(20, [](Random& random) {
    const Rules rules = random_vehicle(random, 1);
    const detail::Vehicle vehicle(rules, 1);
    const detail::Drive& drive =
        vehicle.drives()[std::size_t(random.between(0, int(vehicle.drives().size()) - 1))];
    std::vector<CellPose> poses;
    for (const detail::PathPiece& piece : drive.pieces) piece.add_poses(poses);
    poses.push_back({double(drive.offset.x), double(drive.offset.y),
                     detail::degrees_of(detail::angle_of_heading(drive.to))});
    const auto meets = [&](Cell cell, double slack, double of_the_point) {
      for (std::size_t i = 0; i < 16 * (poses.size() - 1) + 1; ++i) {
        const CellPose pose =
            pose_between(poses[i / 16], poses[(i + 15) / 16], double(i % 16) / 16);
        if (overlaps(rules, pose, cell, slack) || overlaps({}, pose, cell, of_the_point))
          return true;
      }
      return false;
    };
    for (int cells = 0; cells < 60; ++cells) {
      const CellPose near = random.pick(poses);
      const Cell cell{int(near.x) + random.between(-4, 4), int(near.y) + random.between(-4, 4)};
      const bool swept = std::ranges::any_of(drive.swept, [&](Rect row) {
        return row.contains(detail::operator-(cell, drive.offset));
      });
      EXPECT_EQ(swept, swept ? meets(cell, -0.05, -0.05) : meets(cell, 1e-5, 0));
    }
  });
}

TEST(Vehicles, OnOpenGroundRoutesAreNearlyTheShortestCurves) {
  constexpr double kRadius = 8;
  constexpr Cell kGoal{90, 90};
  for (const bool reverses : {false, true}) {
    Pathfinder finder(
        Grid(180, 180),
        {.turn_radius = kRadius, .reverse_cost = reverses ? std::optional(1.0) : std::nullopt});
    Random random(1);
    std::vector<double> ratios(41);
    for (double& ratio : ratios) {
      const Cell start{kGoal.x + random.between(-50, 50), kGoal.y + random.between(-50, 50)};
      const Route route = finder.route({.starts = {start},
                                        .goals = {kGoal},
                                        .start_heading = 0,
                                        .goal_heading = 360 * random.fraction()});
      ASSERT_TRUE(route);
      const auto shortest = reverses ? bench::reeds_shepp_length : bench::dubins_length;
      ratio = route.cost / kRadius /
              shortest((kGoal.x - start.x) / kRadius, (start.y - kGoal.y) / kRadius,
                       route.poses.back().heading * std::numbers::pi / 180);
    }
    std::ranges::sort(ratios);
    EXPECT_GE(ratios.front(), 1 - 1e-9);
    EXPECT_LE(ratios[ratios.size() / 2], 1.05);
  }
}

}  // namespace
}  // namespace wayfield::test
