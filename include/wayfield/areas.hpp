#pragma once

// Areas of a field as polygons. Link wayfield::io. Everything here throws `Error`.
//
// A polygon follows the sides of its cells, in the map's frame, so it holds just those cells. It is
// valid by the OGC's simple features, its outer ring runs anticlockwise, and it ends at a wrapped
// edge.

#include <span>
#include <string_view>
#include <vector>

#include "wayfield/output_layer.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

/// Costs with commas between them. Where the map's costs are times or lengths, each may have a
/// unit, as in "30min,1h,1h30min" or "500m,2km". It refuses one above a field's `max_cost`, since
/// the field holds only a part of that area.
[[nodiscard]] std::vector<double> parse_levels(std::string_view text, MapView map,
                                               double max_cost = kInfinity);

/// The layer "contours": for each level, all the cells that cost no more. The highest is first, so
/// that the others are drawn over it. `costs` are those of the cells of `bounds`, row by row. A
/// level of infinity outlines every cell that has a cost, as those of a corridor do.
[[nodiscard]] OutputLayer contours_of(std::span<const double> costs, Rect bounds, MapView map,
                                      std::span<const double> levels);
[[nodiscard]] OutputLayer contours_of(const Field& field, MapView map,
                                      std::span<const double> levels);

/// The layer "catchments": for each place, the cells to which it is the nearest. Each level adds a
/// column, with the area of those that cost no more. The field needs its directions, and `places`
/// one for each of its places or zones, of which only the label and the `feature` are used.
[[nodiscard]] OutputLayer catchments_of(const Field& field, MapView map,
                                        std::span<const Place> places,
                                        std::span<const double> levels = {});

/// The layer "service_areas": for each level and each place, the part of the place's catchment
/// that costs no more.
[[nodiscard]] OutputLayer service_areas_of(const Field& field, MapView map,
                                           std::span<const Place> places,
                                           std::span<const double> levels);

}  // namespace wayfield
