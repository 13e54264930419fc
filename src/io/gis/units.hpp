#pragma once

#include <optional>
#include <string_view>

namespace wayfield::io {

/// Whether it is more than a blank or a word such as "unknown".
[[nodiscard]] bool names_a_unit(std::string_view text);

/// The length of a unit as GDAL and the CF conventions spell it: "km", "US survey foot",
/// "0.3048 metre" or "m above sea level". Nothing if it is not a length.
[[nodiscard]] std::optional<double> metres_in(std::string_view unit);

/// The km/h in a unit such as "m/s", "m s-1", "mph" or "miles per hour". Nothing if it is no speed.
[[nodiscard]] std::optional<double> km_per_hour_in(std::string_view unit);

/// The two kinds of foot count as one, since files often confuse them.
[[nodiscard]] bool same_unit(double metres, double other_metres);

}  // namespace wayfield::io
