#include "finder/live_starts.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"

namespace wayfield::detail {

LiveStarts::LiveStarts(Workspace& space, const FieldQuery& query)
    : FieldStarts(space, query), space_(space), shape_(space.model->shape()) {
  if (space.model->any_angle()) return;  // Such a field is built anew, and never follows edits.
  for (std::size_t i = 0; i < query.places.size(); ++i) {
    if (!affordable(i)) continue;
    const double cost = query.start_costs.empty() ? 0 : query.start_costs[i];
    places_.push_back({shape_.id(query.places[i]), kBlocked, cost});
  }
  const auto order = [](const Place& place) { return std::pair(place.id, place.cost); };
  if (!std::ranges::is_sorted(places_, {}, order)) sort_by(places_, order);
  places_.erase(std::ranges::unique(places_, {}, &Place::id).begin(), places_.end());
  cells_.clear();
  costs_.clear();
  for (Place& place : places_) {
    if (space.obstacles.can_stand(shape_.cell(place.id))) open(place);
  }
}

bool LiveStarts::follow(std::span<const Rect> edits) {
  const Model& model = *space_.model;
  for (const Rect edit : edits) {
    const Rect area = model.around(edit, model.step_reach());
    if (area.empty()) continue;
    for (int y = area.y; y < bottom(area); ++y) {
      const CellId last = shape_.id({right(area) - 1, y});
      for (auto at = first_from({area.x, y}); at < places_.size() && places_[at].id <= last; ++at) {
        Place& place = places_[at];
        const bool was_open = place.slot != kBlocked;
        if (was_open == space_.obstacles.can_stand(shape_.cell(place.id))) continue;
        if (place.cost < 0 && place.cost <= -raise()) return false;
        was_open ? block(place) : open(place);
      }
    }
  }
  return !empty();
}

double LiveStarts::cost_at(Cell cell) const {
  const std::size_t at = first_from(cell);
  const bool starts =
      at < places_.size() && places_[at].id == shape_.id(cell) && places_[at].slot != kBlocked;
  return starts ? places_[at].cost + raise() : kInfinity;
}

std::size_t LiveStarts::first_from(Cell cell) const {
  return std::size_t(std::ranges::lower_bound(places_, shape_.id(cell), {}, &Place::id) -
                     places_.begin());
}

void LiveStarts::open(Place& place) {
  place.slot = std::uint32_t(cells_.size());
  cells_.push_back(shape_.cell(place.id));
  if (priced()) costs_.push_back(place.cost + raise());
}

void LiveStarts::block(Place& place) {
  const std::uint32_t slot = place.slot;
  places_[first_from(cells_.back())].slot = slot;
  place.slot = kBlocked;
  cells_[slot] = cells_.back();
  cells_.pop_back();
  if (!priced()) return;
  costs_[slot] = costs_.back();
  costs_.pop_back();
}

}  // namespace wayfield::detail
