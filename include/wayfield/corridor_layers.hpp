#pragma once

/// @file
/// Corridors and networks as layers of features, which `save_layers` writes. To write a corridor as
/// a raster, pass its field to `save_field`. Link `wayfield::io`. Bad input throws `Error`.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/network.hpp"
#include "wayfield/output_layer.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

/// Reads a percentage such as "5%", or a cost. If the map's costs are times or lengths, the cost
/// may have a unit, as in "10min" or "2km".
[[nodiscard]] Slack parse_slack(std::string_view text, MapView map);

/// Makes the layer "corridor". It has one feature, whose polygons hold exactly the cells of
/// `Corridor::covered`. Its attributes are the cheapest `cost`, the `limit` and the area.
[[nodiscard]] OutputLayer layer_of(const Corridor& corridor, MapView map);

/// Makes the layer "routes" for a network. Besides the usual columns, each route has its
/// `back_cost`, its `mean_cost` and its `tree`. `places` needs an entry for each place of the
/// network; only its label and its `feature` are used.
[[nodiscard]] OutputLayer layer_of(const Network& network, std::span<const Place> places,
                                   MapView map);
/// Makes the layer "corridors". It has one feature, whose polygons hold exactly the cells of
/// `Network::covered`.
[[nodiscard]] OutputLayer corridors_of(const Network& network, MapView map);

/// Messages that name the places that are blocked, and the places that are cut off from the largest
/// tree. The list is empty if one tree joins them all.
[[nodiscard]] std::vector<std::string> why_not_joined(const Network& network,
                                                      const NetworkQuery& query,
                                                      std::span<const Place> places);

/// Appends a line of JSON for each route of a network. Each line has the route, its two places and
/// the cost of the pair.
void append_json(std::string& text, const Network& network, std::span<const Place> places,
                 MapView map);

}  // namespace wayfield
