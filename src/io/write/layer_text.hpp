#pragma once

// A layer in the formats that are text. They are written without GDAL, which a Python wheel lacks.

#include <string>
#include <string_view>

#include "wayfield/output_layer.hpp"

namespace wayfield::io {

/// RFC 7946, of a layer that is in degrees already.
[[nodiscard]] std::string as_geojson(const OutputLayer& layer);
/// GPX 1.1, likewise: a track for each feature, with a segment for each line.
[[nodiscard]] std::string as_gpx(const OutputLayer& layer);
/// The attributes, under a line of headings.
[[nodiscard]] std::string as_csv(const OutputLayer& layer);

/// A CSV field that a terminal and a spreadsheet both show as text.
[[nodiscard]] std::string csv_text(std::string_view given);

/// A JSON string, with its quotes.
[[nodiscard]] std::string json_text(std::string_view text);
/// The content of an XML element.
[[nodiscard]] std::string xml_text(std::string_view text);

/// Valid UTF-8 that XML can hold. Any other byte becomes \xNN.
[[nodiscard]] std::string well_formed(std::string_view text);

}  // namespace wayfield::io
