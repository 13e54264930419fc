#include "flags/place_flags.hpp"

#include <algorithm>
#include <iterator>

#include "flags/values.hpp"
#include "io/places/yaws.hpp"
#include "io/text/message.hpp"
#include "io/text/number.hpp"
#include "terminal/console.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

/// The numbers of a line or a polygon are only those of one cell.
std::string place_text(const Place& place) {
  const std::string numbers = written_text(place);
  if (place.name.empty() && place.feature == 0) return numbers;
  return io::quote(label_of(place)) + (place.is_point && place.moved == 0 ? " at " + numbers : "");
}

}  // namespace

std::vector<Cell> cells_of(std::span<const Place> places) {
  std::vector<Cell> cells(places.size());
  std::ranges::transform(places, cells.begin(), &Place::cell);
  return cells;
}

bool any_named(std::span<const Place> places) {
  return std::ranges::any_of(places, [](const Place& place) { return !place.name.empty(); });
}

std::vector<Place> places_at(std::span<const Cell> cells, const Map& map) {
  std::vector<Place> places(cells.size());
  std::ranges::transform(cells, places.begin(),
                         [&](Cell cell) { return place_at(cell, map.grid); });
  return places;
}

std::string written_text(const Place& place, std::string_view between) {
  return io::concat(place.written.x, between, place.written.y,
                    place.floor ? io::concat(between, *place.floor) : "");
}

void declare_place_options(const Flags& flags, PlaceOptions& options) {
  flags.repeated("--name-column", "COLUMN",
                 "The column that holds the names in a file of places. Repeat it if files differ",
                 options.name_column);
  flags.toggle("--skip-off-map", "Leave out a file's places that are off the map, with a warning",
               options.skip_off_map);
}

void declare_snap(const Flags& flags, DistanceFlag& snap) {
  snap.declare(flags, "Move a blocked place to the nearest open cell within R, such as 1km");
}

std::string moved_text(const std::vector<Place>& places, const Map& map) {
  constexpr std::size_t kMostLines = 10;
  const std::string unit = map.frame ? map.frame->unit : "";
  std::string text;
  std::size_t count = 0;
  double furthest = 0;
  for (const Place& place : places) {
    if (place.moved == 0) continue;
    if (++count > kMostLines) {
      furthest = std::max(furthest, place.moved);
    } else {
      text +=
          io::concat("moved ", place_text(place), " by ", io::amount_text(place.moved, unit), "\n");
    }
  }
  if (count <= kMostLines) return text;
  return io::concat(text, "moved ", count - kMostLines, " more by up to ",
                    io::amount_text(furthest, unit), "\n");
}

void CoordsFlag::declare(const Flags& flags) {
  flags.value("--coords", form_of(kNames<Coords>),
              "What a place's X and Y mean: a column and a row, the map's own coordinates, or "
              "longitude and latitude (cell). A Z is always a floor",
              [this](const std::string& text) { coords_ = to_choice<Coords>(text); });
}

Locator CoordsFlag::locator(const Map& map) const {
  if (!map.frame && coords_.value_or(Coords::cell) != Coords::cell) {
    const bool image = map.format == "pgm" || map.format == "png";
    throw Error(
        io::concat(map.files.empty() ? "this map" : io::printable(map.files[0]),
                   " has no frame of its own, so --coords must be cell",
                   image ? ". For a ROS map, give its YAML file in place of the image" : ""));
  }
  return Locator(map, coords_);
}

void PlaceFlag::declare(const Flags& flags, const std::string& help) {
  flags.repeated(name_, "PLACE", help, words_);
}

void PlaceFlag::warn_of_blocked(const std::vector<Place>& places, const Pathfinder& finder) const {
  const auto is_open = [&](Cell cell) { return finder.can_stand(cell); };
  std::vector<std::string> names;
  for (const Place& place : places) {
    if (!is_open(place.cell) && std::ranges::none_of(place.cells, is_open)) {
      names.push_back(place_text(place));
    }
  }
  if (names.empty()) return;
  report_warning(io::concat(
      name_, ": ", io::list(names),
      names.size() == 1 ? " is blocked, so it has" : " are blocked, so they have", " no routes"));
}

void PlaceFlag::add_markers(std::vector<std::string>& markers) const {
  std::ranges::copy_if(words_, std::back_inserter(markers), names_value);
}

void PlaceFlag::require_single_cells(const Map& map) const {
  for (const Marker& marker : map.markers) {
    if (marker.cells.size() > 1 && std::ranges::count(words_, marker.name) > 0) {
      throw Error(name_ + ": several cells bear '" + marker.name + "'; name one of them as X,Y" +
                  (map.grid.is_volume() ? ",Z" : ""));
    }
  }
}

std::vector<Place> PlaceFlag::places(Map& map, const Locator& locator, const PlaceOptions& options,
                                     const std::vector<std::string>& values) const try {
  std::vector<Place> places;
  const std::size_t known_warnings = map.warnings.size();
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const std::string value = values.empty() ? "0" : values[i % values.size()];
    const std::optional<double> number = io::parse_number(value);
    for (Place& place : find_places(words_[i], map, locator, number ? "" : value, options)) {
      place.value = number.value_or(place.value);
      places.push_back(std::move(place));
    }
  }
  for (const std::string& warning : std::span(map.warnings).subspan(known_warnings)) {
    report_warning(io::concat(name_, ": ", warning));
  }
  return places;
} catch (const Error& error) {
  throw Error(io::concat(name_, ": ", error.what()));
}

std::vector<Place> PlaceFlag::ends(Map& map, const Locator& locator, PlaceOptions options,
                                   std::optional<double>& heading,
                                   const std::vector<std::string>& values, bool smooth) const {
  options.yaws = true;
  std::vector<Place> found = places(map, locator, options, values);
  const bool had_heading = heading.has_value();
  heading = io::shared_heading(found, heading, name_ == "--to");
  if (heading && !had_heading) io::check_yaw_has_use(name_, map.rules, smooth);
  if (heading && !had_heading && map.rules.turn_radius) {
    Pathfinder finder = Pathfinder::unprepared(map.grid, map.rules);
    for (Place& place : found) {
      const auto fit = fitted_pose({place.cell, *heading}, place.offset, finder, found.size() == 1);
      if (!fit) continue;
      place.cell = fit->cell;
      place.offset = {};
      heading = fit->heading;
    }
  }
  for (Place& place : found) place.heading = heading;
  return found;
}

}  // namespace wayfield::cli
