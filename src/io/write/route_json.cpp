#include <charconv>
#include <functional>
#include <span>

#include "io/answers/drives.hpp"
#include "io/text/message.hpp"
#include "io/text/number.hpp"
#include "io/write/layer_text.hpp"
#include "wayfield/many_routes.hpp"
#include "wayfield/measures.hpp"

namespace wayfield {
namespace {

void append_cells(std::string& text, std::span<const Cell> cells) {
  constexpr std::size_t kDigits = 7;  // No side is longer than a million cells.
  constexpr std::size_t kLongest = 2 * kDigits + std::string_view("[, ], ").size();
  text += '[';
  for (const Cell cell : cells) {
    char buffer[kLongest];
    char* end = buffer;
    *end++ = '[';
    end = std::to_chars(end, end + kDigits, cell.x).ptr;
    *end++ = ',';
    *end++ = ' ';
    end = std::to_chars(end, end + kDigits, cell.y).ptr;
    *end++ = ']';
    *end++ = ',';
    *end++ = ' ';
    text.append(buffer, end - buffer);
  }
  if (!cells.empty()) text.resize(text.size() - 2);
  text += ']';
}

template <class Place, class ToPoint = std::identity>
void append_points(std::string& text, const std::vector<Place>& places, ToPoint to_point = {}) {
  text += '[';
  for (const Place& place : places) {
    const Point point = to_point(place);
    text += &place == places.data() ? "[" : ", [";
    io::append_number(text, point.x);
    text += ", ";
    io::append_number(text, point.y);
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
  for (const CellPose& pose : route.poses) {
    io::append_number(text.append(&pose == route.poses.data() ? "[" : ", ["), pose.x);
    io::append_number(text.append(", "), pose.y);
    io::append_number(text.append(", "), pose.heading);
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

}  // namespace

void append_json(std::string& text, const Route& route, MapView map) {
  text.append(R"({"status": ")").append(name(route.status)).append(R"(", "cost": )");
  if (route && route.cost < kInfinity) {
    io::append_number(text, route.cost);
  } else {
    text += "null";
  }
  io::append_number(text.append(R"(, "steps": )"), static_cast<double>(route.steps()));
  append_cells(text.append(R"(, "path": )"), route.path);
  if (!route.waypoints.empty()) append_cells(text.append(R"(, "waypoints": )"), route.waypoints);
  if (!route.points.empty()) append_points(text.append(R"(, "waypoints": )"), route.points);
  if (!route.poses.empty()) append_poses(text, route, map);
  if (!route.breaks.empty()) append_positions(text.append(R"(, "breaks": )"), route.breaks);
  if (!route.links.empty()) append_links(text.append(R"(, "links": )"), route.links);
  if (!route.order.empty()) append_positions(text.append(R"(, "order": )"), route.order);
  if (!route.unreached.empty())
    append_positions(text.append(R"(, "unreached": )"), route.unreached);
  if (route.lower_bound) io::append_number(text.append(R"(, "lower_bound": )"), *route.lower_bound);
  if (map.frame != nullptr) {
    append_points(text.append(R"(, "points": )"), route.path,
                  [&](Cell cell) { return map.frame->centre(cell); });
    text.append(R"(, "cost_unit": ")").append(cost_unit(map)).append("\"");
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
    text += io::concat(R"({"cell": [)", place.cell.x, ", ", place.cell.y, "]");
    add_name(R"(, "name": )", place.name);
    text += &place == &named.visit.back() ? "}]" : "}";
  }
  text += "}\n";
}

}  // namespace wayfield
