#include "flags/place_flags.hpp"

#include <algorithm>

#include "flags/values.hpp"
#include "io/gis/points.hpp"
#include "io/lists.hpp"
#include "io/number_legend.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

template <class Listed>
std::vector<Point> points_of(const std::vector<Listed>& list) {
  std::vector<Point> points(list.size());
  std::ranges::transform(list, points.begin(), &Listed::point);
  return points;
}

void add_table(io::Source& source, const Map& map, const Coordinates& given,
               std::vector<Place>& places) {
  const std::vector<io::ListedPoint> list = io::read_points(source);
  const Coordinates coordinates = list[0].in_degrees ? given.for_degrees(source, map) : given;
  const std::vector<Position> positions = coordinates.locate(points_of(list), map);
  for (std::size_t i = 0; i < list.size(); ++i) {
    try {
      places.push_back({coordinates.cell_on_map(positions[i], map), list[i].point, list[i].name});
    } catch (const Error& error) {
      source.fail(list[i].line, error.what());
    }
  }
}

void add_layer(const io::PointLayer& layer, const Map& map, const Coordinates& given,
               std::vector<Place>& places) {
  const std::vector<Point> points = points_of(layer.points);
  const Coordinates coordinates = given.for_file(layer.crs, points, map);
  const std::vector<Position> positions = coordinates.locate(points, map);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::string& name = layer.points[i].name;
    try {
      places.push_back({coordinates.cell_on_map(positions[i], map), points[i], name});
    } catch (const Error& error) {
      throw Error(io::concat("point ", i + 1, name.empty() ? "" : ", " + io::quote(name) + ",",
                             " at ", error.what()));
    }
  }
}

void add_features(io::Source& source, const Map& map, const Coordinates& coordinates,
                  std::vector<Place>& places) {
  const std::vector<io::PointLayer> layers = io::read_features(source);
  if (layers.size() > 1) {
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const io::PointLayer& layer : layers) names.push_back(io::quote(layer.name));
    source.fail(io::concat("has points in the layers ", io::list(names), ". Take out the one that ",
                           "you mean, as in ogr2ogr places.geojson FILE ", names[0]));
  }
  try {
    add_layer(layers[0], map, coordinates, places);
  } catch (const Error& error) {
    source.fail(error.what());
  }
}

/// Whether a word stands for the cells that hold it. A file may be named like a number.
bool names_value(const std::string& word) {
  if (io::is_one_character(word)) return true;
  const bool is_colour = word.size() == 7 && word[0] == '#';
  std::error_code ignored;
  return (is_colour || io::NumberRange<double>::parse(word)) &&
         !std::filesystem::exists(word, ignored);
}

}  // namespace

std::vector<Cell> cells_of(const std::vector<Place>& places) {
  std::vector<Cell> cells(places.size());
  std::ranges::transform(places, cells.begin(), &Place::cell);
  return cells;
}

Place place_at(Cell cell) {
  return {cell, {static_cast<double>(cell.x), static_cast<double>(cell.y)}};
}

void PlaceFlag::declare(const Flags& flags, const std::string& help) {
  flags.repeated(name_, "PLACE", help, words_);
}

void PlaceFlag::warn_of_blocked(const std::vector<Place>& places, const Pathfinder& finder) const {
  std::vector<std::string> names;
  for (const auto& [cell, written, name] : places) {
    if (finder.can_stand(cell)) continue;
    names.push_back(
        io::concat(name.empty() ? "" : io::quote(name) + " at ", written.x, ",", written.y));
  }
  if (names.empty()) return;
  report_warning(io::concat(
      name_, ": ", io::list(names),
      names.size() == 1 ? " is blocked, so it has" : " are blocked, so they have", " no routes"));
}

void PlaceFlag::add_markers(std::vector<std::string>& markers) const {
  std::ranges::copy_if(words_, std::back_inserter(markers), names_value);
}

std::vector<Place> PlaceFlag::places(Map& map, const Coordinates& coordinates) const try {
  std::vector<Place> places;
  for (const std::string& word : words_) {
    std::error_code ignored;
    if (const auto point = as_pair(word)) {
      const Position position = coordinates.locate({&*point, 1}, map)[0];
      places.push_back({coordinates.cell_on_map(position, map), *point});
    } else if (names_value(word)) {
      const auto marker = std::ranges::find(map.markers, word, &Marker::name);
      if (marker == map.markers.end()) {
        throw Error(io::concat(io::is_one_character(word) ? "no cell bears the character "
                                                          : "no cell of the map holds ",
                               io::quote(word)));
      }
      std::ranges::transform(marker->cells, std::back_inserter(places), place_at);
    } else if (std::filesystem::exists(word, ignored)) {
      io::Source source(word);
      (io::holds_features(source) ? add_features : add_table)(source, map, coordinates, places);
      map.files.push_back(word);
    } else {
      throw Error(io::concat(
          "'", word, "' is not X,Y, one character, a number, a colour, or a file of points"));
    }
  }
  return places;
} catch (const Error& error) {
  throw Error(io::concat(name_, ": ", error.what()));
}

}  // namespace wayfield::cli
