#include "courses.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>

#include "io/lists.hpp"
#include "maps.hpp"
#include "textbook.hpp"
#include "volumes.hpp"
#include "wayfield/io.hpp"

namespace wayfield::bench {
namespace {

std::vector<Course>& chosen_courses() {
  static std::vector<Course> courses{
      {"city", [] { return city_map(1024); }},
      {"caves", [] { return caves_map(1024); }},
      {"rooms", [] { return rooms_map(512, 16); }},
      {"wide maze", [] { return maze_map(512, 32); }},
      {"narrow maze", [] { return maze_map(512, 1); }},
      {"10% noise", [] { return noise_map(512, 0.1); }},
      {"38% noise", [] { return noise_map(512, 0.38); }},
  };
  return courses;
}

std::vector<Course>& chosen_volumes() {
  static std::vector<Course> courses{{"ship", ship_volume}, {"station", station_volume}};
  return courses;
}

std::vector<Query> random_queries(const Grid& map, const Rules& rules, int count) {
  std::mt19937 random(1);
  const auto cell = [&] {
    if (map.is_volume()) return beside_a_wall(map, random);
    return Cell{int(random() % unsigned(map.width())), int(random() % unsigned(map.height()))};
  };
  Pathfinder finder(map, rules);
  std::vector<Query> queries;
  for (int tries = 0; std::ssize(queries) < count && tries < count * 1000; ++tries) {
    Query query{{cell()}, {cell()}};
    if (finder.route(query)) queries.push_back(std::move(query));
  }
  return queries;
}

}  // namespace

std::vector<Query> Course::queries(const Grid& map, const Rules& rules, int count) const {
  if (scenarios.empty()) return random_queries(map, rules, count);
  io::Source source(scenarios);
  const io::QueryList list = io::read_queries(source, map.is_volume());
  std::vector<std::size_t> listed(list.queries.size());
  std::iota(listed.begin(), listed.end(), 0);
  std::ranges::stable_sort(listed, {}, [&](std::size_t row) { return list.queries[row].length; });
  const auto cell = [&](Point point, std::size_t end) {
    return map.cell({int(point.x), int(point.y), map.is_volume() ? int(list.floors[end]) : 0});
  };
  const std::size_t stride = std::max<std::size_t>(1, listed.size() / std::size_t(count));
  std::vector<Query> queries;
  for (std::size_t i = stride / 2; i < listed.size() && std::ssize(queries) < count; i += stride) {
    const io::ListedQuery& query = list.queries[listed[i]];
    queries.push_back({{cell(query.from, 2 * listed[i])}, {cell(query.to, 2 * listed[i] + 1)}});
  }
  return queries;
}

void use_folder(const std::filesystem::path& folder) {
  const auto take = [&](const char* ending, const char* of_scenarios, std::vector<Course>& chosen) {
    std::vector<Course> courses;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::filesystem::path& file = entry.path();
      if (file.extension() != ending) continue;
      const std::filesystem::path scenarios = file.string() + of_scenarios;
      courses.push_back({file.stem().string(), [file] { return load(file).grid; },
                         exists(scenarios) ? scenarios : ""});
    }
    if (courses.empty()) return false;
    std::ranges::sort(courses, {}, &Course::name);
    chosen = std::move(courses);
    return true;
  };
  const bool flat = take(".map", ".scen", chosen_courses());
  if (!take(".3dmap", ".3dscen", chosen_volumes()) && !flat) {
    throw Error(folder.string() + " has no Moving AI maps (NAME.map or NAME.3dmap)");
  }
}

const std::vector<Course>& wall_courses() { return chosen_courses(); }
const std::vector<Course>& volume_courses() { return chosen_volumes(); }

std::function<double()> answering(Pathfinder finder, std::vector<Query> queries) {
  return [finder = std::move(finder), queries = std::move(queries)]() mutable {
    double total = 0;
    for (const Query& query : queries) total += finder.route(query).cost;
    return total;
  };
}

Rivals against_textbook(const Grid& grid, Pathfinder finder, std::vector<Query> queries) {
  auto baseline = [textbook = Textbook(grid, finder.rules()), queries]() mutable {
    double total = 0;
    for (const Query& query : queries) total += textbook.astar(query.starts[0], query.goals[0]);
    return total;
  };
  const std::size_t count = queries.size();
  return {std::move(baseline), answering(std::move(finder), std::move(queries)), count};
}

}  // namespace wayfield::bench
