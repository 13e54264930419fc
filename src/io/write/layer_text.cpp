#include "io/write/layer_text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// A real has a point even if it is whole, or GIS programs would take its column for integers.
std::string number_text(double number, OutputColumn::Type type) {
  const std::string text = concat(number);
  const bool bare = type == OutputColumn::Type::real && text.find_first_of(".e") == text.npos;
  return bare ? text + ".0" : text;
}

/// With no exponent, which GPX does not allow, and no more digits than it needs.
std::string decimal_text(double number, int most_decimals) {
  std::string text = fixed(number, most_decimals);
  while (text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
  return text == "-0.0" ? "0.0" : text;
}

std::string degrees_text(double degrees) { return decimal_text(degrees, 9); }
std::string height_text(double metres) { return decimal_text(metres, 6); }

std::string with_escapes(std::string_view text, const std::map<char, std::string_view>& escapes) {
  std::string escaped;
  for (const char c : well_formed(text)) {
    const auto escape = escapes.find(c);
    escaped += escape != escapes.end() ? escape->second : std::string_view(&c, 1);
  }
  return escaped;
}

/// It is empty for an attribute that is.
std::string attribute_text(const Attribute& attribute, const OutputColumn& column,
                           std::string (*escape)(std::string_view)) {
  if (const auto* text = std::get_if<std::string>(&attribute)) return escape(*text);
  const double* number = std::get_if<double>(&attribute);
  return number != nullptr && std::isfinite(*number) ? number_text(*number, column.type) : "";
}

template <class Item>
void append_coordinates(std::string& text, const Item& item, bool heights) {
  text += '[';
  if constexpr (requires { item.x; }) {
    text.append(degrees_text(item.x)).append(", ").append(degrees_text(item.y));
    if constexpr (requires { item.z; }) {
      if (heights) text.append(", ").append(height_text(item.z));
    }
  } else {
    for (const auto& part : item) {
      if (&part != item.data()) text += ", ";
      append_coordinates(text, part, heights);
    }
  }
  text += ']';
}

void append_geometry(std::string& text, const OutputFeature& feature, OutputLayer::Kind kind) {
  const auto append_as = [&](std::string_view type, const auto& parts) {
    text += concat(R"({"type": ")", type, R"(", "coordinates": )");
    append_coordinates(text, parts, kind == OutputLayer::Kind::lines_with_heights);
    text += '}';
  };
  if (!feature.polygons.empty()) return append_as("MultiPolygon", feature.polygons);
  if (feature.lines.size() > 1) return append_as("MultiLineString", feature.lines);
  if (feature.lines.size() == 1) return append_as("LineString", feature.lines[0]);
  text += "null";
}

void append_segment(std::string& text, const Track& line, bool heights) {
  text += "  <trkseg>\n";
  for (const Vertex& at : line) {
    const std::string longitude = degrees_text(at.x);  // The schema stops short of 180.
    text += concat("    <trkpt lat=\"", degrees_text(at.y), "\" lon=\"",
                   longitude == "180.0" ? "-180.0" : longitude, "\">",
                   heights ? "<ele>" + height_text(at.z) + "</ele>" : "", "</trkpt>\n");
  }
  text += "  </trkseg>\n";
}

}  // namespace

std::string json_text(std::string_view text) {
  return concat("\"",
                with_escapes(text, {{'"', "\\\""}, {'\\', "\\\\"}, {'\n', "\\n"}, {'\t', "\\t"}}),
                "\"");
}

std::string xml_text(std::string_view text) {
  return with_escapes(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}});
}

std::string well_formed(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    // A file can hold what a terminal is spared: line breaks, and the marks of direction.
    const bool is_mark = character == "\u061c" || (character.size() == 3 && character[0] == '\xe2');
    kept += is_mark || character == "\n" || character == "\t" ? character : printable(character);
  }
  return kept;
}

std::string csv_text(std::string_view given) {
  std::string text = printable(given);
  // Where semicolons part the fields, a spreadsheet splits at them even inside these quotes.
  for (std::size_t at = 0; at < text.size(); at = std::min(text.find(';', at), text.size()) + 1) {
    const std::size_t first = text.find_first_not_of(" \"", at);
    const bool formula =
        first < text.size() && std::string_view("=+-@").find(text[first]) != text.npos;
    if (formula && !std::isfinite(parse_number(text).value_or(kInfinity))) text.insert(at, "'");
  }
  const std::optional<double> number = parse_number(text);
  const bool would_change = number && concat(*number) != text;  // As 007 would.
  if (!would_change && text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string as_geojson(const OutputLayer& layer) {
  std::string text = concat(R"({"type": "FeatureCollection", "name": )", json_text(layer.name),
                            R"(, "features": [)");
  for (const OutputFeature& feature : layer.features) {
    text += &feature == layer.features.data() ? "\n" : ",\n";
    text += R"({"type": "Feature", "properties": {)";
    for (std::size_t i = 0; i < layer.columns.size(); ++i) {
      const std::string value = attribute_text(feature.attributes[i], layer.columns[i], json_text);
      text += concat(i > 0 ? ", " : "", json_text(layer.columns[i].name), ": ",
                     value.empty() ? "null" : value);
    }
    text += R"(}, "geometry": )";
    append_geometry(text, feature, layer.kind);
    text += '}';
  }
  text += "\n]}\n";
  return text;
}

std::string as_gpx(const OutputLayer& layer) {
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="wayfield" xmlns="http://www.topografix.com/GPX/1/1" xmlns:ogr="http://osgeo.org/gdal">
)";
  for (const OutputFeature& feature : layer.features) {
    text += "<trk>\n";
    std::string extensions;  // GDAL looks there for the attributes that GPX has no place for.
    for (std::size_t i = 0; i < layer.columns.size(); ++i) {
      const std::string& key = layer.columns[i].name;
      const std::string value = attribute_text(feature.attributes[i], layer.columns[i], xml_text);
      if (value.empty()) continue;
      if (key == "name" || key == "desc") {
        text += concat("  <", key, ">", value, "</", key, ">\n");
      } else {
        extensions += concat("    <ogr:", key, ">", value, "</ogr:", key, ">\n");
      }
    }
    text += concat("  <extensions>\n", extensions, "  </extensions>\n");
    for (const Track& line : feature.lines) {
      append_segment(text, line, layer.kind == OutputLayer::Kind::lines_with_heights);
    }
    text += "</trk>\n";
  }
  text += "</gpx>\n";
  return text;
}

std::string as_csv(const OutputLayer& layer) {
  std::string text;
  const auto append_row = [&](const auto& field) {
    for (std::size_t i = 0; i < layer.columns.size(); ++i) text += (i > 0 ? "," : "") + field(i);
    text += '\n';
  };
  append_row([&](std::size_t i) { return csv_text(layer.columns[i].name); });
  for (const OutputFeature& feature : layer.features) {
    append_row([&](std::size_t i) {
      return attribute_text(feature.attributes[i], layer.columns[i], csv_text);
    });
  }
  return text;
}

}  // namespace wayfield::io
