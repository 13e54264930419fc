// Searches, fields and paths on a map that keeps changing.

#include <algorithm>
#include <deque>
#include <memory>
#include <random>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

/// Puts up buildings of 6 x 6 at random, and takes each down again when 40 newer ones stand.
struct Builder {
  void build() {
    const auto anywhere = [&] { return int(random() % unsigned(grid.width())); };
    standing.push_back({anywhere(), anywhere(), 6, 6});
    grid.set_blocked(standing.back(), true);
    if (standing.size() <= 40) return;
    grid.set_blocked(standing.front(), false);
    standing.pop_front();
  }

  Grid grid;
  /// With the queries' own seed, each building would fall on one of their ends.
  std::mt19937 random{7};
  std::deque<Rect> standing{};
};

std::shared_ptr<Builder> builder_on(Grid grid) {
  return std::make_shared<Builder>(Builder{std::move(grid)});
}

/// A frame is 50,000 expansions, so that both sides do the same on every machine.
Rivals planning(bool under_edits) {
  const auto town = builder_on(cost_patches_map(1024));
  const std::vector<Query> queries = Course{}.queries(town->grid, {}, 100);
  const auto planner = std::make_shared<Planner>(Pathfinder(town->grid));
  const auto still = Pathfinder(town->grid.clone());
  return {answering(still, queries),
          [=] {
            for (const Query& query : queries) planner->request(query);
            while (!planner->advance(50'000)) {
              if (under_edits) town->build();
            }
            double total = 0;
            for (const Plan& plan : planner->collect()) total += plan.route ? plan.route.cost : 0;
            return total;
          },
          queries.size(), !under_edits};
}

/// Each run is one building and its mend. A contest keeps its best time, so this takes the mean of
/// many, which a few large shadows make greater than the median.
Rivals mending(Grid grid) {
  constexpr std::size_t kBuildings = 50;
  constexpr Cell kPlace{512, 512};
  const auto town = builder_on(std::move(grid));
  Pathfinder still(town->grid.clone());
  const auto field = std::make_shared<LiveField>(LiveField::to(Pathfinder(town->grid), {{kPlace}}));
  field->finish();
  return {[=]() mutable {
            double total = 0;
            for (std::size_t i = 0; i < kBuildings; ++i)
              total += still.field_to(kPlace).cost({0, 0});
            return total;
          },
          [=] {
            for (std::size_t i = 0; i < kBuildings; ++i) {
              const Rect site{int(town->random() % 1018), int(town->random() % 1018), 6, 6};
              town->grid.set_blocked(site, !site.contains(kPlace));
              field->finish();
            }
            return field->cost({0, 0});
          },
          kBuildings, false};
}

/// In each frame a building goes up, and every unit asks whether its path is open.
Rivals path_checks() {
  constexpr std::size_t kFrames = 20;
  const auto town = builder_on(cost_patches_map(1024));
  Pathfinder finder(town->grid);
  const auto paths = std::make_shared<std::vector<LivePath>>();
  for (const Query& query : Course{}.queries(town->grid, {}, 100)) {
    paths->emplace_back(finder, finder.route(query).path);
  }
  const auto frames = [=](auto is_blocked) {
    return [=]() mutable {
      double blocked = 0;
      for (std::size_t frame = 0; frame < kFrames; ++frame) {
        town->build();
        for (LivePath& path : *paths) blocked += is_blocked(path) ? 1 : 0;
      }
      return blocked;
    };
  };
  return {frames([=](LivePath& path) mutable { return finder.first_blocked(path.cells()); }),
          frames([](LivePath& path) { return path.first_blocked(); }), kFrames * paths->size(),
          false};
}

Rivals edits_under_keep_away() {
  const Rules rules{.keep_away = {8, 2}};
  const auto town = builder_on(city_map(1024));
  const Query query{.starts = {{512, 512}}, .goals = {{515, 512}}, .closest = true, .snap = 100};
  return {[=] { return Pathfinder(town->grid, rules).route(query).cost; },
          [=, finder = Pathfinder(town->grid, rules)]() mutable {
            for (int edit = 0; edit < 200; ++edit) {
              const Cell cell{int(town->random() % 1024), int(town->random() % 1024)};
              town->grid.set_blocked(cell, !town->grid.blocked(cell));
            }
            return finder.route(query).cost;
          },
          1, false};
}

const Programme kLive([] {
  enter({"routes through a planner", "the same, one by one"}, "patches",
        [] { return planning(false); });
  enter({"routes through a planner, with an edit in each frame", "one by one, with no edits"},
        "patches", [] { return planning(true); });
  const Event mends{"a live field mended after a building", "a new field"};
  enter(mends, "patches", [] { return mending(cost_patches_map(1024)); });
  enter(mends, "cost noise", [] { return mending(cost_noise_map(1024)); });
  enter({"a live path asked in each frame", "first_blocked"}, "patches", path_checks);
  enter({"200 edits under keep_away, then a route", "a new pathfinder"}, "city",
        edits_under_keep_away);
});

}  // namespace
}  // namespace wayfield::bench
