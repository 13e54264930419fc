// Moving places that are blocked to the nearest open cells.

#include "finder/end_spots.hpp"
#include "finder/ends.hpp"
#include "finder/finder.hpp"
#include "finder/zones.hpp"

namespace wayfield {
namespace detail {
namespace {

/// Leaves in `open` the cells that the place goes to, which are none if it stays. Returns how far.
double snap_place(Workspace& space, Aims place, double snap, Places& open) {
  Nearest nearest(open, snap);
  const EndSpots spots(*space.model, space.obstacles, place.offsets, EndSpots::Use::route);
  for (std::size_t i = 0; i < place.size(); ++i) {
    if (spots.find(place.cells[i], i)) return 0;
  }
  for (std::size_t i = 0; snap > 0 && i < place.size(); ++i) {
    offer_open_cells(space, place[i], nearest);
  }
  return open.empty() ? 0 : nearest.distance();
}

Snapped snap_each(Workspace& space, const PlaceCells& given, double snap) {
  const ZoneList places(given.cells, given.zones, given.offsets);
  Snapped snapped;
  auto& [cells, zones, offsets] = snapped.places;
  Places open(space.model->shape());
  for (std::size_t zone = 0; zone < places.size(); ++zone) {
    snapped.moved.push_back(snap_place(space, places[zone], snap, open));
    const Aims place = open.empty() ? places[zone] : Aims{open.cells()};
    cells.insert(cells.end(), place.cells.begin(), place.cells.end());
    zones.resize(cells.size(), std::uint32_t(zone));
    offsets.insert(offsets.end(), place.offsets.begin(), place.offsets.end());
    if (!given.offsets.empty()) offsets.resize(cells.size());
  }
  return snapped;
}

}  // namespace
}  // namespace detail

Snapped Pathfinder::snapped(const PlaceCells& places, double snap, std::span<const Cell> blocked) {
  if (const auto refusal = detail::refuse_snap(data_->model(), places, snap, blocked)) {
    detail::fail(refusal->reason);
  }
  return data_->lend([&](detail::Finder& finder) {
    finder.space.obstacles.assign(blocked);
    return detail::snap_each(finder.space, places, snap);
  });
}

}  // namespace wayfield
