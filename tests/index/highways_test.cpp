// Highways are built only on large maps. These tests build them on small ones, and hold their
// routes to the plain Dijkstra.

#include <gtest/gtest.h>

#include <cstring>

#include "base/access.hpp"
#include "engine/verify.hpp"
#include "index/index_data.hpp"
#include "io/checksum.hpp"
#include "wayfield/io.hpp"

namespace wayfield::test {
namespace {

using detail::Access;

/// With junctions at random if `random` is given. It may have no highways after all.
Index with_highways(const Grid& grid, const Rules& rules, Random* random, const Work& work = {}) {
  const auto data = std::make_shared<detail::IndexData>(
      std::make_shared<detail::Model>(Access::inside(grid), rules));
  detail::Model& model = *data->model;
  detail::Effort effort(work);
  const auto scale = detail::StepScale::of(model);
  detail::Table<detail::CellId> junctions;
  if (random == nullptr) {
    effort.begin_stage(0.4);
    junctions = choose_junctions(model, scale, effort);
  } else {
    const double share = random->pick({0.02, 0.05, 0.15});
    for (detail::CellId id = 0; id < model.shape().cells(); ++id) {
      const bool stands = model.footing().test(model.shape().cell(id));
      if (stands && random->chance(share)) junctions.push_back(id);
    }
  }
  data->highways = build_highways(model, std::move(junctions), scale, effort);
  if (!effort.cancelled()) data->landmarks = detail::Landmarks::build(model, effort);
  return Access::wrap<Index>(data);
}

const detail::Highways* highways_of(const Index& index) {
  return Access::inside(index)->highways.get();
}

bool goes_by_highways(const Index& index, Cell start, Cell goal) {
  const auto district = detail::block_of<detail::HighwayPlan::kDistrictSide>(
      Access::inside(index)->model->shape(), start);
  return !highways_of(index)->plan.vicinities[district].contains(goal);
}

/// Patches of costs in the top rows, and walls below them.
Grid patchy_grid(int width, int rows, int height) {
  Random random(3);
  Grid grid(width, height);
  for (int patch = 0; patch < width * rows / 16; ++patch) {
    grid.set_cost({random.between(0, width - 5), random.between(0, rows - 5), 5, 5},
                  random.pick({1, 2, 3, 5, 9}));
  }
  if (rows < height) grid.set_blocked({0, rows, width, height - rows}, true);
  return grid;
}

/// Long and thin, so that most goals lie outside the start's vicinity.
World thin_world(Random& random) {
  Layers layers{random.between(150, 220), random.between(5, 14)};
  if (random.chance(0.5)) std::swap(layers.width, layers.height);
  const auto cells = std::size_t(layers.width) * std::size_t(layers.height);
  if (random.chance(0.2)) layers.hex = random.pick({Hex::odd_r, Hex::even_q});
  if (random.chance(0.3)) layers.costs = std::vector<double>(cells, 1.1);
  Rules rules;
  rules.charge = random.pick({Charge::entered, Charge::mean});
  if (layers.hex == Hex::none) {
    rules.moves = random.pick({4, 8, 8});
    rules.cut_corners = random.pick({CutCorners::never, CutCorners::one, CutCorners::always});
    if (random.chance(0.2)) layers.cell_sizes = {CellSize{1, 1.5}};
  }
  if (random.chance(0.3)) {
    std::vector<float> heights(cells);
    for (float& height : heights) height = random.chance(0.1) ? 2 : 0;
    layers.heights = heights;
    rules.max_climb = 1;
  }
  Grid grid(layers);
  const int side = random.between(1, 5);
  for (int patch = 0; patch < int(cells) / side / side; ++patch) {
    grid.set_cost({random.between(0, grid.width() - side), random.between(0, grid.height() - side),
                   side, side},
                  random.pick({0.25, 1.0, 2.0, 3.0, 9.0, 1000.0}));
  }
  for (int walls = random.pick({0, 50, 300}); walls > 0; --walls) {
    grid.set_blocked(random.cell(grid), true);
  }
  return {std::move(grid), rules};
}

TEST(Highways, AreExactWithAnyJunctions) {
  int by_highways = 0;
  for_each_seed(40, [&](Random& random) {
    const auto [grid, rules] = thin_world(random);
    const Index index = with_highways(grid, rules, &random);
    // Junctions at random may leave the searches too far to go.
    if (highways_of(index) == nullptr) return;
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    Pathfinder finder(index);
    const Cell start = random.pick(standing);
    const auto costs = reference.field({&start, 1});
    for (int round = 0; round < 100; ++round) {
      const Cell goal = random.pick(standing);
      if (!goes_by_highways(index, start, goal)) continue;
      const Route route = finder.route(start, goal);
      ASSERT_PRED2(same_cost, route.cost, costs[reference.index(goal)]) << start << " to " << goal;
      if (!route) continue;
      ++by_highways;
      ASSERT_PRED2(same_cost, reference.path_cost(route), route.cost);
      ASSERT_EQ(route.path.front(), start);
      ASSERT_EQ(route.path.back(), goal);
    }
  });
  EXPECT_GT(by_highways, 500 * std::min(1.0, work_share()));
}

TEST(Highways, ServeAnyQueryWholeOrInSlices) {
  const Grid grid = patchy_grid(400, 12, 12);
  const Reference reference(grid, {});
  Pathfinder finder(with_highways(grid, {}, nullptr));
  for_each_seed(60, [&](Random& random) {
    Query query = random_query(random, reference, kAnyOptions);
    if (random.chance(0.5)) {
      query = {{{3, 3}, {random.between(4, 60), 5}}, {{390, 2}, {random.between(300, 389), 9}}};
      query.starts.resize(std::size_t(random.between(1, 2)));
      query.goals.resize(std::size_t(random.between(1, 2)));
      if (random.chance(0.5)) query.max_cost = random.between(300, 900);
    }
    if (finder.refusal(query)) return;
    const Route route = finder.route(query);
    verify_route(Reference(grid, {}, query.blocked, query.step_rule), query, route);
    Search search(finder, query);
    while (!search.advance(3)) {
    }
    EXPECT_EQ(search.route().path, route.path);
  });
}

TEST(Highways, AreBuiltOnALargeMapAndLeaveEditsToTheLandmarks) {
  Grid grid = patchy_grid(1000, 8, 150);
  const Index built(grid);
  ASSERT_NE(highways_of(built), nullptr);
  Pathfinder finder(parse_index(encode_index(built), grid, {}).index);
  const Query query{{{2, 2}}, {{990, 5}}};
  const Route before = finder.route(query);
  verify_route(Reference(grid, {}), query, before);
  EXPECT_EQ(before.algorithm, Algorithm::index);
  EXPECT_LT(before.expanded, before.path.size());
  EXPECT_EQ(before.path, Pathfinder(built).route(query).path);

  Search under_way(finder, query);
  ASSERT_FALSE(under_way.advance(2));
  grid.set_blocked(before.path[500], true);
  ASSERT_TRUE(under_way.advance(1'000'000));
  for (const Route& after : {under_way.route(), finder.route(query)}) {
    verify_route(Reference(grid, {}), query, after);
    EXPECT_EQ(after.algorithm, Algorithm::index);
  }
}

TEST(Highways, AreNotBuiltWhereAStepCouldBeLostInRounding) {
  Grid grid = patchy_grid(200, 12, 12);
  grid.set_cost({100, 0, 1, 12}, 1e18);
  EXPECT_EQ(highways_of(with_highways(grid, {}, nullptr)), nullptr);
}

TEST(Highways, AreTheSameOnAnyThreadsAndCanBeCancelled) {
  const Grid grid = patchy_grid(200, 12, 12);
  const Index alone = with_highways(grid, {}, nullptr, {.threads = 1});
  ASSERT_NE(highways_of(alone), nullptr);
  EXPECT_EQ(encode_index(with_highways(grid, {}, nullptr, {.threads = 3})), encode_index(alone));
  for (const double limit : {0.1, 0.45, 0.52, 0.7, 0.83}) {
    int refusals = 0;
    const auto until_limit = [&](double share) { return share < limit || ++refusals == 0; };
    EXPECT_EQ(highways_of(with_highways(grid, {}, nullptr, {1, until_limit})), nullptr) << limit;
    EXPECT_EQ(refusals, 1);
  }
}

TEST(Highways, GiveOnlyTruePathsEvenIfTheChecksumMissesTheDamage) {
  const Grid grid = patchy_grid(200, 5, 5);
  const Reference reference(grid, {});
  Random random(1);
  const Index index = with_highways(grid, {}, nullptr);
  const std::string whole = encode_index(index);
  const int end = int(whole.size()) - 8;
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = whole;
    const int at = random.between(end - int(highways_of(index)->plan.bytes()) - 64, end - 1);
    bytes[std::size_t(at)] ^= char(random.between(1, 255));
    io::Checksum checksum;
    checksum.add(std::string_view(bytes).substr(0, std::size_t(end)));
    const std::uint64_t seal = checksum.value();
    std::memcpy(&bytes[std::size_t(end)], &seal, sizeof seal);
    try {
      Pathfinder finder(parse_index(bytes, grid, {}).index);
      for (int tries = 0; tries < 20; ++tries) {
        const Cell goal = random.cell(grid);
        const Route route = finder.route(random.cell(grid), goal);
        if (!route) continue;
        EXPECT_PRED2(same_cost, reference.path_cost(route), route.cost);
        EXPECT_EQ(route.path.back(), goal);
      }
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace wayfield::test
