#include "flags/place_flags.hpp"

#include <algorithm>
#include <iterator>

#include "flags/values.hpp"
#include "io/text/message.hpp"
#include "io/text/number.hpp"
#include "terminal/console.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

std::vector<Cell> cells_of(const std::vector<Place>& places) {
  std::vector<Cell> cells(places.size());
  std::ranges::transform(places, cells.begin(), &Place::cell);
  return cells;
}

Place place_at(Cell cell) {
  return {cell, {static_cast<double>(cell.x), static_cast<double>(cell.y)}};
}

void CoordsFlag::declare(const Flags& flags) {
  flags.value("--coords", form_of(kNames<Coords>),
              "What a place's numbers mean (cell: column, then row)",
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
  std::vector<std::string> names;
  for (const Place& place : places) {
    if (finder.can_stand(place.cell)) continue;
    names.push_back(io::concat(place.name.empty() ? "" : io::quote(place.name) + " at ",
                               place.written.x, ",", place.written.y));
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
      throw Error(name_ + ": several cells bear '" + marker.name + "'; name one of them as X,Y");
    }
  }
}

std::vector<Place> PlaceFlag::places(Map& map, const Locator& locator,
                                     const std::vector<std::string>& values) const try {
  std::vector<Place> places;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const std::string value = values.empty() ? "0" : values[i % values.size()];
    const std::optional<double> number = io::parse_number(value);
    for (Place& place : find_places(words_[i], map, locator, number ? "" : value)) {
      place.value = number.value_or(place.value);
      places.push_back(std::move(place));
    }
  }
  return places;
} catch (const Error& error) {
  throw Error(io::concat(name_, ": ", error.what()));
}

}  // namespace wayfield::cli
