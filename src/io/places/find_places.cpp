#include <algorithm>
#include <filesystem>

#include "io/answers/floors.hpp"
#include "io/formats/npy_header.hpp"
#include "io/number_legend.hpp"
#include "io/places/yaws.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "io/text/values.hpp"
#include "wayfield/error.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/place_layers.hpp"

namespace wayfield {
namespace {

bool is_a_file(const std::string& word) {
  std::error_code ignored;
  return std::filesystem::exists(word, ignored);
}

std::string why_no_place(const std::string& word, const Map& map, bool yaws) {
  if (io::is_one_character(word)) return "no cell bears the character " + io::quote(word);
  if (names_value(word)) return "no cell of the map holds " + io::quote(word);
  std::vector<std::string> names;
  for (const Marker& marker : map.markers) {
    if (!names_value(marker.name)) names.push_back(io::quote(marker.name));
  }
  const char* const form = map.grid.is_volume() ? "X,Y,Z, " : "X,Y, ";
  const char* const posed = map.grid.is_volume() ? "X,Y,Z,YAW, " : "X,Y,YAW, ";
  return io::concat("'", word, "' is not ", form, yaws ? posed : "",
                    "one character, a number, a colour, or a file of places",
                    names.empty() ? "" : ". The map's own places are " + io::list(names));
}

Place typed_place(const io::TypedPlace& typed, const Map& map, const Locator& locator) {
  const Point point = typed.yaw ? place_of({typed.point.x, typed.point.y}, map) : typed.point;
  if (map.rules.headroom && typed.z == map.grid.depth()) {
    throw Error(locator.why_off_map(point, typed.z) +
                ". A walker's feet need a cell, so give the volume an empty floor on top");
  }
  Place place{.cell = locator.cell(point, typed.z),
              .written = point,
              .offset = locator.offsets({&point, 1})[0]};
  if (typed.z) place.floor = int(*typed.z);
  if (!typed.yaw) return place;
  if (io::steps_between_floors(map) && !map.rules.headroom) {
    throw Error("a fourth number is a yaw, which an agent that flies does not have; write X,Y,Z");
  }
  place.heading = heading_for_end(*typed.yaw, map);
  place.has_yaw = true;
  if (map.rules.turn_radius) place.offset = io::offset_of(typed.point, place.cell, locator, map);
  return place;
}

/// Three plain integers are more likely x, y and z than a pose, unless something tells of a robot.
bool may_mean_z(const std::string& word, const Map& map) {
  return !map.grid.is_volume() && !map.frame && !map.rules.turn_radius &&
         word.find_first_not_of("0123456789, ") == word.npos &&
         std::ranges::count(word, ',') == 2 &&
         (turn_rule_in(map.rules).empty() || io::is_one_band(map));
}

/// Of the whole numbers, only 0 is a usual yaw.
void doubt_yaw(const std::string& word, double yaw, Map& map, bool yaws) {
  const std::string problem = io::concat(
      io::quote(word), " seems to have a z, but the map is flat. ", io::way_to_a_volume(map));
  if (!yaws) throw Error(problem + ". This place takes no yaw");
  if (yaw > io::kFullTurn) {
    throw Error(io::concat("the yaw ", yaw, " is more than a full turn in radians, so ", problem));
  }
  if (yaw != 0 || io::is_one_band(map))
    throw Error(io::concat(problem, ". For a yaw in radians, write ", yaw, ".0"));
  map.warnings.push_back(problem + ". It is read as a yaw, which 0.0 gives with no warning");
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
                               const std::string& column, const PlaceOptions& options) {
  if (!column.empty() && !vector_file_in(word)) {
    throw Error(
        io::concat(io::quote(word), " is no file, so it has no column ", io::quote(column)));
  }
  if (const auto typed = io::as_typed_place(word, map.grid.is_volume());
      typed && !(typed->yaw && is_a_file(word))) {
    if (typed->yaw && may_mean_z(word, map)) doubt_yaw(word, *typed->yaw, map, options.yaws);
    if (typed->yaw && !options.yaws) {
      throw Error(io::concat(io::quote(word), " is not X,Y", typed->z ? ",Z" : "",
                             ", and this place takes no yaw; leave that out"));
    }
    return {typed_place(*typed, map, locator)};
  }
  if (const auto marker = std::ranges::find(map.markers, word, &Marker::name);
      marker != map.markers.end()) {
    std::vector<Place> places;
    places.reserve(marker->cells.size());
    for (const Cell cell : marker->cells) {
      places.emplace_back(place_at(cell, map.grid)).list_cut = map.cut_edges.any();
    }
    return places;
  }
  if (names_value(word) || !vector_file_in(word))
    throw Error(why_no_place(word, map, options.yaws));
  FoundPlaces found = PlaceReader{map, locator, column, options, map.rules}.read(word);
  map.files.insert(map.files.end(), found.files.begin(), found.files.end());
  map.warnings.insert(map.warnings.end(), found.warnings.begin(), found.warnings.end());
  return std::move(found.places);
}

}  // namespace wayfield
