// Between a list of places and the cells that a query takes.

#include <algorithm>
#include <cmath>

#include "grid/border.hpp"
#include "io/text/message.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

std::string label_of(const Place& place) {
  if (!place.name.empty()) return place.name;
  if (place.feature != 0) return io::concat("feature ", place.feature);
  constexpr int kDigits = 10;  // About a centimetre, in degrees.
  return io::concat("(", io::rounded_text(place.written.x, kDigits), ", ",
                    io::rounded_text(place.written.y, kDigits),
                    place.floor ? io::concat(", ", *place.floor) : "", ")");
}

Place place_at(Cell cell, const Grid& grid) {
  const auto [x, y, z] = grid.voxel(cell);
  Place place{cell, {1.0 * x, 1.0 * y}};
  if (grid.is_volume()) place.floor = z;
  return place;
}

PlaceCells cells_and_zones(std::span<const Place> places) {
  PlaceCells all;
  for (std::uint32_t zone = 0; zone < places.size(); ++zone) {
    const Place& place = places[zone];
    if (place.cells.empty()) all.cells.push_back(place.cell);
    all.cells.insert(all.cells.end(), place.cells.begin(), place.cells.end());
    all.zones.resize(all.cells.size(), zone);
    all.offsets.resize(all.cells.size(), place.offset);
  }
  return all;
}

std::vector<Point> anchors_of(std::span<const Place> places) {
  std::vector<Point> all;
  for (const Place& place : places) {
    const std::size_t end = all.size() + std::max<std::size_t>(place.cells.size(), 1);
    all.insert(all.end(), place.anchors.begin(), place.anchors.end());
    all.resize(end, place.offset);
  }
  // A centre that has been through another coordinate system is still a centre.
  for (Point& anchor : all) {
    if (std::abs(anchor.x) + std::abs(anchor.y) <= detail::kOnBorder) anchor = {};
  }
  return all;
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
