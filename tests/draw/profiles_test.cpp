#include <cmath>

#include "cli/shell.hpp"
#include "draw/pixels.hpp"
#include "engine/random_query.hpp"
#include "wayfield/profile.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// The totals are the route's own, and the grades and the heights tell the same story.
void expect_consistent(const std::vector<Station>& profile, const Route& route, MapView map) {
  const Measures measures = measure(route, map);
  ASSERT_FALSE(profile.empty());
  EXPECT_EQ(profile.back().distance, measures.length);
  EXPECT_EQ(profile.back().ascent, measures.ascent);
  EXPECT_EQ(profile.back().descent, measures.descent);
  EXPECT_EQ(profile.back().cost, route.cost);
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const Station& last = profile[i - 1];
    const Station& here = profile[i];
    ASSERT_GE(here.cost, last.cost) << i << " of " << profile.size();
    ASSERT_GE(here.distance, last.distance);
    if (std::isnan(here.grade) || std::isnan(last.height)) continue;
    const double rise = here.height - last.height;
    const double doubt = 1e-4 * (1 + std::abs(rise));
    EXPECT_NEAR(here.grade / 100 * (here.distance - last.distance), rise, doubt);
    EXPECT_NEAR((here.ascent - last.ascent) - (here.descent - last.descent), rise, doubt);
  }
}

TEST(Profiles, AgreeWithTheirRoutesUnderAnyRules) {
  test::for_each_seed(400, [](test::Random& random) {
    const auto [grid, rules] = test::random_world(random, test::kEverything | test::kSmall);
    const test::Reference reference(grid, rules);
    const Query query = test::random_query(random, reference, test::kAnyOptions);
    const Route route = Pathfinder(grid, rules).route(query);
    const auto profile = profile_of(route, {grid, rules}, query);
    if (route) return expect_consistent(profile, route, {grid, rules});
    EXPECT_TRUE(profile.empty());
  });
}

TEST(Profiles, HaveTheCostOfAFieldAtEachCell) {
  test::for_each_seed(200, [](test::Random& random) {
    const auto [grid, rules] =
        test::random_world(random, (test::kEverything & ~test::kTurns) | test::kSmall);
    Pathfinder finder(grid, rules);
    const Cell start = random.cell(grid);
    const Route route = finder.route(start, random.cell(grid));
    if (!route) return;
    const Field field = finder.field_from(start);
    const auto profile = profile_of(route, {grid, rules});
    auto station = profile.begin();
    for (const Cell cell : route.path) {
      station = std::find_if(station, profile.end(), [&](const Station& one) {
        return Point{one.x, one.y} == centre_of(grid.hex(), cell) &&
               std::abs(one.cost - field.cost(cell)) <= 1e-6 * route.cost;
      });
      ASSERT_NE(station, profile.end()) << cell.x << "," << cell.y;
    }
  });
}

TEST(Profiles, AgreeWithTheirRoutesAtAnyAngle) {
  int found = 0;
  test::for_each_seed(300, [&](test::Random& random) {
    constexpr unsigned kFeatures = test::kCosts | test::kHeights | test::kTerrain | test::kBodies |
                                   test::kWrapping | test::kFences | test::kLinks |
                                   test::kOrNoShape | test::kSmall;
    auto [grid, rules] = test::random_world(random, kFeatures);
    rules = {.moves = kAnyAngle,
             .walk = rules.walk,
             .max_uphill = rules.max_uphill,
             .z_scale = rules.z_scale,
             .radius = rules.radius,
             .keep_away = rules.keep_away};
    if (Pathfinder::refusal(grid, rules)) return;
    const Route route = Pathfinder(grid, rules).route(random.cell(grid), random.cell(grid));
    if (!route) return;
    ++found;
    expect_consistent(profile_of(route, {grid, rules}), route, {grid, rules});
  });
  EXPECT_GT(found, 0);
}

TEST(Profiles, DoNotGuessCostsAfterAnEdit) {
  Grid grid(3, 1);
  const Rules rules;
  const Route route = Pathfinder(grid).route({0, 0}, {2, 0});
  grid.set_cost(Cell{1, 0}, 5);
  EXPECT_THAT(encode_profile(profile_of(route, {grid, rules}), FileFormat::csv),
              ::testing::EndsWith("\n0,,,0,0,0,0,0\n1,,,0,0,,1,0\n2,,,0,0,2,2,0\n"));
  EXPECT_THROW((void)profile_of(route, {Grid(2, 1), rules}), Error);
}

using ProfileFiles = Shell;

TEST_F(ProfileFiles, ShowALinkAsAJumpWithNoLengthAndNoClimb) {
  write("hill.csv", "10,12,nan,50,49\n");
  write("lift.csv", "from_x,from_y,to_x,to_y,cost\n1,0,3,0,7\n");
  const std::string route =
      "route hill.csv --as heights --walk distance --links lift.csv --cell-size 4 --from 0,0 --to "
      "4,0";
  for (const std::string moves : {"8", "16 --smooth"}) {
    output(route + " --profile a.csv --moves " + moves);
    EXPECT_EQ(read("a.csv"),
              "distance,height,grade,ascent,descent,cost,x,y\n0,10,,0,0,0,0,0\n4,12,50,2,0,4,1,0\n"
              "4,50,,2,0,11,3,0\n8,49,-25,2,1,15,4,0\n");
  }
  output(route + " --profile a.json");
  EXPECT_THAT(read("a.json"), StartsWith(R"([{"distance": 0, "height": 10, "grade": null, )"));
  output(route + " --max-uphill 60 --profile a.png");
  const Pixels chart("a.png", {1, 1});
  EXPECT_GT(chart.count(draw::height_ramp().at(0), chart.whole()), 1000);
  EXPECT_GT(chart.count(draw::field_ramp().at(0.8), chart.whole()), 1000);
}

TEST_F(ProfileFiles, AreNotWrittenWithoutARouteOrAFormat) {
  write("maze", "S#E\n");
  EXPECT_THAT(run("wayfield route maze --profile a.png").err, HasSubstr("a.png was not written"));
  EXPECT_THAT(refusal("route maze --profile a.npy"), HasSubstr(".csv, .json or .png"));
  EXPECT_THAT(files(), ElementsAre("maze"));
  output("route maze --to S --profile a.png");
  EXPECT_THAT(files(), ElementsAre("a.png", "maze"));
}

}  // namespace
}  // namespace wayfield::testing
