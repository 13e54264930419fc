// Moving places that are blocked to the nearest open cells.

#include "finder/end_spots.hpp"
#include "finder/ends.hpp"
#include "finder/finder.hpp"
#include "finder/zones.hpp"

namespace wayfield {
namespace detail {
namespace {

void offer_allowed_cells(Workspace& space, Spot spot, const auto& allows, Nearest& nearest) {
  const BitPlane& footing = space.model->footing();
  nearest.offer_around(
      *space.model, spot, [&](int y, int word) { return footing.row(y)[word]; },
      [&](Cell cell) {
        return distance_to(*space.model, cell, spot) <= inclusive(nearest.distance()) &&
               space.obstacles.can_stand(cell) && allows(cell);
      },
      true);
}

/// Leaves in `open` the cells that the place goes to, which are none if it stays. Returns how far.
double snap_place(Workspace& space, Aims place, double snap, const SnapGuide& guide, Places& open) {
  Nearest nearest(open, snap);
  const EndSpots spots(*space.model, space.obstacles, place.offsets, EndSpots::Use::route);
  const RoomTest has_room(*space.model, space.active_obstacles(), guide.heading);
  for (std::size_t i = 0; i < place.size(); ++i) {
    if (spots.find(place.cells[i], i) && has_room(place.cells[i])) return 0;
  }
  for (std::size_t i = 0; snap > 0 && i < place.size(); ++i) {
    const bool anchored = !guide.anchors.empty();
    const Point anchor = anchored ? guide.anchors[i] : place[i].offset;
    const Spot spot = anchored && place.size() == 1 ? Spot{place.cells[i], anchor} : place[i];
    if (guide.allows) {
      const auto allows = [&](Cell to) {
        return has_room(to) && !snaps_through_wall(space, spot.cell, to) &&
               guide.allows(spot.cell, anchor, to);
      };
      offer_allowed_cells(space, spot, allows, nearest);
    } else {
      offer_open_cells(space, spot, has_room, nearest);
    }
  }
  return open.empty() ? 0 : nearest.distance();
}

Snapped snap_each(Workspace& space, const PlaceCells& given, double snap, SnapGuide guide) {
  const ZoneList places(given.cells, given.zones, given.offsets);
  const ZoneList anchored(given.cells, given.zones, guide.anchors);
  Snapped snapped;
  auto& [cells, zones, offsets] = snapped.places;
  Places open(space.model->shape());
  for (std::size_t zone = 0; zone < places.size(); ++zone) {
    guide.anchors = anchored[zone].offsets;
    snapped.moved.push_back(snap_place(space, places[zone], snap, guide, open));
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

Snapped Pathfinder::snapped(const PlaceCells& places, double snap, std::span<const Cell> blocked,
                            const SnapGuide& guide) {
  if (const auto refusal = detail::refuse_snap(data_->model(), places, snap, blocked)) {
    detail::fail(refusal->reason);
  }
  const auto is_near = [](Point anchor) {
    return std::abs(anchor.x) <= 1 && std::abs(anchor.y) <= 1;
  };
  if (!guide.anchors.empty() && (guide.anchors.size() != places.cells.size() ||
                                 !std::ranges::all_of(guide.anchors, is_near))) {
    detail::fail("`anchors` must be one for each cell, and each from -1 to 1");
  }
  return data_->lend([&](detail::Finder& finder) {
    finder.space.obstacles.assign(blocked);
    return detail::snap_each(finder.space, places, snap, guide);
  });
}

}  // namespace wayfield
