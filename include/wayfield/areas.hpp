#pragma once

/// @file
/// The areas of a field as polygons: contours, catchments and service areas. Link `wayfield::io`.
/// Bad input throws `Error`.
///
/// A polygon follows the sides of its cells, in the map's frame, so it holds exactly those cells.
/// It is a valid OGC simple feature, its outer ring runs anticlockwise, and it ends at a wrapped
/// edge.

#include <span>
#include <string_view>
#include <vector>

#include "wayfield/output_layer.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

/// Reads a list of costs that are separated by commas. If the map's costs are times or lengths,
/// each may have a unit, as in "30min,1h,1h30min" or "500m,2km". A level above `max_cost` is
/// refused, because the field would hold only part of its area.
[[nodiscard]] std::vector<double> parse_levels(std::string_view text, MapView map,
                                               double max_cost = kInfinity);

/// Makes the layer "contours". For each level, it has one feature with all the cells that cost at
/// most that level. The highest level comes first, so that the others are drawn over it. `costs`
/// lists the cells of `bounds`, row by row. A level of infinity outlines every cell that has a
/// cost, such as the cells of a corridor.
[[nodiscard]] OutputLayer contours_of(std::span<const double> costs, Rect bounds, MapView map,
                                      std::span<const double> levels);
/// Makes the layer "contours" from a field.
[[nodiscard]] OutputLayer contours_of(const Field& field, MapView map,
                                      std::span<const double> levels);

/// Makes the layer "catchments". For each place, it has the cells that are nearer to that place
/// than to any other. Each level adds a column with the area of the cells that cost at most that
/// level. The field must have directions. `places` needs an entry for each place or zone of the
/// field; only its label and its `feature` are used.
[[nodiscard]] OutputLayer catchments_of(const Field& field, MapView map,
                                        std::span<const Place> places,
                                        std::span<const double> levels = {});

/// Makes the layer "service_areas". For each level and each place, it has the part of the place's
/// catchment that costs at most that level.
[[nodiscard]] OutputLayer service_areas_of(const Field& field, MapView map,
                                           std::span<const Place> places,
                                           std::span<const double> levels);

}  // namespace wayfield
