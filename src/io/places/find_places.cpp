#include <algorithm>
#include <filesystem>

#include "io/gis/points.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/lists.hpp"
#include "io/number_legend.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "io/text/values.hpp"
#include "wayfield/error.hpp"
#include "wayfield/places.hpp"

namespace wayfield {
namespace {

bool names_crs(const Map& map) { return map.frame && !map.frame->crs.empty(); }

template <class Listed>
std::vector<Point> points_of(const std::vector<Listed>& list) {
  std::vector<Point> points(list.size());
  std::ranges::transform(list, points.begin(), &Listed::point);
  return points;
}

/// `refuse(i, problem)` must throw.
template <class Listed, class Refuse>
std::vector<Place> located(const std::vector<Listed>& list, const Map& map, const Locator& locator,
                           const Refuse& refuse) {
  const std::vector<Point> points = points_of(list);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const auto reason = locator.refusal(points[i])) refuse(i, *reason);
  }
  const std::vector<Cell> cells = locator.cells(points);
  std::vector<Place> places(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!map.grid.contains(cells[i])) refuse(i, locator.why_off_map(points[i]));
    places[i] = {cells[i], points[i], list[i].name, list[i].value};
  }
  return places;
}

/// The headings longitude and latitude count, unless the user has said what the numbers mean.
std::vector<Place> places_in_table(io::Source& source, const Map& map, const Locator& given,
                                   const std::string& column) {
  const std::vector<io::ListedPoint> list = io::read_points(source, column);
  const bool in_degrees = list[0].in_degrees && !given.coords();
  if (in_degrees && !names_crs(map)) {
    source.fail(
        "is headed longitude and latitude, but the map names no coordinate system. Say what its "
        "numbers mean with `coords`");
  }
  return located(list, map, in_degrees ? given.in_system("") : given,
                 [&](std::size_t i, const std::string& why) { source.fail(list[i].line, why); });
}

/// A file's own coordinate system counts in place of the user's word, unless the map has none, or
/// the file says degrees and the numbers cannot be.
Locator locator_for(const io::PointLayer& layer, const Map& map, const Locator& given) {
  // GeoJSON says degrees by saying nothing, and is often written in a map's own frame.
  const bool misnamed = layer.crs.starts_with("GEOG") &&
                        !std::ranges::all_of(points_of(layer.points), io::may_be_degrees);
  if (layer.crs.empty() || misnamed || !map.frame) return given;
  if (names_crs(map)) return given.in_system(layer.crs);
  if (given.coords() == Coords::map) return given;
  throw Error(io::concat("its points are in ", io::crs_name(layer.crs), ", but the map names no ",
                         "coordinate system. Name it with `crs`, or add `coords` map"));
}

std::vector<Place> places_in_features(io::Source& source, const Map& map, const Locator& given,
                                      const std::string& column) {
  const std::vector<io::PointLayer> layers = io::read_features(source, column);
  if (layers.size() > 1) {
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const io::PointLayer& layer : layers) names.push_back(io::quote(layer.name));
    source.fail(io::concat("has points in the layers ", io::list(names), ". Take out the one that ",
                           "you mean, as in ogr2ogr places.geojson FILE ", names[0]));
  }
  const auto refuse = [&](std::size_t i, const std::string& why) {
    const std::string& name = layers[0].points[i].name;
    throw Error(
        io::concat("point ", i + 1, name.empty() ? "" : ", " + io::quote(name) + ",", " at ", why));
  };
  try {
    return located(layers[0].points, map, locator_for(layers[0], map, given), refuse);
  } catch (const Error& error) {
    source.fail(error.what());
  }
}

bool is_a_file(const std::string& word) {
  std::error_code ignored;
  return std::filesystem::exists(word, ignored);
}

std::string why_no_place(const std::string& word, const Map& map) {
  if (io::is_one_character(word)) return "no cell bears the character " + io::quote(word);
  if (names_value(word)) return "no cell of the map holds " + io::quote(word);
  std::vector<std::string> names;
  for (const Marker& marker : map.markers) {
    if (!names_value(marker.name)) names.push_back(io::quote(marker.name));
  }
  return io::concat("'", word,
                    "' is not X,Y, one character, a number, a colour, or a file of points",
                    names.empty() ? "" : ". The map's own places are " + io::list(names));
}

}  // namespace

bool names_value(const std::string& word) {
  if (io::is_one_character(word)) return true;
  const bool is_colour = word.size() == 7 && word[0] == '#';
  // A file may be named like a number.
  return (is_colour || io::NumberRange<double>::parse(word)) && !io::as_pair(word) &&
         !is_a_file(word);
}

std::vector<Place> find_places(const std::string& word, Map& map, const Locator& locator,
                               const std::string& column, const PlaceOptions& /*options*/) {
  if (!column.empty() && !is_a_file(word)) {
    throw Error(
        io::concat(io::quote(word), " is no file, so it has no column ", io::quote(column)));
  }
  if (const auto point = io::as_pair(word)) return {{locator.cell(*point), *point}};
  if (const auto marker = std::ranges::find(map.markers, word, &Marker::name);
      marker != map.markers.end()) {
    std::vector<Place> places;
    places.reserve(marker->cells.size());
    for (const Cell cell : marker->cells) places.push_back({cell, {1.0 * cell.x, 1.0 * cell.y}});
    return places;
  }
  if (names_value(word) || !is_a_file(word)) throw Error(why_no_place(word, map));
  io::Source source(word);
  map.files.push_back(word);
  return (io::holds_features(source) ? places_in_features : places_in_table)(source, map, locator,
                                                                             column);
}

}  // namespace wayfield
