#pragma once

/// @file
/// The profile of a route: its height, grade and cost along its length. Link `wayfield::io`.

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/export.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield {

/// One point of a profile. Its totals count from the start, in the units of `Measures`.
struct Station {
  double distance = 0;  ///< The length so far, measured like `Measures::length`.
  /// The height, multiplied by `z_scale`. It is NaN on a flat map with no heights.
  double height = 0;
  /// The grade since the previous station, in percent. It is NaN at the start, after a link, and on
  /// a map with no heights.
  double grade = 0;
  double ascent = 0;
  double descent = 0;
  double cost = 0;
  double x = 0;  ///< In the map's frame, or else in the coordinates of `centre_of`.
  double y = 0;
  std::optional<std::int32_t> floor{};  ///< The floor, in a volume. Files call it z.
};

/// The stations along the line that `measure` follows, at most about one cell apart. The last
/// station has the route's length, ascent, descent and cost. A wait has its own station. A route
/// with no path has no stations.
///
/// The costs are computed again, so pass the query if it has a `step_rule`, `blocked` cells or a
/// `wait_cost`. If the costs no longer add up to the route's cost, as after an edit, the stations
/// between the ends have a cost of NaN.
[[nodiscard]] std::vector<Station> profile_of(const Route& route, MapView map,
                                              const Query& query = {});

/// Returns a profile as csv or json, with an empty field or null for NaN. Throws `Error` if the
/// profile is empty.
[[nodiscard]] std::string encode_profile(std::span<const Station> profile, FileFormat format);
/// Draws charts of the height, the grade and the cost against the distance. `size` is as in
/// `PictureOptions`. Throws `Error` if the profile is empty.
[[nodiscard]] Picture chart_of(std::span<const Station> profile, MapView map, int size = 1200);
/// Writes a .csv, .json or .png file, completely or not at all. Throws `Error` if the profile is
/// empty.
void save_profile(std::span<const Station> profile, MapView map, const std::filesystem::path& file);

}  // namespace wayfield
