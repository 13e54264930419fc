#pragma once

// Corridors and networks as layers of features, which `save_layers` writes. Link wayfield::io.
// Everything here throws `Error`. To write a corridor as a raster, give its field to `save_field`.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/network.hpp"
#include "wayfield/output_layer.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

/// A percentage such as "5%", or a cost. Where the map's costs are times or lengths, that may have
/// a unit, as in "10min" or "2km".
[[nodiscard]] Slack parse_slack(std::string_view text, MapView map);

/// The layer "corridor": one feature, whose polygons hold just the cells of `Corridor::covered`.
/// It has the cheapest `cost`, the `limit` and its area.
[[nodiscard]] OutputLayer layer_of(const Corridor& corridor, MapView map);

/// The layer "routes" of `wayfield/many_routes.hpp`, in which each route also has its `back_cost`,
/// its `mean_cost` and its `tree`. There is one of `places` for each of the network's, of which
/// only the label and the `feature` are used.
[[nodiscard]] OutputLayer layer_of(const Network& network, std::span<const Place> places,
                                   MapView map);
/// The layer "corridors": one feature, whose polygons hold just the cells of `Network::covered`.
[[nodiscard]] OutputLayer corridors_of(const Network& network, MapView map);

/// Sentences that name the places that are blocked, and those that are cut off from the largest
/// tree. There are none if one tree joins them all.
[[nodiscard]] std::vector<std::string> why_not_joined(const Network& network,
                                                      const NetworkQuery& query,
                                                      std::span<const Place> places);

/// Appends one line for each route: its own JSON, with its two places and the cost of the pair.
void append_json(std::string& text, const Network& network, std::span<const Place> places,
                 MapView map);

}  // namespace wayfield
