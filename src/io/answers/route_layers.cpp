#include "io/answers/route_layers.hpp"

#include <algorithm>

#include "io/answers/floors.hpp"
#include "io/text/message.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield {
namespace {

/// With no features yet. Its columns are `texts`, and then the measures that this map's routes
/// have.
OutputLayer route_layer(const char* name, std::initializer_list<const char*> texts, MapView map) {
  OutputLayer layer{.name = name};
  for (const char* text : texts) layer.columns.push_back({text, OutputColumn::Type::text});
  layer.columns.insert(layer.columns.end(), {{"cost"}, {"length_m"}});
  if (map.grid.has_heights() || map.grid.is_volume())
    layer.kind = OutputLayer::Kind::lines_with_heights;
  if (io::has_relief(map)) layer.columns.insert(layer.columns.end(), {{"ascent_m"}, {"descent_m"}});
  for (const char* floor : {"from_z", "to_z"}) {
    if (map.grid.is_volume()) layer.columns.push_back({floor, OutputColumn::Type::integer});
  }
  if (cost_unit(map) == "s") layer.columns.push_back({"time_s"});
  if (map.rules.reverse_cost) layer.columns.push_back({"reversed_m"});
  if (map.cut_edges.any()) layer.columns.push_back({"cut_short", OutputColumn::Type::integer});
  return layer;
}

void add_route(OutputLayer& layer, const Route& route, std::vector<Attribute> row, MapView map) {
  if (route) {
    const Measures measures = measure(route, map);
    row.insert(row.end(), {route.cost, measures.length});
    if (io::has_relief(map)) row.insert(row.end(), {measures.ascent, measures.descent});
    if (map.grid.is_volume() && !route.path.empty()) {
      for (const Cell end : {route.path.front(), route.path.back()})
        row.emplace_back(1.0 * map.grid.voxel(end).z);
    }
    if (measures.seconds) row.emplace_back(*measures.seconds);
    if (map.rules.reverse_cost) row.emplace_back(measures.reversed);
  }
  row.resize(layer.columns.size());
  if (map.cut_edges.any()) row.back() = route.cut_short ? 1.0 : 0.0;
  layer.features.push_back({.lines = tracks_of(route, map), .attributes = std::move(row)});
}

/// A summary speaks of metres, which a map with no frame does not have.
std::string description_of(const Route& route, MapView map) {
  if (!route) return "no route";
  return map.frame != nullptr ? summary_of(route, map) : "";
}

std::string title_of(const NamedRoute& named, std::size_t number) {
  if (!named.name.empty()) return named.name;
  if (named.from_name.empty() && named.to_name.empty()) return io::concat("route ", number);
  if (named.from_name.empty()) return "to " + named.to_name;
  return named.to_name.empty() ? "from " + named.from_name
                               : named.from_name + " to " + named.to_name;
}

/// The layer has a feature for each route.
void add_distances_moved(OutputLayer& layer, std::span<const NamedRoute> routes) {
  const auto snapped = [](const NamedRoute& named) { return named.from_moved || named.to_moved; };
  if (std::ranges::none_of(routes, snapped)) return;
  layer.columns.insert(layer.columns.end(), {{"from_moved"}, {"to_moved"}});
  for (std::size_t i = 0; i < routes.size(); ++i) {
    std::vector<Attribute>& row = layer.features[i].attributes;
    row.insert(row.end(), {routes[i].from_moved.value_or(0), routes[i].to_moved.value_or(0)});
  }
}

/// Likewise.
void add_ticks(OutputLayer& layer, std::span<const NamedRoute> routes) {
  const auto is_timed = [](const NamedRoute& named) {
    return named.route && named.route.start_time;
  };
  if (std::ranges::none_of(routes, is_timed)) return;
  for (const char* heading : {"start_time", "arrival", "waits"})
    layer.columns.push_back({heading, OutputColumn::Type::integer});
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const Route& route = routes[i].route;
    std::vector<Attribute>& row = layer.features[i].attributes;
    if (const auto start = double(route.start_time.value_or(0)); is_timed(routes[i]))
      row.insert(row.end(), {start, start + double(route.steps()), double(ticks_waited(route))});
    row.resize(layer.columns.size());
  }
}

void add_keys(OutputLayer& layer, std::span<const NamedRoute> routes) {
  io::add_key_column(layer, "from_feature", [&](std::size_t i) { return routes[i].from_feature; });
  io::add_key_column(layer, "to_feature", [&](std::size_t i) { return routes[i].to_feature; });
}

/// To the layer of one route. A place with no name is given by its position.
void add_order(OutputLayer& layer, const NamedRoute& named) {
  if (named.route.order.empty()) return;
  std::string order;
  for (const std::size_t position : named.route.order) {
    const bool has_name = position < named.visit.size() && !named.visit[position].name.empty();
    order += order.empty() ? "" : "; ";
    order += has_name ? named.visit[position].name : std::to_string(position);
  }
  layer.columns.insert(layer.columns.end(), {{"order", OutputColumn::Type::text}, {"lower_bound"}});
  std::vector<Attribute>& row = layer.features[0].attributes;
  row.insert(row.end(), {order, named.route.lower_bound.value_or(0)});
}

}  // namespace

void io::add_key_column(OutputLayer& layer, const char* heading,
                        const std::function<PlaceKey(std::size_t row)>& key_in) {
  bool any = false;
  for (std::size_t row = 0; row < layer.features.size(); ++row) any |= key_in(row).has_value();
  if (!any) return;
  layer.columns.push_back({heading, OutputColumn::Type::integer});
  for (std::size_t row = 0; row < layer.features.size(); ++row) {
    const auto feature = static_cast<double>(key_in(row).value_or(0));
    Attribute& key = layer.features[row].attributes.emplace_back();
    if (feature != 0) key = feature;
  }
}

OutputLayer layer_of(const Route& route, MapView map) { return layer_of(NamedRoute{route}, map); }

OutputLayer layer_of(const NamedRoute& named, MapView map) {
  const bool has_names = !named.from_name.empty() || !named.to_name.empty();
  OutputLayer layer = route_layer(io::kRouteLayer, {"name", "desc"}, map);
  add_route(layer, named.route,
            {has_names || !named.name.empty() ? title_of(named, 1) : "route",
             description_of(named.route, map)},
            map);
  if (has_names) {
    layer.columns.push_back({"from_name", OutputColumn::Type::text});
    layer.columns.push_back({"to_name", OutputColumn::Type::text});
    std::vector<Attribute>& row = layer.features[0].attributes;
    row.insert(row.end(), {named.from_name, named.to_name});
  }
  add_distances_moved(layer, {&named, 1});
  add_ticks(layer, {&named, 1});
  add_keys(layer, {&named, 1});
  add_order(layer, named);
  return layer;
}

OutputLayer layer_of(std::span<const NamedRoute> routes, MapView map) {
  OutputLayer layer =
      route_layer(io::kRoutesLayer, {"name", "desc", "from_name", "to_name", "status"}, map);
  for (const NamedRoute& named : routes) {
    const Route& route = named.route;
    add_route(layer, route,
              {title_of(named, layer.features.size() + 1), description_of(route, map),
               named.from_name, named.to_name, std::string(name(route.status))},
              map);
  }
  add_distances_moved(layer, routes);
  add_ticks(layer, routes);
  add_keys(layer, routes);
  return layer;
}

}  // namespace wayfield
