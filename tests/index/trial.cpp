#include "index/trial.hpp"

#include <gtest/gtest.h>

#include "engine/verify.hpp"
#include "wayfield/io.hpp"

namespace wayfield::test {
namespace {

/// Nearly all are small, since the reference takes a microsecond for each cell.
World draw_world(Random& random) {
  const unsigned features = walls_or_anything(random);
  const int size = random.between(1, 1000);
  if (size <= 2) return random_world(random, kHills);
  if (size <= 8) return random_world(random, kTiled | kCosts | (features & ~kTurns));
  if (size <= 9) return random_world(random, kLarge | (features & ~kTurns));
  if (size <= 14) return random_world(random, features);
  if (size <= ((features & kAnyRules) == 0 ? 200 : 50))
    return random_world(random, features & ~kTurns);
  return random_world(random, features | kSmall);
}

}  // namespace

Trial::Trial(Random& random, Tally& tally)
    : random_(random),
      tally_(tally),
      world_(draw_world(random)),
      finder_(world_.grid, world_.rules) {}

void Trial::run() {
  tally_.note_world(world_);
  for (int rounds = random_.between(1, 4); rounds > 0 && !::testing::Test::HasFailure(); --rounds) {
    if (random_.chance(0.2)) edit();
    if (!reference().turns_matter() && random_.chance(0.15)) use_an_index();
    if (tally_.note("copy of a pathfinder", random_.chance(0.1))) finder_ = Pathfinder(finder_);
    const int kind = random_.between(1, 20);
    if (kind == 1) ask_for_routes();
    if (kind == 2) ask_for_matrix();
    if (kind >= 3 && kind <= 5) ask_for_field();
    if (kind >= 6) ask_for_route();
  }
}

void Trial::edit() {
  const Query query = draw_query();
  Search edited_under(finder_, query);
  const bool under_way = !edited_under.advance(1);
  const std::uint64_t revision = world_.grid.revision();
  const unsigned edited = random_.pick({kWalls, kCosts}) | random_.pick({kWalls, kWalls, kShapes});
  for (int edits = random_.pick({1, 1, 1, 1, 1, 2, 2, 4, 4, 150}); edits > 0; --edits) {
    random_edit(random_, world_.grid, edited);
  }
  plain_.reset();
  const bool changed = tally_.note("edit", world_.grid.revision() != revision);
  if (tally_.note("edit under a search", under_way && changed)) {
    EXPECT_TRUE(edited_under.advance(1'000'000'000));
    if (!finder_.refusal(query)) {
      verify_route(reference(query), query, edited_under.route());
    }
  }
  search_ = std::move(edited_under);
}

void Trial::use_an_index() {
  index_ = Index::build(world_.grid, world_.rules, draw_work());
  finder_ = Pathfinder(*index_);
  if (tally_.note("index saved and loaded", random_.chance(0.05))) {
    save_index(*index_, "trial.index");
    finder_ = Pathfinder(load_index("trial.index", world_.grid, world_.rules).index);
  }
  search_.reset();
}

Query Trial::draw_query() {
  // The fastest kernels serve only plain queries, and large worlds are too rare to waste.
  const bool plain = random_.chance(reference().cells().size() < 4096 ? 0.4 : 0.7);
  Query query = random_query(random_, reference(), plain ? 0 : kAnyOptions);
  if (plain && random_.chance(0.8)) query = {{query.starts[0]}, {query.goals[0]}};
  if (finder_.refusal(query)) query.algorithm = Algorithm::automatic;
  return query;
}

Work Trial::draw_work() {
  Work work;
  if (tally_.note("threads", random_.chance(0.25))) work.threads = random_.pick({2U, 2U, 3U});
  if (random_.chance(0.2)) work.progress = [](double share) { return share >= 0 && share <= 1; };
  return work;
}

const Reference& Trial::reference(const Query& query) {
  if (!query.blocked.empty() || query.step_rule.price || query.start_heading ||
      query.goal_heading) {
    return obstructed_.emplace(reference_for(world_.grid, world_.rules, query));
  }
  return plain_ ? *plain_ : plain_.emplace(world_.grid, world_.rules);
}

Pathfinder Trial::newcomer() const {
  if (index_) return Pathfinder(*index_);
  return Pathfinder(rebuilt(world_.grid), world_.rules);
}

Route Trial::in_slices(const Query& query, bool watched) {
  std::uint64_t told = 0;
  std::optional<Search> own;
  if (watched) {
    own.emplace(finder_, query, [&](const SearchEvent& event) {
      told += event.kind == SearchEvent::Kind::expanded ? 1 : 0;
    });
  } else if (tally_.note("search restarted", search_.has_value())) {
    search_->restart(query);
  } else {
    search_.emplace(finder_, query);
  }
  Search& search = watched ? *own : *search_;
  const auto slice = random_.pick<std::uint64_t>({1, 3, 50, 5000});
  for (std::uint64_t allowed = slice; !search.advance(slice); allowed += slice) {
    EXPECT_EQ(search.route().expanded, allowed);
  }
  EXPECT_EQ(told, watched ? search.route().expanded : 0);
  return search.route();
}

void Trial::check(const Query& query, const Route& route) {
  verify_route(reference(query), query, route);
  tally_.note_route(finder_, query, route);
  tally_.note("index outdated", index_ && index_->outdated());
}

void Trial::ask_for_route() {
  Query query = draw_query();
  const bool sliced = tally_.note("slices", random_.chance(0.4));
  const bool watched = tally_.note("watched", sliced && random_.chance(0.3));
  const Route route = sliced ? in_slices(query, watched) : finder_.route(query, draw_work());
  query.shortcuts = query.shortcuts && !watched;
  check(query, route);

  const Route again = newcomer().route(query);
  EXPECT_EQ(again.path, route.path);
  EXPECT_EQ(again.links, route.links);
  EXPECT_EQ(again.cost, route.cost);
  EXPECT_EQ(again.waypoints, route.waypoints);
  // After an edit, the regions or the index may be the first to tell that a goal is out of reach.
  const bool told_by_regions = world_.grid.revision() != 0 && again.expanded == 0;
  if (route.status == Status::found || !(told_by_regions || (index_ && index_->outdated()))) {
    EXPECT_EQ(again.algorithm, route.algorithm);
  }
  if (tally_.note("max_cost just enough", route.status == Status::found && random_.chance(0.2))) {
    query.max_cost = route.cost;
    const Route limited = finder_.route(query);
    EXPECT_EQ(limited.status, Status::found);
    EXPECT_PRED2(same_cost, limited.cost, route.cost);
  }
}

void Trial::ask_for_routes() {
  tally_.note("batch");
  std::vector<Query> queries(std::size_t(random_.between(2, 4)));
  for (Query& query : queries) query = draw_query();
  const std::vector<Route> routes = finder_.routes(queries, draw_work());
  Pathfinder alone = newcomer();
  for (std::size_t i = queries.size(); i-- > 0;) {
    check(queries[i], routes[i]);
    EXPECT_EQ(alone.route(queries[i]).path, routes[i].path);
  }
}

void Trial::ask_for_field() {
  const Query drawn = draw_query();
  FieldQuery query{drawn.goals, drawn.max_cost, drawn.blocked, true, drawn.step_rule};
  query.start_heading = drawn.start_heading;
  query.goal_heading = drawn.goal_heading;
  const bool backward = random_.chance(0.5);
  const Field field = field_of(finder_, query, backward, draw_work());
  verify_field(reference(drawn), query, backward, field);
  tally_.note_field(finder_, query, field);
  Pathfinder other = newcomer();
  expect_identical(field_of(other, query, backward), field);
}

void Trial::ask_for_matrix() {
  tally_.note("matrix");
  const Query drawn = draw_query();
  MatrixQuery query{drawn.starts, drawn.goals, drawn.max_cost, drawn.blocked, drawn.step_rule};
  query.start_heading = drawn.start_heading;
  query.goal_heading = drawn.goal_heading;
  if (random_.chance(0.2)) query.goals = random_.some(reference().cells(), 200);
  if (random_.chance(0.5)) std::swap(query.starts, query.goals);
  verify_matrix(reference(drawn), query, finder_.matrix(query, draw_work()));
}

}  // namespace wayfield::test
