#pragma once

// A route from end to end: how far, how high, how steep and how dear. Link wayfield::io.

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/export.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield {

/// A point of a route. Amounts count from the start, in the units of `Measures`.
struct Station {
  double distance = 0;  ///< As `Measures::length` counts.
  double height = 0;    ///< After `z_scale`. NaN on a flat map with no heights.
  /// In percent, from the station before. NaN at the start, after a link, and with no heights.
  double grade = 0;
  double ascent = 0;
  double descent = 0;
  double cost = 0;
  double x = 0;  ///< In the map's frame, or else as `centre_of` counts.
  double y = 0;
  std::optional<std::int32_t> floor{};  ///< In a volume. A file has it as z.
};

/// The stations along the line that `measure` follows, about a cell apart or closer. The last has
/// the route's own length, ascent, descent and cost. There are none where there is no path.
///
/// The costs are worked out again, so pass the query if it has a `step_rule`, `blocked` cells or a
/// `wait_cost`. If they no longer add up to the route's cost, as after an edit, those between its
/// ends are NaN. A wait has a station of its own.
[[nodiscard]] std::vector<Station> profile_of(const Route& route, MapView map,
                                              const Query& query = {});

// These throw `Error` if there are no stations.

/// As csv or json, in which a NaN is an empty field or null.
[[nodiscard]] std::string encode_profile(std::span<const Station> profile, FileFormat format);
/// The height, the grade and the cost over the distance. `size` is as in `PictureOptions`.
[[nodiscard]] Picture chart_of(std::span<const Station> profile, MapView map, int size = 1200);
/// As .csv, .json or .png, whole or not at all.
void save_profile(std::span<const Station> profile, MapView map, const std::filesystem::path& file);

}  // namespace wayfield
