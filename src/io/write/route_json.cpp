#include <charconv>
#include <functional>
#include <span>

#include "io/answers/drives.hpp"
#include "io/answers/floors.hpp"
#include "io/text/message.hpp"
#include "io/text/number.hpp"
#include "io/write/layer_text.hpp"
#include "io/write/route_json.hpp"
#include "wayfield/many_routes.hpp"
#include "wayfield/measures.hpp"

namespace wayfield {
namespace {

/// `place_of` gives a `Cell` or a `Voxel`.
void append_cells_as(std::string& text, std::span<const Cell> cells, const auto& place_of) {
  constexpr std::size_t kDigits = 7;  // No side is longer than a million cells.
  constexpr std::size_t kLongest = 3 * kDigits + std::string_view("[, , ], ").size();
  text += '[';
  for (const Cell cell : cells) {
    const auto at = place_of(cell);
    char buffer[kLongest];
    char* end = buffer;
    *end++ = '[';
    end = std::to_chars(end, end + kDigits, at.x).ptr;
    *end++ = ',';
    *end++ = ' ';
    end = std::to_chars(end, end + kDigits, at.y).ptr;
    if constexpr (requires { at.z; }) {
      *end++ = ',';
      *end++ = ' ';
      end = std::to_chars(end, end + kDigits, at.z).ptr;
    }
    *end++ = ']';
    *end++ = ',';
    *end++ = ' ';
    text.append(buffer, end - buffer);
  }
  if (!cells.empty()) text.resize(text.size() - 2);
  text += ']';
}

/// It opens a list, which the caller closes.
void append_position(std::string& text, Vertex at, const Grid& grid) {
  io::append_number(text.append(text.back() == '[' ? "[" : ", ["), at.x);
  io::append_number(text.append(", "), at.y);
  if (grid.is_volume()) io::append_number(text.append(", "), at.z);
}

template <class Place, class ToVertex = std::identity>
void append_points(std::string& text, const std::vector<Place>& places, const Grid& grid,
                   ToVertex to_vertex = {}) {
  text += '[';
  for (const Place& place : places) {
    append_position(text, to_vertex(place), grid);
    text += ']';
  }
  text += ']';
}

/// There is at least one.
void append_positions(std::string& text, std::span<const std::size_t> positions) {
  for (const std::size_t& position : positions) {
    io::append_number(text.append(&position == positions.data() ? "[" : ", "),
                      static_cast<double>(position));
  }
  text += ']';
}

void append_links(std::string& text, std::span<const LinkTaken> links) {
  for (const LinkTaken& taken : links) {
    text += &taken == links.data() ? R"([{"step": )" : R"(, {"step": )";
    io::append_number(text, static_cast<double>(taken.step));
    io::append_number(text.append(R"(, "link": )"), static_cast<double>(taken.link));
    text += '}';
  }
  text += ']';
}

void append_poses(std::string& text, const Route& route, MapView map) {
  text += R"(, "poses": [)";
  const std::vector<Vertex> positions = points_on_floors(route, map.grid);
  for (std::size_t i = 0; i < route.poses.size(); ++i) {
    append_position(text, positions[i], map.grid);
    io::append_number(text.append(", "), route.poses[i].heading);
    text += ']';
  }
  text += R"(], "directions": [)";
  for (const CellPose& pose : route.poses) {
    io::append_number(text.append(&pose == route.poses.data() ? "" : ", "),
                      io::direction_of(pose.reverse));
  }
  const Measures measures = measure(route, map);
  io::append_number(text.append(R"(], "length": )"), measures.length);
  io::append_number(text.append(R"(, "reversed": )"), measures.reversed);
}

/// What only a route through a volume has.
void append_floors(std::string& text, const Route& route, MapView map) {
  const std::vector<FloorChange> changes = floor_changes(route, map.grid);
  if (keeps_to_floors(map) || !changes.empty()) {
    text += R"(, "floor_changes": [)";
    for (const FloorChange& change : changes) {
      text += io::concat(&change == changes.data() ? "" : ", ", R"({"step": )", change.step,
                         R"(, "link": )", change.link, R"(, "from": )",
                         io::cell_json(map.grid, route.path[change.step]), R"(, "to": )",
                         io::cell_json(map.grid, route.path[change.step + 1]), "}");
    }
    text += ']';
  }
  if (!route.poses.empty()) return;  // A vehicle's length comes with its poses.
  const Measures measures = measure(route, map);
  io::append_number(text.append(R"(, "length": )"), measures.length);
  io::append_number(text.append(R"(, "ascent": )"), measures.ascent);
  io::append_number(text.append(R"(, "descent": )"), measures.descent);
}

void append_ticks(std::string& text, const Route& route, Tick start_time) {
  io::append(text.append(R"(, "start_time": )"), start_time);
  io::append(text.append(R"(, "arrival": )"), start_time + Tick(route.steps()));
  io::append(text.append(R"(, "waits": )"), ticks_waited(route));
}

}  // namespace

void io::append_cells(std::string& text, std::span<const Cell> cells, const Grid& grid) {
  if (!grid.is_volume()) return append_cells_as(text, cells, std::identity());
  append_cells_as(text, cells, [&](Cell cell) { return grid.voxel(cell); });
}

void io::append_centres(std::string& text, const std::vector<Cell>& cells, const Grid& grid,
                        const Frame& frame) {
  append_points(text, cells, grid, [&, volume = grid.is_volume()](Cell cell) {
    const Voxel at = volume ? grid.voxel(cell) : Voxel(cell.x, cell.y, 0);
    const Point centre = frame.centre({at.x, at.y});
    return Vertex{centre.x, centre.y, 1.0 * at.z};
  });
}

void append_json(std::string& text, const Route& route, MapView map) {
  text.append(R"({"status": ")").append(name(route.status)).append(R"(", "cost": )");
  if (route && route.cost < kInfinity) {
    io::append_number(text, route.cost);
  } else {
    text += "null";
  }
  io::append_number(text.append(R"(, "steps": )"), static_cast<double>(route.steps()));
  if (route && route.start_time) append_ticks(text, route, *route.start_time);
  const Grid& grid = map.grid;
  io::append_cells(text.append(R"(, "path": )"), route.path, grid);
  if (!route.waypoints.empty())
    io::append_cells(text.append(R"(, "waypoints": )"), route.waypoints, grid);
  if (!route.points.empty())
    append_points(text.append(R"(, "waypoints": )"), points_on_floors(route, grid), grid);
  if (!route.poses.empty()) append_poses(text, route, map);
  if (!route.breaks.empty()) append_positions(text.append(R"(, "breaks": )"), route.breaks);
  if (!route.links.empty()) append_links(text.append(R"(, "links": )"), route.links);
  if (route && grid.is_volume()) append_floors(text, route, map);
  if (!route.order.empty()) append_positions(text.append(R"(, "order": )"), route.order);
  if (!route.unreached.empty())
    append_positions(text.append(R"(, "unreached": )"), route.unreached);
  if (route.lower_bound) io::append_number(text.append(R"(, "lower_bound": )"), *route.lower_bound);
  if (map.frame != nullptr) {
    io::append_centres(text.append(R"(, "points": )"), route.path, grid, *map.frame);
    text.append(R"(, "cost_unit": ")").append(cost_unit_of(route, map)).append("\"");
  }
  if (map.cut_edges.any()) {
    text.append(R"(, "cut_short": )").append(route.cut_short ? "true" : "false");
  }
  text.append(R"(, "algorithm": ")").append(name(route.algorithm));
  io::append_number(text.append(R"(", "expanded": )"), static_cast<double>(route.expanded));
  io::append_number(text.append(R"(, "seconds": )"), route.seconds);
  text.append(R"(, "exact": )").append(route.exact ? "true" : "false").append("}\n");
}

void append_json(std::string& text, const NamedRoute& named, MapView map) {
  append_json(text, named.route, map);
  text.resize(text.rfind('}'));
  const auto add_name = [&](std::string_view key, const std::string& name) {
    if (!name.empty()) text.append(key).append(io::json_text(name));
  };
  add_name(R"(, "name": )", named.name);
  add_name(R"(, "from_name": )", named.from_name);
  add_name(R"(, "to_name": )", named.to_name);
  if (named.from_moved || named.to_moved) {
    io::append_number(text.append(R"(, "from_moved": )"), named.from_moved.value_or(0));
    io::append_number(text.append(R"(, "to_moved": )"), named.to_moved.value_or(0));
  }
  if (named.from_feature > 0) text += R"(, "from_feature": )" + std::to_string(*named.from_feature);
  if (named.to_feature > 0) text += R"(, "to_feature": )" + std::to_string(*named.to_feature);
  for (const Place& place : named.visit) {
    text += &place == named.visit.data() ? R"(, "visit": [)" : ", ";
    text += R"({"cell": )" + io::cell_json(map.grid, place.cell);
    add_name(R"(, "name": )", place.name);
    text += &place == &named.visit.back() ? "}]" : "}";
  }
  text += "}\n";
}

}  // namespace wayfield
