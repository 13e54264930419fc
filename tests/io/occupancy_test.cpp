#include "wayfield/occupancy.hpp"

#include <cstdlib>
#include <numbers>
#include <random>

#include "io/maps.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Percents = std::vector<std::int8_t>;
using CostBytes = std::vector<std::uint8_t>;

template <class Bytes>
Occupancy in_a_row(const Bytes& data) {
  return {data, std::ssize(data), 1, 1};
}

std::string row_outcome(const Percents& data, const OccupancyOptions& options = {}) {
  std::string cells;
  const std::string error =
      error_of([&] { cells = cells_of(from_occupancy(in_a_row(data), options)); });
  return cells.empty() ? error : cells;
}

TEST(OccupancyGrid, HasItsFirstRowAtTheBottom) {
  const Percents data{0, 25, 98, 99, 100, -1};
  const Map map = from_occupancy({data, 3, 2, 0.05F, {10, -4}});
  EXPECT_EQ(cells_of(map), "# # # / 1 2 4.92");
  EXPECT_EQ(map.grid.cell_size(), (CellSize{0.05, 0.05}));
  EXPECT_EQ(map.frame->cell_at({10.01, -3.99}), (Cell{0, 1}));
  EXPECT_EQ(row_outcome(data, {.unknown = UnknownSpace::open}), "1 2 4.92 # # 1");
  EXPECT_EQ(row_outcome(data, {.lethal = 100}), "1 2 4.92 4.96 # #");
  EXPECT_EQ(row_outcome(data, {.lethal = 25}), "1 # # # # #");
}

TEST(OccupancyGrid, WarnsThatItAllowsForTheBodyUnlessLethalIsGiven) {
  const auto warnings = [](const auto& data, std::optional<int> lethal) {
    return from_occupancy(in_a_row(data), {.lethal = lethal}).warnings;
  };
  EXPECT_THAT(warnings(Percents{0, 99}, {}), ElementsAre(HasSubstr("Set `lethal` to 100")));
  EXPECT_THAT(warnings(CostBytes{0, 253}, {}), ElementsAre(HasSubstr("its body twice")));
  EXPECT_THAT(warnings(CostBytes{99, 254}, {}), IsEmpty());
  EXPECT_THAT(warnings(Percents{0, 99}, 99), IsEmpty());
}

TEST(OccupancyGrid, IsTheSameAsItsCostMap) {
  const CostBytes costs{0, 1, 3, 4, 128, 252, 253, 254, 255};
  const Percents published{0, 1, 1, 2, 50, 98, 99, 100, -1};
  for (const OccupancyOptions& options :
       {OccupancyOptions{}, OccupancyOptions{.unknown = UnknownSpace::open, .lethal = 100}}) {
    EXPECT_EQ(cells_of(from_occupancy(in_a_row(costs), options)), row_outcome(published, options));
  }
}

TEST(OccupancyGrid, IsRefusedWithItsFault) {
  const Percents data{0, 0, 0, -2};
  const auto message = [](const Occupancy& whole) {
    return error_of([&] { return from_occupancy(whole); });
  };
  EXPECT_THAT(message({data, 2, 2, 1}), HasSubstr("has -2 in column 1 of row 1"));
  EXPECT_THAT(row_outcome({101}), HasSubstr("has 101 in column 0"));
  EXPECT_THAT(message({data, 3, 2, 1}), HasSubstr("has 4 values, but its 3 x 2 cells need 6"));
  EXPECT_THAT(message({data, 0, 0, 1}), HasSubstr("is empty"));
  EXPECT_THAT(message({data, 1LL << 40, 1LL << 40, 1}), HasSubstr("the limits are"));
  EXPECT_THAT(message({data, 2, 2}), HasSubstr("resolution must be"));
  EXPECT_THAT(message({data, 2, 2, 1, {kInfinity}}), HasSubstr("origin must be finite"));
  EXPECT_THAT(row_outcome({0}, {.lethal = 254}), HasSubstr("`lethal` is 254"));
}

TEST(OccupancyGrid, TurnsByItsQuaternion) {
  EXPECT_NEAR(yaw_of_quaternion(0, 0, std::sin(1.2), std::cos(1.2)), 2.4, 1e-12);
  EXPECT_NEAR(yaw_of_quaternion(0, 0, -3, -3), std::numbers::pi / 2, 1e-12);
  EXPECT_EQ(yaw_of_quaternion(0, 0, 0, 0), 0);
  EXPECT_THAT(error_of([] { return yaw_of_quaternion(1, 0, 0, 0); }), HasSubstr("tilts the map"));
}

TEST(OccupancyGrid, ComesFromAnyTypeWithAMessagesMembers) {
  struct Numbers {
    double x = 0, y = 0, z = 0, w = 0;
  };
  struct Metadata {
    float resolution = 0.1F;
    std::uint32_t width = 2, height = 1, size_x = 2, size_y = 1;
    struct {
      Numbers position{5, 6}, orientation{0, 0, 1, 0};
    } origin;
  };
  const struct {
    Metadata info;
    Percents data{0, 100};
  } grid{};
  const struct {
    Metadata metadata;
    CostBytes data{254, 128};
  } costmap{};
  const struct {
    std::int32_t x = 0, y = 0;
    std::uint32_t width = 1, height = 1;
    Percents data{25};
  } grid_update{};
  const struct {
    std::uint32_t x = 1, y = 0, size_x = 1, size_y = 1;
    Percents data{-2};
  } signed_costmap_update{};

  Map map = from_occupancy(occupancy_in(grid));
  EXPECT_EQ(map.frame->cell_at({4.85, 5.95}), (Cell{1, 0}));
  EXPECT_EQ(update_occupancy(map, occupancy_in(costmap)), 2U);
  EXPECT_EQ(cells_of(map), "# 3");
  update_occupancy(map, occupancy_in(grid_update));
  update_occupancy(map, occupancy_in(signed_costmap_update));
  EXPECT_EQ(cells_of(map), "2 #");
}

TEST(OccupancyUpdate, ThatIsRefusedOrChangesNothingIsNoEdit) {
  const Percents data{0, 100, 50, -1};
  const Percents faulty{100, 0, 0, 101};
  Map map = from_occupancy({data, 2, 2, 0.05});
  const auto message = [&](const auto& update) {
    return error_of([&] { return update_occupancy(map, update); });
  };
  EXPECT_EQ(update_occupancy(map, Occupancy{data, 2, 2, 0.05F, {4e-10, 0}}), 0U);
  EXPECT_EQ(update_occupancy(map, OccupancyWindow{.x = 2}), 0U);
  EXPECT_THAT(message(OccupancyWindow{faulty, 2, 2}), HasSubstr("has 101"));
  EXPECT_THAT(message(OccupancyWindow{data, 1, 2}), HasSubstr("has 4 values"));
  EXPECT_THAT(message(OccupancyWindow{data, 2, 2, 0, 1}), HasSubstr("do not lie within"));
  EXPECT_THAT(message(OccupancyWindow{data, 2, 2, -1, 0}), HasSubstr("do not lie within"));
  EXPECT_THAT(message(Occupancy{data, 2, 2, 0.05, {0.05, 0}}),
              AllOf(HasSubstr("2 x 2 cells of 0.05 m at 0.05,0"), HasSubstr("make a new one")));
  EXPECT_THAT(message(Occupancy{data, 2, 2, 0.1}), HasSubstr("cannot move a map"));
  EXPECT_THAT(message(Occupancy{data, 4, 1, 0.05}), HasSubstr("cannot move a map"));
  EXPECT_EQ(map.grid.revision(), 0U);

  map = parse("S.E");
  EXPECT_THAT(message(OccupancyWindow{}), HasSubstr("takes no updates"));
}

TEST(OccupancyUpdate, LeavesALiveFieldAloneBetweenItsChanges) {
  constexpr std::size_t kSide = 100;
  Percents data(kSide * kSide);
  Map map = from_occupancy({data, kSide, kSide, 1});
  LiveField field = LiveField::to(Pathfinder(map), {.places = {{50, 50}}});
  field.finish();
  const std::uint64_t built = field.expanded();
  data.front() = data.back() = 100;
  EXPECT_EQ(update_occupancy(map, Occupancy{data, kSide, kSide, 1}), 2U);
  field.finish();
  EXPECT_EQ(field.cost({0, 99}), kInfinity);
  EXPECT_LT(field.expanded() - built, built / 20);
}

/// Whatever was made before the updates must agree with Dijkstra's search on a new map.
TEST(OccupancyUpdate, GivesWhatANewMapWould) {
  const char* const soak = std::getenv("WAYFIELD_SOAK");
  for (unsigned seed = 0; seed < 24 * (soak != nullptr ? std::strtod(soak, nullptr) : 1); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    const auto scattered = [&](int count, bool with_greys) {
      Percents values(count);
      for (std::int8_t& value : values) {
        if (below(30) == 0) value = static_cast<std::int8_t>(below(2) == 0 ? 100 : -1);
        if (with_greys && below(4) == 0) value = static_cast<std::int8_t>(below(99));
      }
      return values;
    };
    const int width = 20 + below(30);
    const int height = 20 + below(30);
    Percents data = scattered(width * height, false);
    const Percents mask = scattered(12 * 12, true);
    const Occupancy whole{data, width, height, 0.5, {1, 2, 0.3}};
    OccupancyOptions options{.unknown = UnknownSpace(below(2)), .lethal = 100 - 20 * below(2)};
    if (seed % 3 == 1) options.keep_out = {Occupancy{mask, 12, 12, 0.4, {2, 4}}};
    if (seed % 2 == 1) {
      options.top_speed = 2;
      options.speed_mask = Occupancy{mask, 12, 12, 1.3};
      options.speed_filter = {SpeedLimit::absolute, 0.2, 0.03};
    }
    Map map = from_occupancy(whole, options);
    const Rules rules{.radius = 0.3 * below(2), .keep_away = {1.2, 2.0 * below(2)}};
    Pathfinder finder(map.grid, rules);
    const Query query{.starts = {{2, height - 3}}, .goals = {{width - 3, 2}}};
    LiveField field = LiveField::to(finder, {.places = query.goals});
    const Route first = finder.route(query);
    LivePath path(finder, first.path);

    for (int round = 0; round < 4; ++round) {
      field.finish();
      const int x = below(width);
      const int y = below(height);
      const Rect part{x, y, 1 + below(width - x), 1 + below(height - y)};
      const Percents fresh = scattered(part.width * part.height, round > 0);
      for (int i = 0; i < std::ssize(fresh); ++i) {
        data[(y + i / part.width) * width + x + i % part.width] = fresh[i];
      }
      if (below(3) == 0) {
        update_occupancy(map, whole);
      } else {
        update_occupancy(map, OccupancyWindow{fresh, part.width, part.height, x, y});
      }
      const Map anew = from_occupancy(whole, options);
      ASSERT_EQ(cells_of(map), cells_of(anew));
      Pathfinder plain(anew.grid, rules);
      Query by_dijkstra = query;
      by_dijkstra.algorithm = Algorithm::dijkstra;
      const double cost = std::min(plain.route(by_dijkstra).cost, 1e6);
      field.finish();
      EXPECT_NEAR(std::min(finder.route(query).cost, 1e6), cost, 1e-6 * cost);
      EXPECT_NEAR(std::min(field.cost(query.starts[0]), 1e6), cost, 1e-6 * cost);
      EXPECT_EQ(path.first_blocked(), plain.first_blocked(first.path));
    }
  }
}

OccupancyOptions zoned(const Percents& mask, std::string_view filter) {
  return {.top_speed = 2, .speed_mask = in_a_row(mask), .speed_filter = parse_speed_filter(filter)};
}

TEST(SpeedZones, AreTheLimitsOfNav2sFilter) {
  const Percents open(6);
  const Percents mask{0, 25, 50, 75, 100, -1};
  EXPECT_EQ(row_outcome(open, zoned(mask, "percent,125,-1")), "0.5 0.5 0.6666666666666666 1 2 0.5");
  EXPECT_EQ(row_outcome(open, zoned(mask, "1,0,2")), "0.5 1 0.5 0.5 0.5 0.5");
  EXPECT_EQ(row_outcome(open, zoned(mask, "M/S, 0, 0.04")), "0.5 1 0.5 0.5 0.5 0.5");
  EXPECT_EQ(row_outcome(open, zoned(mask, "2,1,-0.02")), "0.5 2 0.5 0.5 0.5 0.5");
  EXPECT_EQ(row_outcome({0, 50, 100}, {.top_speed = 0.25}), "4 12 #");

  // In 32 bits these leave a black zone a tiny speed, and not 0.
  OccupancyOptions narrow = zoned(mask, "m/s,0,0");
  narrow.speed_filter = {SpeedLimit::absolute, 1, -0.01F};
  EXPECT_EQ(from_occupancy(in_a_row(open), narrow).grid.cost_at({4, 0}), 0.5);
}

TEST(SpeedZones, GiveACellTheLowestLimitOverIt) {
  const Percents mask{0, 50, 25, 50, 100, 75};
  OccupancyOptions options = zoned(mask, "percent,0,1");
  options.speed_mask = Occupancy{mask, 6, 1, 0.5};
  EXPECT_EQ(row_outcome({0, 0, 0, 0}, options), "1 2 0.6666666666666666 0.5");
  options.speed_filter = {SpeedLimit::percent, 100, -1};
  EXPECT_EQ(row_outcome({0, 0, 0, 0}, options), "1 1 2 0.5");
}

TEST(SpeedZones, WarnOfOpenCellsThatSeemLimitedAndAreNot) {
  const Percents mask{50, 100, -1};
  const auto warnings = [&](const Percents& data) {
    return from_occupancy(in_a_row(data), zoned(mask, "percent,100,-1")).warnings;
  };
  EXPECT_THAT(warnings({0, 0, 0}), ElementsAre(HasSubstr("on 2 open cells")));
  EXPECT_THAT(warnings({0, 100, -1}), IsEmpty());
}

TEST(SpeedZones, AreRefusedWithoutTheirSettings) {
  const Percents mask{100};
  const Occupancy zones = in_a_row(mask);
  EXPECT_THAT(row_outcome({0}, {.speed_mask = zones}), HasSubstr("`top_speed`, in m/s"));
  EXPECT_THAT(row_outcome({0}, {.top_speed = 1, .speed_mask = zones}),
              HasSubstr("needs `speed_filter`"));
  EXPECT_THAT(row_outcome({0}, {.speed_filter = SpeedFilter{}}), HasSubstr("needs a `speed_mask`"));
  EXPECT_THAT(row_outcome({0}, {.top_speed = 0}), HasSubstr("must be above 0"));
  EXPECT_THAT(row_outcome({0}, zoned(mask, "percent,100,-1")), HasSubstr("sets no limit"));
  for (const char* text : {"", "percent", "100,-1", "0,0,1", "m/s,0,nan", "1,2,3,4"}) {
    EXPECT_THAT(error_of([&] { return parse_speed_filter(text); }), HasSubstr("percent,100,-1"));
  }
  EXPECT_THAT(outcome("S.E", {.top_speed = 1}), HasSubstr("`top_speed` is for a ROS map"));
}

}  // namespace
}  // namespace wayfield::testing
