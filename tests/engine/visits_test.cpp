// Places to visit, against every order of them.

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/every_order.hpp"
#include "engine/random_query.hpp"
#include "finder/tours/tour.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void verify_visits(const Reference& reference, const Query& query, const Route& route) {
  ASSERT_LT(route.status, Status::out_of_bounds);
  ASSERT_PRED2(same_cost, route.cost, cost_of_best_order(reference, query));
  EXPECT_TRUE(route.exact);
  if (!route) return;
  EXPECT_EQ(route.lower_bound, route.cost);
  EXPECT_TRUE(route.unreached.empty());
  ASSERT_TRUE(std::ranges::is_permutation(route.order, every_position(query)));
  Query ordered = in_this_order(query, route.order, route.path.front());
  ordered.smooth = false;
  verify_route(reference, ordered, route);
}

TEST(Visits, TakeTheBestOfEveryOrder) {
  for_each_seed(1000, [](Random& random) {
    const unsigned features =
        random.chance(0.3) ? kTurns | kCosts : walls_or_anything(random) | kOrVolume;
    const World world = random_world(random, features | kSmall);
    const Reference open(world.grid, world.rules);
    Query query = random_query(random, open, kAnyOptions & ~(kVia | kClosest | kWithin));
    query.visit = random.some(random.chance(0.9) ? open.standing_cells() : open.cells(), 4);
    if (random.chance(0.6)) {
      query.goals.clear();
      query.round_trip = query.snap == 0 && random.chance(0.5);
    }
    Pathfinder finder(world.grid, world.rules);
    if (finder.refusal(query)) query.algorithm = Algorithm::automatic;
    if (finder.refusal(query)) query.smooth = false;
    const Route route = finder.route(query);
    verify_visits(reference_for(world.grid, world.rules, query), query, route);
  });
}

TEST(Visits, MayLoopAtTheLastPlaceToMeetTheGoalHeading) {
  Pathfinder finder(grid_of({"....", "###."}), {.moves = 4});
  // The cheapest order by the legs alone ends at 0,0, which no step northward enters.
  EXPECT_EQ(finder.route({.starts = {{2, 0}}, .goal_heading = 90, .visit = {{0, 0}, {3, 0}}}).cost,
            7);
}

TEST(Visits, NameWhatCannotBeReached) {
  Grid grid = grid_of({".....#.", "#.#.###", "#.#.###"});
  Pathfinder finder(grid, {.moves = 4});
  const auto unreached = [&](const Query& query) {
    const Route route = finder.route(query);
    EXPECT_FALSE(route);
    EXPECT_TRUE(route.exact);
    return route.unreached;
  };
  EXPECT_THAT(unreached({.starts = {{0, 0}}, .visit = {{6, 0}, {1, 0}, {5, 0}, {6, 0}}}),
              ElementsAre(0, 2, 3));
  EXPECT_THAT(unreached({.starts = {{0, 0}}, .max_cost = 3, .visit = {{1, 2}, {4, 0}}}),
              ElementsAre(1));
  EXPECT_THAT(unreached({.starts = {{0, 0}}, .goals = {{6, 0}}, .visit = {{1, 2}}}), ElementsAre());

  // Two pits: a route can end in either, but leaves neither.
  grid.set_one_way({1, 1, 1, 1}, OneWay::south);
  grid.set_one_way({3, 1, 1, 1}, OneWay::south);
  EXPECT_THAT(finder.route({.starts = {{0, 0}}, .visit = {{1, 2}, {4, 0}}}).order,
              ElementsAre(1, 0));
  EXPECT_THAT(unreached({.starts = {{0, 0}}, .visit = {{1, 2}, {4, 0}}, .round_trip = true}),
              ElementsAre(0));
  EXPECT_THAT(unreached({.starts = {{0, 0}}, .visit = {{3, 1}, {1, 2}, {3, 2}}}), ElementsAre(1));
}

/// On a map so large that most legs are never measured.
TEST(Visits, ManyComeCloseToAnHonestBoundOnAnyThreads) {
  for_each_seed(3, [](Random& random) {
    Grid grid(240, 240);
    for (int i = 0; i < 100; ++i) {
      const Cell at = random.cell(grid);
      grid.set_cost({at.x, at.y, 20, 12}, random.between(2, 9));
    }
    // It can be crossed only eastward.
    if (random.chance(0.3)) grid.set_one_way({120, 0, 1, 240}, OneWay::east);
    Pathfinder finder(grid, {.moves = random.pick({4, 8}),
                             .charge = random.pick({Charge::mean, Charge::entered})});
    Query query{.starts = {{0, 0}}, .goals = {{239, 0}}, .visit = std::vector<Cell>(50)};
    for (Cell& place : query.visit) place = random.cell(grid);
    const Route route = finder.route(query);
    ASSERT_TRUE(std::ranges::is_permutation(route.order, every_position(query)));
    EXPECT_EQ(finder.route(query, {.threads = 3}).path, route.path);

    MatrixQuery all{query.visit, query.visit};
    all.starts.insert(all.starts.begin(), query.starts[0]);
    all.goals.insert(all.goals.begin(), query.goals[0]);
    const Matrix matrix = finder.matrix(all);
    detail::TourCosts costs(51, 0);
    std::ranges::copy(matrix.costs, &costs(0, 0));
    detail::Tour tour{0};
    for (const std::size_t position : route.order) tour.push_back(detail::Stop(position + 1));
    tour.push_back(0);
    EXPECT_PRED2(same_cost, costs.of(tour), route.cost);
    ASSERT_TRUE(detail::improve_tour(costs, tour, 1000, {}));
    EXPECT_LE(route.cost, costs.of(tour) * 1.02);
    EXPECT_LE(route.lower_bound.value_or(kInfinity), costs.of(tour) * (1 + 1e-9));
    EXPECT_GE(route.lower_bound.value_or(0), route.cost * 0.95);
  });
}

TEST(Visits, ReportProgressAndCanBeCancelled) {
  const Grid grid(12, 12);
  for (const int count : {8, 30}) {
    Pathfinder finder(grid, {.turn_cost = 2});
    Query query{.starts = {{0, 0}}};
    for (int i = 0; i < count; ++i) query.visit.push_back({i * 7 % 12, i * 5 % 11});
    std::vector<double> shares;
    const auto note = [&](double share) {
      shares.push_back(share);
      return true;
    };
    ASSERT_TRUE(finder.route(query, {.progress = note}));
    EXPECT_TRUE(std::ranges::is_sorted(shares, [](double a, double b) { return a < b - 1e-9; }));
    for (const std::size_t last : {std::size_t{1}, shares.size() / 2, shares.size()}) {
      std::size_t calls = 0;
      const Route route = finder.route(query, {.progress = [&](double) { return ++calls < last; }});
      EXPECT_EQ(route.status, Status::cancelled);
    }
  }
}

TEST(Visits, GoByStraightLegsAndClaimNoMoreThanIsProven) {
  Grid grid(9, 9);
  const Query query{.starts = {{0, 0}}, .visit = {{6, 8}, {3, 4}}, .round_trip = true};
  const Route taut = Pathfinder(grid, {.moves = kAnyAngle}).route(query);
  EXPECT_PRED2(same_cost, taut.cost, 20);
  EXPECT_TRUE(taut.exact);
  grid.set_cost({2, 2, 3, 3}, 4);
  const Route marched = Pathfinder(grid, {.moves = kAnyAngle}).route(query);
  EXPECT_EQ(marched.order.size(), 2U);
  EXPECT_FALSE(marched.exact);
  EXPECT_EQ(marched.lower_bound, 0);
}

TEST(Visits, ManyUnderTurnRulesHaveAValidRouteOrNameTheDeadEnd) {
  Grid grid(14, 14);
  const Rules rules{.moves = 4, .turn_cost = 1, .max_turn = 90};
  Query query{.starts = {{2, 2}}, .start_heading = 0, .round_trip = true};
  for (int i = 0; i < 25; ++i) query.visit.push_back({2 + i * 7 % 12, 2 + i * 5 % 11});
  const Route route = Pathfinder(grid, rules).route(query);
  ASSERT_TRUE(route);
  EXPECT_PRED2(same_cost, Reference(grid, rules).path_cost(route), route.cost);
  EXPECT_LT(route.lower_bound, route.cost);
  EXPECT_FALSE(route.exact);

  grid.set_blocked({0, 1}, true);
  query.visit.push_back({0, 0});
  EXPECT_THAT(Pathfinder(grid, rules).route(query).unreached, ElementsAre(25));
  // A route may end in a dead end, but in only one.
  query.round_trip = false;
  const Route open = Pathfinder(grid, rules).route(query);
  ASSERT_TRUE(open);
  EXPECT_EQ(open.order.back(), 25U);
  EXPECT_PRED2(same_cost, reference_for(grid, rules, query).path_cost(open), open.cost);
  grid.set_blocked({12, 13}, true);
  query.visit.push_back({13, 13});
  const Route none = Pathfinder(grid, rules).route(query);
  EXPECT_EQ(none.status, Status::unreachable);
  EXPECT_TRUE(none.exact);
  EXPECT_THAT(none.unreached, ElementsAre(testing::AnyOf(25, 26)));
}

/// Every route passes the cells of a corridor from the start, so as places they change no answer.
TEST(Visits, ManyAmongDeadEndsAreProvenOutOfReachOnlyIfTheyAre) {
  int answered = 0;
  int asked = 0;
  for_each_seed(60, [&](Random& random) {
    Grid grid(27, 6);
    grid.set_blocked({0, 1, 21, 5}, true);
    const auto in_yard = [&] { return Cell{random.between(21, 26), random.between(1, 5)}; };
    for (int i = 0; i < 8; ++i) grid.set_blocked(in_yard(), true);
    const Rules rules{.moves = 4, .max_turn = 90, .min_run = random.between(1, 2)};
    Query query{.starts = {{0, 0}}, .visit = {in_yard(), in_yard(), in_yard()}};
    const double least = cost_of_best_order(Reference(grid, rules), query);
    for (int x = 1; x <= 20; ++x) query.visit.push_back({x, 0});
    const Route route = Pathfinder(grid, rules).route(query);
    ++asked;
    if (route.status == Status::unsupported) return;
    ++answered;
    ASSERT_EQ(bool(route), least < kInfinity);
    EXPECT_LE(route.lower_bound.value_or(0), least);
    EXPECT_TRUE(route.exact ? route.cost == least : route.cost >= least);
  });
  EXPECT_GE(answered, asked * 9 / 10);
}

TEST(Visits, AVehicleDrivesThroughEach) {
  Pathfinder finder(Grid(40, 40), {.turn_radius = 3});
  const Route straight = finder.route({.starts = {{5, 20}}, .visit = {{30, 20}, {15, 20}}});
  EXPECT_THAT(straight.order, ElementsAre(1, 0));
  EXPECT_TRUE(straight.exact);
  const Route bent = finder.route({.starts = {{15, 20}}, .visit = {{30, 20}, {10, 20}}});
  EXPECT_THAT(bent.order, ElementsAre(1, 0));
  EXPECT_TRUE(bent.exact);
  EXPECT_GT(bent.cost, 25);
}

TEST(Visits, AVehicleTakesTheBestOfEveryOrder) {
  for_each_seed(12, [](Random& random) {
    World world{Grid(14, 11), {.turn_radius = random.pick({0.0, 1.0, 2.0})}};
    if (random.chance(0.6)) world.rules.reverse_cost = random.pick({1.0, 3.0});
    if (random.chance(0.3)) world.rules.angle_cost = 2;
    if (random.chance(0.3)) world.rules.footprint = {{1, 0.4}, {1, -0.4}, {-0.4, 0}};
    if (random.chance(0.3)) world.grid.set_cost({4, 0, 3, 8}, random.pick({0.0, 2.5}));
    for (int i = 0; i < 4; ++i) world.grid.set_blocked(random.cell(world.grid), true);
    const auto inside = [&] { return Cell{random.between(2, 11), random.between(2, 8)}; };
    Query query{.starts = {inside()}, .visit = {inside(), inside(), inside()}};
    if (random.chance(0.6)) query.start_heading = 45 * random.between(0, 7);
    if (random.chance(0.4)) query.goal_heading = 45 * random.between(0, 7);
    query.round_trip = random.chance(0.4);
    if (!query.round_trip && random.chance(0.4)) query.goals = {inside(), inside()};
    Pathfinder finder(world.grid, world.rules);
    const Route route = finder.route(query);
    const double least = cost_of_best_order(Yard(world), query);
    EXPECT_TRUE(route.exact);
    ASSERT_EQ(bool(route), least < kInfinity);
    if (!route) return;
    EXPECT_NEAR(route.cost, least, 1e-6);
    EXPECT_TRUE(std::ranges::is_sorted(route.order, {}, [&](std::size_t position) {
      return std::ranges::find(route.path, query.visit[position]);
    }));
    query.max_cost = route.cost;
    EXPECT_NEAR(finder.route(query).cost, least, 1e-6);
  });
}

TEST(Visits, AreRefusedByNameWhereTheyCannotGo) {
  const Grid grid(5, 5);
  Pathfinder finder(grid);
  const std::vector<Cell> one{{1, 1}};
  const std::pair<Query, const char*> cases[] = {
      {{.starts = one, .round_trip = true}, "needs places"},
      {{.starts = one, .goals = one, .visit = one, .round_trip = true}, "no goal"},
      {{.starts = one, .via = one, .visit = one}, "`via`"},
      {{.starts = one, .goals = one, .closest = true, .visit = one}, "`closest`"},
      {{.starts = one, .visit = {{5, 0}}}, "5,0 in `visit`"},
      {{.starts = one, .visit = std::vector<Cell>(2001)}, "the most is 2000"},
      {{.starts = std::vector<Cell>(17), .visit = one, .round_trip = true}, "up to 16"}};
  for (const auto& [query, words] : cases) {
    EXPECT_THAT(finder.refusal(query).value_or(""), HasSubstr(words));
    EXPECT_GE(finder.route(query).status, Status::out_of_bounds);
  }
  const Query query{.starts = one, .visit = one};
  EXPECT_THAT(finder.corridor_refusal(query, {}).value_or(""), HasSubstr("`visit`"));
  EXPECT_EQ(Search(finder, query).route().status, Status::unsupported);
}

}  // namespace
}  // namespace wayfield::test
