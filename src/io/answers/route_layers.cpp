#include "io/answers/route_layers.hpp"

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
  if (map.grid.has_heights()) {
    layer.kind = OutputLayer::Kind::lines_with_heights;
    layer.columns.insert(layer.columns.end(), {{"ascent_m"}, {"descent_m"}});
  }
  if (cost_unit(map) == "s") layer.columns.push_back({"time_s"});
  return layer;
}

void add_route(OutputLayer& layer, const Route& route, std::vector<Attribute> row, MapView map) {
  if (route) {
    const Measures measures = measure(route, map);
    row.insert(row.end(), {route.cost, measures.length});
    if (map.grid.has_heights()) row.insert(row.end(), {measures.ascent, measures.descent});
    if (measures.seconds) row.emplace_back(*measures.seconds);
  }
  row.resize(layer.columns.size());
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

}  // namespace

std::string label_of(const Place& place) {
  return place.name.empty() ? io::concat("(", place.written.x, ", ", place.written.y, ")")
                            : place.name;
}

OutputLayer layer_of(const Route& route, MapView map) {
  OutputLayer layer = route_layer(io::kRouteLayer, {"name", "desc"}, map);
  add_route(layer, route, {"route", description_of(route, map)}, map);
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
  return layer;
}

}  // namespace wayfield
