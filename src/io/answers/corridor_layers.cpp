#include "wayfield/corridor_layers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/answers/route_layers.hpp"
#include "io/text/amounts.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "wayfield/areas.hpp"
#include "wayfield/error.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield {
namespace {

/// A polygon layer with a name and an area, which outlines the cells that have a cost.
OutputLayer outline_layer(const char* name, const Field& costs, MapView map) {
  OutputLayer layer{
      name, OutputLayer::Kind::polygons, {{"name", OutputColumn::Type::text}, {"area_m2"}}};
  if (costs.bounds().empty()) return layer;
  layer.features = contours_of(costs, map, std::array{kInfinity}).features;
  layer.features[0].attributes = {name, area_of(costs, map.grid)};
  return layer;
}

void require_places(const Network& network, std::span<const Place> places) {
  if (places.size() == network.trees.size()) return;
  throw Error(io::concat("the number of `places` is ", places.size(),
                         ", but must be that of the network's, which is ", network.trees.size()));
}

NamedRoute named_pair(const NetworkRoute& pair, std::span<const Place> places) {
  const Place& from = places[pair.from];
  const Place& to = places[pair.to];
  return {.route = pair.route,
          .from_name = label_of(from),
          .to_name = label_of(to),
          .from_feature = io::key_of(from.feature),
          .to_feature = io::key_of(to.feature)};
}

}  // namespace

Slack parse_slack(std::string_view text, MapView map) {
  std::string_view number = io::trim(text);
  const bool relative = number.ends_with('%');
  if (relative) number = io::trim(number.substr(0, number.size() - 1));
  const std::string_view unit = cost_unit(map);
  std::optional<double> amount = io::parse_number(number);
  if (!amount && !relative) amount = io::amount_in(unit, number);
  if (amount >= 0.0) return relative ? Slack{.percent = *amount} : Slack{.cost = *amount};
  throw Error(io::concat("`slack` is ", io::quote(text),
                         ", but must be a percentage such as 5%, or a cost of 0 or more",
                         unit == "s"   ? ", such as 600 or 10min"
                         : unit == "m" ? ", such as 500 or 2km"
                                       : ""));
}

OutputLayer layer_of(const Corridor& corridor, MapView map) {
  OutputLayer layer = outline_layer(io::kCorridorLayer, corridor.covered, map);
  layer.columns.insert(layer.columns.end(), {{"cost"}, {"limit"}});
  for (OutputFeature& feature : layer.features) {
    feature.attributes.emplace_back(corridor.route.cost);
    Attribute& limit = feature.attributes.emplace_back();
    if (std::isfinite(corridor.limit)) limit = corridor.limit;
  }
  return layer;
}

OutputLayer layer_of(const Network& network, std::span<const Place> places, MapView map) {
  require_places(network, places);
  std::vector<NamedRoute> routes;
  routes.reserve(network.routes.size());
  for (const NetworkRoute& pair : network.routes) routes.push_back(named_pair(pair, places));
  OutputLayer layer = layer_of(routes, map);
  layer.columns.insert(layer.columns.end(),
                       {{"back_cost"}, {"mean_cost"}, {"tree", OutputColumn::Type::integer}});
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const NetworkRoute& pair = network.routes[i];
    std::vector<Attribute>& row = layer.features[i].attributes;
    row.insert(row.end(), {pair.back_cost, pair.mean_cost(), double(network.trees[pair.from])});
  }
  return layer;
}

OutputLayer corridors_of(const Network& network, MapView map) {
  return outline_layer(io::kCorridorsLayer, network.covered, map);
}

std::vector<std::string> why_not_joined(const Network& network, const NetworkQuery& query,
                                        std::span<const Place> places) {
  require_places(network, places);
  using Names = std::vector<std::string>;
  Names blocked;
  std::vector<Names> trees;
  for (std::size_t place = 0; place < places.size(); ++place) {
    const std::int32_t tree = network.trees[place];
    if (tree == std::ssize(trees)) trees.emplace_back();
    (tree < 0 ? blocked : trees[tree]).push_back(io::quote(label_of(places[place])));
  }
  if (!trees.empty()) trees.erase(std::ranges::max_element(trees, {}, &Names::size));

  Names reasons;
  const auto add = [&](const Names& some, const std::string& fate) {
    if (!some.empty())
      reasons.push_back(io::list(some) + (some.size() == 1 ? " is " : " are ") + fate);
  };
  const std::string limit = query.max_cost < kInfinity ? " within `max_cost`" : "";
  add(blocked, "blocked, and so left out; `snap` moves a place to open ground");
  Names alone;
  for (const Names& tree : trees) {
    if (tree.size() == 1) {
      alone.push_back(tree[0]);
    } else {
      add(tree, "joined, but cut off: no routes lead to the other places and back" + limit);
    }
  }
  add(alone, "cut off: no routes lead to another place and back" + limit);
  return reasons;
}

void append_json(std::string& text, const Network& network, std::span<const Place> places,
                 MapView map) {
  require_places(network, places);
  for (const NetworkRoute& pair : network.routes) {
    append_json(text, named_pair(pair, places), map);
    text.resize(text.rfind('}'));
    text += io::concat(R"(, "from": )", pair.from, R"(, "to": )", pair.to, R"(, "back_cost": )",
                       pair.back_cost, R"(, "mean_cost": )", pair.mean_cost(), R"(, "tree": )",
                       network.trees[pair.from], "}\n");
  }
}

}  // namespace wayfield
