#include <gmock/gmock.h>

#include <cstring>

#include "engine/verify.hpp"
#include "io/checksum.hpp"
#include "support/scratch.hpp"
#include "wayfield/io.hpp"

namespace wayfield::test {
namespace {

using ::testing::HasSubstr;

class IndexFile : public testing::InScratchFolder {
 protected:
  static constexpr std::size_t kVersionAt = 8;
  static constexpr std::size_t kBodyAt = 32;  // Under the default rules, whose text is empty.

  /// Walls alone give a hierarchy, and costs give landmarks.
  static Grid small_grid(bool costs) {
    return grid_of({costs ? ".3.#.." : "...#..", ".#....", "...#.#", "#....."});
  }

  static std::string bytes_of(const Index& index) {
    save_index(index, "saved.index");
    return read("saved.index");
  }

  /// With the checksum put right.
  static std::string resealed(std::string bytes) {
    io::Checksum checksum;
    checksum.add(std::string_view(bytes).substr(0, bytes.size() - 8));
    const std::uint64_t value = checksum.value();
    std::memcpy(&bytes[bytes.size() - 8], &value, 8);
    return bytes;
  }

  /// Empty if it loads.
  static std::string refusal(const std::string& bytes, const Grid& grid, const Rules& rules = {}) {
    try {
      std::ignore = load_index(write("given.index", bytes), grid, rules);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("given.index"));
      return error.what();
    }
    return {};
  }
};

TEST_F(IndexFile, IsTheSameOnAnyThreadsAndGivesTheSamePaths) {
  for_each_seed(40, [](Random& random) {
    const auto [grid, rules] = random_world(random, random.chance(0.5) ? 0 : kEverything & ~kTurns);
    const Index built(grid, rules);
    const std::string bytes = bytes_of(built);
    EXPECT_EQ(bytes_of(Index::build(grid, rules, {.threads = 3}).value()), bytes);

    const auto [loaded, warnings] = load_index("saved.index", grid.clone(), rules);
    EXPECT_TRUE(warnings.empty());
    EXPECT_EQ(bytes_of(loaded), bytes);
    Pathfinder before(built);
    Pathfinder after(loaded);
    for (int round = 0; round < 10; ++round) {
      const Query query{{random.cell(grid)}, {random.cell(grid)}};
      EXPECT_EQ(after.route(query).path, before.route(query).path);
    }
  });
}

TEST_F(IndexFile, IsRefusedWithAnyByteChangedOrCutOff) {
  const Grid grid = small_grid(false);
  const std::string whole = bytes_of(Index(grid));
  for (std::size_t at = 0; at < whole.size(); at += at < 2 * kBodyAt ? 1 : 7) {
    std::string changed = whole;
    changed[at] ^= 1;
    EXPECT_THAT(refusal(changed, grid), HasSubstr("damaged")) << at;
    EXPECT_THAT(refusal(whole.substr(0, at), grid), HasSubstr("damaged")) << at;
  }
  EXPECT_THAT(refusal(whole + '\0', grid), HasSubstr("damaged"));
  EXPECT_THAT(refusal("S.#.E\n", grid), HasSubstr("not an index"));
}

TEST_F(IndexFile, IsRefusedForAnotherMapOrOtherRules) {
  Grid grid = small_grid(true);
  const std::string bytes = bytes_of(Index(grid));
  for (const Rules& rules : {Rules{.moves = 4}, Rules{.cut_corners = CutCorners::one},
                             Rules{.charge = Charge::mean}, Rules{.radius = 1}}) {
    EXPECT_THAT(refusal(bytes, grid, rules), HasSubstr("other rules"));
  }
  EXPECT_THAT(refusal(bytes, grid, {.max_climb = 0.5}),
              HasSubstr("`max_climb` was 'none', and is now '0.5'"));
  const std::string walking = bytes_of(Index(grid, {.moves = 4, .walk = Walk::tobler}));
  EXPECT_THAT(refusal(walking, grid, {.moves = 4}),
              HasSubstr("`walk` was 'tobler', and is now 'distance'"));
  EXPECT_THAT(refusal(bytes, grid, {.class_costs = {2, 1}}), HasSubstr("`legend`"));
  EXPECT_EQ(refusal(bytes, grid, {.class_costs = {1, 2}}), "") << "no cell is of class 1";
  EXPECT_THAT(refusal(bytes, small_grid(false)), HasSubstr("another map"));
  grid.set_cost(Cell{1, 0}, 4);
  EXPECT_THAT(refusal(bytes, grid), HasSubstr("another map"));
  grid.set_cost(Cell{1, 0}, 3);
  EXPECT_EQ(refusal(bytes, grid), "");
}

TEST_F(IndexFile, IsRefusedForAnotherShape) {
  const Layers plain{4, 4};
  std::vector<Layers> shapes(10, plain);
  shapes[1].hex = Hex::odd_r;
  shapes[2].hex = Hex::even_r;
  shapes[3].wrap = Wrap::x;
  shapes[4].fences = {{{1, 1}, {2, 1}}};
  shapes[5].fences = {{{1, 1}, {2, 1}, true}};
  shapes[6].links = {{{0, 0}, {3, 3}, 1}};
  shapes[7].links = {{{0, 0}, {3, 3}, 2}};
  shapes[8].links = {{{0, 0}, {3, 3}, 2, true}};
  shapes[9].one_way.assign(16, OneWay::east);
  for (std::size_t saved = 0; saved < shapes.size(); ++saved) {
    const std::string bytes = bytes_of(Index(Grid(shapes[saved])));
    for (std::size_t given = 0; given < shapes.size(); ++given) {
      EXPECT_EQ(refusal(bytes, Grid(shapes[given])).empty(), given == saved) << saved << given;
    }
  }
  EXPECT_THAT(refusal(bytes_of(Index(Grid(plain), {.leaps = {{2, 0}}})), Grid(plain),
                      {.leaps = {{2, 0, 1}}}),
              HasSubstr("`leaps`"));
}

TEST_F(IndexFile, GivesOnlyTruePathsEvenIfItsChecksumMissesTheDamage) {
  for (const bool costs : {false, true}) {
    const Grid grid = small_grid(costs);
    const Reference reference(grid, {});
    const auto& standing = reference.standing_cells();
    const std::string whole = bytes_of(Index(grid));
    Random random(1);
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
      std::string changed = whole;
      changed[std::size_t(random.between(kBodyAt, int(whole.size()) - 9))] ^=
          char(1 << random.between(0, 7));
      if (!refusal(resealed(changed), grid).empty()) {
        ++refused;
        continue;
      }
      Pathfinder finder(load_index("given.index", grid).index);
      for (int tries = 0; tries < 20; ++tries) {
        const Query query{{random.pick(standing)}, {random.pick(standing)}};
        const Route route = finder.route(query);
        if (costs) verify_route(reference, query, route);
        if (!route) continue;
        EXPECT_PRED2(same_cost, reference.path_cost(route), route.cost);
        EXPECT_EQ(route.path.back(), query.goals[0]);
      }
    }
    EXPECT_GT(refused, 200);
  }
}

TEST_F(IndexFile, OfVersion1IsRebuiltWhereItsMeaningHasChanged) {
  const Grid grid = small_grid(true);
  const auto check = [&](const Grid& built_for, const Rules& rules, std::size_t warned) {
    std::string old = bytes_of(Index(built_for, rules));
    old[kVersionAt] = 1;
    const auto [index, warnings] = load_index(write("old.index", resealed(old)), grid, rules);
    EXPECT_EQ(warnings.size(), warned);
    EXPECT_THAT(warnings, ::testing::Each(HasSubstr("old.index: is an index from an older")));
    EXPECT_EQ(bytes_of(index), bytes_of(Index(grid, rules)));
  };
  check(grid, {}, 0);
  check(grid, {.radius = 0.6}, 1);
  check(grid, {.agent_size = 2}, 1);
  check(small_grid(false), {}, 1);  // As when a file is now read as other cells.
}

TEST_F(IndexFile, IsRefusedIfNewer) {
  const Grid grid = small_grid(false);
  std::string newer = bytes_of(Index(grid));
  ++newer[kVersionAt];
  EXPECT_THAT(refusal(resealed(newer), grid), HasSubstr("newer version"));
}

TEST_F(IndexFile, IsNotWrittenOnceOutdated) {
  Grid grid = small_grid(false);
  const Index index(grid);
  grid.set_blocked(Cell{0, 0}, true);
  EXPECT_THROW(save_index(index, "late.index"), Error);
  EXPECT_TRUE(files().empty());
}

}  // namespace
}  // namespace wayfield::test
