#include "finder/field_starts.hpp"

#include <algorithm>

#include "finder/end_spots.hpp"

namespace wayfield::detail {

FieldStarts::FieldStarts(Workspace& space, const FieldQuery& query) : query_(query) {
  space.starts.clear();
  cells_.reserve(query.places.size());
  costs_.reserve(query.start_costs.size());
  const EndSpots spots(*space.model, space.obstacles, query.offsets, EndSpots::Use::field);
  for (std::size_t i = 0; i < query.places.size(); ++i) {
    const std::optional<Spot> spot = spots.find(query.places[i], i);
    if (!spot) continue;
    any_open_ = true;
    if (priced() ? !affordable(i) : !space.starts.add(spot->cell) && query.offsets.empty()) {
      continue;
    }
    cells_.push_back(spot->cell);
    if (space.model->any_angle()) numbers_.push_back(std::int32_t(i));
    if (priced()) costs_.push_back(query.start_costs[i]);
    if (!query.offsets.empty()) spots_.push_back(*spot);
  }
  if (!costs_.empty()) least_ = std::ranges::min(costs_) + 0.0;  // The sum turns -0 into 0.
  raise_ = least_ < 0 ? -least_ : 0;
  for (double& cost : costs_) cost += raise_;
}

Status FieldStarts::failure(bool backward) const {
  if (!any_open_) return backward ? Status::goal_blocked : Status::start_blocked;
  return query_.max_cost < kInfinity ? Status::beyond_max_cost : Status::unreachable;
}

Task FieldStarts::task(Workspace& space, bool backward) const {
  return {.starts = cells_,
          .start_costs = costs_,
          .start_spots = spots_,
          .max_cost = inclusive(query_.max_cost + raise_),
          .backward = backward,
          .obstacles = space.active_obstacles(),
          .own_rule = space.active_rule(),
          .start_heading = query_.start_heading,
          .goal_heading = query_.goal_heading};
}

void FieldStarts::finish(FieldData& field) const {
  field.places = query_.places;
  for (std::size_t i = 0; i < spots_.size(); ++i)
    field.places[std::size_t(numbers_[i])] = spots_[i].cell;
  field.start_costs = query_.start_costs;
  field.place_numbers = numbers_;
  field.zones = query_.zones;
  const Rect bounds = field.bounds;
  const Shape shape{bounds.width, bounds.height};
  // Off its centre, or between two headings, a place need not have its own cost.
  field.min_cost = spots_.empty() && !(query_.start_heading && query_.goal_heading)
                       ? least_
                       : std::ranges::min(std::span(field.costs.data(), shape.cells())) - raise_;
  if (raise_ == 0) return;
  for (double& cost : std::span(field.costs.data(), shape.cells())) cost -= raise_;
  // A place that kept its own cost has just that, without the rounding of the way up and down.
  for (std::size_t i = 0; i < field.places.size(); ++i) {
    if (!bounds.contains(field.places[i])) continue;
    double& cost = field.costs[shape.id(field.places[i] - Cell{bounds.x, bounds.y})];
    const double own = field.start_costs[i];
    if (own >= least_ && cost == (own + raise_) - raise_) cost = own + 0.0;
  }
}

}  // namespace wayfield::detail
