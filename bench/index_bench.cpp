// Routes with an index, and how building one grows with the map.

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

void race(const std::string& work, const Course& course, const Rules& rules, int count = 30) {
  const auto rivals = [=](bool textbook) {
    const Grid grid = course.grid();
    const auto queries = course.queries(grid, rules, textbook ? 30 : count);
    const Pathfinder finder(Index::build(grid, rules, {.threads = 0}).value());
    if (textbook) return against_textbook(grid, finder, queries);
    return Rivals{answering(Pathfinder(grid, rules), queries), answering(finder, queries),
                  queries.size()};
  };
  enter({work + ", with an index", "textbook A*"}, course.name, [=] { return rivals(true); });
  enter({work + ", index or none", "no index"}, course.name, [=] { return rivals(false); });
}

void race_at_any_angle(const Course& course) {
  enter({"walls, any angle, index or none", "no index"}, course.name, [&] {
    const Grid grid = course.grid();
    const Rules rules{.moves = kAnyAngle};
    const auto queries = course.queries(grid, rules, 300);
    const Pathfinder finder(Index::build(grid, rules, {.threads = 0}).value());
    return Rivals{answering(Pathfinder(grid, rules), queries), answering(finder, queries),
                  queries.size()};
  });
}

/// Fifty buildings have gone up, or come down, since the index was built.
void race_after_edits(const std::string& work, const Course& course, bool going_up) {
  const std::string edits = going_up ? "buildings" : "demolitions";
  enter({work + ", an index after 50 " + edits, "no index"}, course.name, [=] {
    Grid grid = course.grid();
    const auto set_buildings = [&](bool up) {
      for (int i = 1; i <= 50; ++i) {
        grid.set_blocked({i * 397 % (grid.width() - 6), i * 211 % (grid.height() - 6), 6, 6}, up);
      }
    };
    if (!going_up) set_buildings(true);
    const Pathfinder finder(Index::build(grid, {}, {.threads = 0}).value());
    set_buildings(going_up);
    const auto queries = course.queries(grid, {}, 30);
    return Rivals{answering(Pathfinder(grid), queries), answering(finder, queries), queries.size()};
  });
}

/// A ratio of 1 is in step with the map. The sizes go to the standard error stream.
void race_growth(const std::string& name, const std::function<Grid(int)>& make) {
  constexpr int kSmall = 512;
  constexpr int kTenTimes = 1619;
  enter({"building an index of ten times the cells", "ten small ones"}, name, [=] {
    const auto building = [&](int side, int times) {
      return [=, grid = std::make_shared<Grid>(make(side)), told = false]() mutable {
        std::size_t bytes = 0;
        for (int i = 0; i < times; ++i) bytes = Index(*grid).bytes();
        if (!std::exchange(told, true)) {
          fmt::print(stderr, "{} of {}²: {:.1f} MB\n", name, side, double(bytes) / 1e6);
        }
        return double(bytes);
      };
    };
    return Rivals{building(kSmall, 10), building(kTenTimes, 1), 1, false};
  });
}

const Programme kIndex([] {
  for (const Course& course : wall_courses()) race("walls, 8 moves", course, {}, 300);
  for (const Course& course : wall_courses()) race_at_any_angle(course);
  race("costs in patches", {"1024", [] { return cost_patches_map(1024); }}, {});
  race("costs as noise", {"1024", [] { return cost_noise_map(1024); }}, {});
  race("heights with a climb limit", {"1024", [] { return hills_map(1024); }},
       {.moves = 4, .max_climb = 1});
  race("walls as noise", {"1620", [] { return noise_map(1620, 0.1); }}, {});
  for (const bool going_up : {true, false}) {
    race_after_edits("walls", {"rooms", [] { return rooms_map(1024, 16); }}, going_up);
    race_after_edits("costs in patches", {"1024", [] { return cost_patches_map(1024); }}, going_up);
  }
  race_growth("noise", [](int side) { return noise_map(side, 0.1); });
  race_growth("city", city_map);
  race_growth("rooms", [](int side) { return rooms_map(side, 16); });
});

}  // namespace
}  // namespace wayfield::bench
