// Between a list of places and the cells that a query takes.

#include <algorithm>

#include "io/text/message.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

std::string label_of(const Place& place) {
  if (!place.name.empty()) return place.name;
  if (place.feature != 0) return io::concat("feature ", place.feature);
  constexpr int kDigits = 10;  // About a centimetre, in degrees.
  return io::concat("(", io::rounded_text(place.written.x, kDigits), ", ",
                    io::rounded_text(place.written.y, kDigits), ")");
}

PlaceCells cells_and_zones(std::span<const Place> places) {
  PlaceCells all;
  for (std::uint32_t zone = 0; zone < places.size(); ++zone) {
    const Place& place = places[zone];
    if (place.cells.empty()) all.cells.push_back(place.cell);
    all.cells.insert(all.cells.end(), place.cells.begin(), place.cells.end());
    all.zones.resize(all.cells.size(), zone);
  }
  return all;
}

void snap_places(std::span<Place> places, Pathfinder& finder, double snap) {
  if (snap == 0) return;
  const auto [snapped, moved] = finder.snapped(cells_and_zones(places), snap);
  for (std::uint32_t zone = 0; zone < places.size(); ++zone) {
    if (moved[zone] == 0) continue;
    const auto [first, last] = std::ranges::equal_range(snapped.zones, zone);
    Place& place = places[zone];
    place.moved = moved[zone];
    place.offset = {};
    place.cells.assign(snapped.cells.begin() + (first - snapped.zones.begin()),
                       snapped.cells.begin() + (last - snapped.zones.begin()));
    place.cell = place.cells.front();
    if (place.cells.size() == 1) place.cells.clear();
  }
}

std::size_t place_near(Cell end, const PlaceCells& places, const Grid& grid) {
  auto nearest = std::ranges::find(places.cells, end);
  if (nearest == places.cells.end()) {
    nearest = std::ranges::min_element(places.cells, {},
                                       [&](Cell cell) { return grid.distance(cell, end); });
  }
  const auto at = std::size_t(nearest - places.cells.begin());
  return places.zones.empty() ? at : places.zones[at];
}

}  // namespace wayfield
