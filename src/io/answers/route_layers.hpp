#pragma once

// What the layers of answers have in common.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "wayfield/output_layer.hpp"

namespace wayfield::io {

inline constexpr const char* kRouteLayer = "route";
inline constexpr const char* kRoutesLayer = "routes";
inline constexpr const char* kPlanLayer = "plan";
inline constexpr const char* kCorridorLayer = "corridor";
inline constexpr const char* kCorridorsLayer = "corridors";
inline constexpr std::array<std::string_view, 5> kAreaLayers = {
    kCorridorLayer, kCorridorsLayer, "contours", "catchments", "service_areas"};

/// Refuses a volume, whose areas no polygons can outline. The message opens with `prefix`.
void require_flat_areas(MapView map, std::string_view prefix = {});

/// A `Place::feature` as a `NamedRoute` holds it.
using PlaceKey = std::optional<std::int64_t>;

[[nodiscard]] inline PlaceKey key_of(std::int64_t feature) {
  return feature != 0 ? PlaceKey(feature) : std::nullopt;
}

/// Adds a column with the key of each row, unless no row has one. It leaves a 0 empty.
void add_key_column(OutputLayer& layer, const char* heading,
                    const std::function<PlaceKey(std::size_t row)>& key_in);

}  // namespace wayfield::io
