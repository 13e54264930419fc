// What a program needs to show a route or an agent.

#include <variant>

#include "core/objects.hpp"
#include "files/inputs.hpp"
#include "io/answers/drives.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/answers/stretches.hpp"
#include "io/inspect/agent_headings.hpp"
#include "io/inspect/picture_kind.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/fleet_files.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::c {

struct FactsObject final : Object {
  static constexpr char kNoun[] = "facts";
  using Fact = std::variant<double, std::vector<double>, std::vector<std::string>>;

  FactsObject() : Object(kNoun) {}

  void properties(Properties& each) override {
    for (const auto& fact : facts) {
      std::visit([&](const auto& value) { each.result(fact.first, value); }, fact.second);
    }
  }

  std::vector<std::pair<const char*, Fact>> facts;
};

namespace {

/// Several lines as one array of x, y, z, and the number of rows in each.
struct LineRows {
  void add(const Grid& grid, std::span<const Point> line, int floor = 0) {
    for (const Point point : line) {
      const auto [x, y] = io::in_plan(grid, point, floor);
      rows.insert(rows.end(), {x, y, double(floor)});
    }
    lengths.push_back(double(line.size()));
  }

  std::vector<double> rows;
  std::vector<double> lengths;
};

std::vector<double> leg_rows(const Route& route, MapView map) {
  std::vector<double> rows;
  for (const io::Leg& leg : io::legs_of(route, map)) {
    const Voxel from = map.grid.voxel(leg.from);
    const Voxel to = map.grid.voxel(leg.to);
    const auto row = row_of(from.x, from.y, from.z, to.x, to.y, to.z, leg.beyond.x,
                            leg.beyond.y - from.z * map.grid.height(), leg.kind);
    rows.insert(rows.end(), row.begin(), row.end());
  }
  return rows;
}

void describe_route(const Route& route, MapView map, FactsObject& made) {
  const Measures measures = measure(route, map);
  LineRows stretches;
  for (const io::Stretch& stretch : io::stretches_of(route, map.grid)) {
    stretches.add(map.grid, stretch.points, io::floor_of(stretch.points, map.grid));
  }
  LineRows drives;
  std::vector<double> reverses;
  for (const auto& [poses, reverse] : io::drives_of(route)) {
    drives.add(map.grid, io::curve_of(poses));
    reverses.push_back(reverse ? 1 : 0);
  }
  LineRows footprints;
  for (const auto& outline : footprints_of(map, route)) footprints.add(map.grid, outline);
  made.facts = {{"length", measures.length},
                {"ascent", measures.ascent},
                {"descent", measures.descent},
                {"reversed", measures.reversed},
                {"legs", leg_rows(route, map)},
                {"steps", leg_rows({.path = route.path, .links = route.links}, map)},
                {"stretches", stretches.rows},
                {"stretch_lengths", stretches.lengths},
                {"drives", drives.rows},
                {"drive_lengths", drives.lengths},
                {"drive_reverses", reverses},
                {"footprints", footprints.rows},
                {"footprint_lengths", footprints.lengths}};
}

void describe_agent(MapView map, FactsObject& made) {
  const Route parked{.poses = {CellPose{}}};
  const auto outlines = footprints_of(map, map.rules.turn_radius ? parked : Route{});
  LineRows outline;
  if (!outlines.empty()) outline.add(map.grid, outlines[0]);
  made.facts = {{"headings", io::agent_headings(map)},
                {"outline", outline.rows},
                {"warnings", unit_warnings(map.grid, map.rules)},
                {"fleet_moves", double(fleet_moves(map))},
                {"fleet_warnings", fleet_warnings(map)}};
}

}  // namespace
}  // namespace wayfield::c

WAYFIELD_HANDLE(wayfield_facts, FactsObject);

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_inspect(const void* handle, wayfield_facts** facts) {
  return make(facts, handle)([](const Object& object) {
    auto made = std::make_shared<FactsObject>();
    if (const auto* route = as<RouteObject>(object)) {
      describe_route(route->route, view_of(object), *made);
    } else if (as<PathfinderObject>(object) != nullptr) {
      describe_agent(view_of(object), *made);
    } else {
      wrong_kind(object, "a route or a pathfinder");
    }
    return made;
  });
}

wayfield_code wayfield_inspect_picture(const void* bytes, int32_t count, const char* name,
                                       wayfield_facts** facts) {
  return make(facts)([&] {
    const auto kind = io::picture_kind(bytes_of(bytes, count), name != nullptr ? name : "the file");
    auto made = std::make_shared<FactsObject>();
    made->facts.emplace_back("is_picture", double(kind.has_value()));
    made->facts.emplace_back("deep", double(kind && kind->deep));
    made->facts.emplace_back("coloured", double(kind && kind->coloured));
    return made;
  });
}
