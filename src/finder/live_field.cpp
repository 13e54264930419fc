#include "wayfield/live_field.hpp"

#include <utility>

#include "base/access.hpp"
#include "finder/finder.hpp"
#include "finder/live_field_data.hpp"
#include "finder/time_slices.hpp"

namespace wayfield {

LiveField::LiveField(const Pathfinder& pathfinder, FieldQuery query, bool backward)
    : data_(std::make_unique<detail::LiveFieldData>(detail::Access::inside(pathfinder)->space.model,
                                                    backward)) {
  restart(std::move(query));
}

LiveField LiveField::to(const Pathfinder& pathfinder, FieldQuery query) {
  return {pathfinder, std::move(query), true};
}
LiveField LiveField::from(const Pathfinder& pathfinder, FieldQuery query) {
  return {pathfinder, std::move(query), false};
}

std::optional<std::string> LiveField::refusal(const Pathfinder& pathfinder,
                                              const FieldQuery& query) {
  auto refusal = detail::refuse_live_field(detail::Access::inside(pathfinder)->model(), query);
  return refusal ? std::optional(std::move(refusal->reason)) : std::nullopt;
}

LiveField::LiveField(LiveField&& other) noexcept = default;
LiveField& LiveField::operator=(LiveField&& other) noexcept = default;
LiveField::~LiveField() = default;

bool LiveField::advance(std::uint64_t expansions) { return data_->advance(expansions); }
bool LiveField::run(std::chrono::duration<double> time) {
  return detail::advance_for(time, [&](std::uint64_t expansions) { return advance(expansions); });
}
void LiveField::finish() { advance(~std::uint64_t{0}); }
void LiveField::restart(FieldQuery query) { data_->restart(std::move(query)); }

bool LiveField::done() const { return data_->done(); }
Status LiveField::status() const { return data_->status(); }
std::uint64_t LiveField::expanded() const { return data_->expanded(); }

double LiveField::cost(Cell cell) const { return data_->cost(cell); }

std::vector<double> LiveField::costs_in(Rect area) const {
  if (area.empty()) return {};
  const detail::Shape shape{area.width, area.height};
  std::vector<double> costs(shape.cells(), kInfinity);
  detail::for_each_cell(data_->grid().shape.around(area), [&](Cell cell) {
    costs[std::size_t(cell.y - area.y) * std::size_t(area.width) + std::size_t(cell.x - area.x)] =
        cost(cell);
  });
  return costs;
}

std::optional<Cell> LiveField::next(Cell cell) const {
  if (data_->rebuilds()) return data_->built().next(cell);
  const std::uint8_t direction = data_->direction(cell);
  if (direction == 0 || direction == kNoDirection) return std::nullopt;
  return data_->onward(cell).to;
}

std::optional<std::size_t> LiveField::link(Cell cell) const {
  if (data_->rebuilds()) return data_->built().link(cell);
  if (data_->direction(cell) != kByLink) return std::nullopt;
  return data_->onward(cell).link;
}

Route LiveField::route(Cell cell) const { return data_->route(cell); }

std::optional<Point> LiveField::corner(Cell cell) const { return data_->built().corner(cell); }

Point LiveField::steer(Cell cell, Point offset) const {
  if (data_->spans_floors()) detail::refuse_steering_in_space();
  if (data_->rebuilds()) return data_->built().steer(cell, offset);
  return detail::steer_along(data_->grid(), *data_, cell, offset);
}

}  // namespace wayfield
