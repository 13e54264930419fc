#include "wayfield/field.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "base/cpu.hpp"
#include "search/cell_labels.hpp"

namespace wayfield {
namespace {

using detail::Shape;

Shape shape_of(Rect area) { return area.empty() ? Shape{} : Shape{area.width, area.height}; }

/// The cell is inside.
std::size_t position(Rect area, Cell cell) {
  return std::size_t(std::int64_t{cell.y} - area.y) * std::size_t(area.width) +
         std::size_t(std::int64_t{cell.x} - area.x);
}

template <class T>
std::vector<T> crop(std::span<const T> values, Rect bounds, Rect area, T outside) {
  std::vector<T> cropped(shape_of(area).cells(), outside);
  if (values.empty()) return cropped;
  const Rect seen = Shape{detail::right(bounds), detail::bottom(bounds)}.around(area);
  const int left = std::max(seen.x, bounds.x);
  for (int y = std::max(seen.y, bounds.y); y < detail::bottom(seen) && left < detail::right(seen);
       ++y) {
    std::copy_n(&values[position(bounds, {left, y})], detail::right(seen) - left,
                &cropped[position(area, {left, y})]);
  }
  return cropped;
}

}  // namespace

Field::Field(Status status, std::shared_ptr<const detail::FieldData> data)
    : status_(status), data_(std::move(data)) {}

Rect Field::bounds() const { return data_ ? data_->bounds : Rect{}; }

std::span<const double> Field::costs() const {
  if (!data_) return {};
  return {data_->costs.data(), shape_of(bounds()).cells()};
}

std::span<const std::uint8_t> Field::directions() const {
  if (!data_ || data_->directions.empty()) return {};
  return {data_->directions.data(), shape_of(bounds()).cells()};
}

double Field::cost(Cell cell) const {
  return bounds().contains(cell) ? data_->costs[position(bounds(), cell)] : kInfinity;
}

std::optional<Cell> Field::next(Cell cell) const {
  if (!bounds().contains(cell) || data_->directions.empty()) return std::nullopt;
  const std::uint8_t direction = data_->directions[position(bounds(), cell)];
  if (direction == 0 || direction == kNoDirection) return std::nullopt;
  return detail::moved(cell, direction - 1U);
}

std::uint64_t Field::reached() const {
  return detail::with_isa(detail::chosen_isa(), [all = costs()] {
    return std::uint64_t(std::ranges::count_if(all, [](double cost) { return cost < kInfinity; }));
  });
}

double Field::max_cost() const {
  return detail::with_isa<detail::Isa::avx512>(detail::chosen_isa(), [all = costs()] {
    // Costs sort as their bits do, and a comparison of whole numbers is the quicker.
    std::int64_t highest = 0;
    for (const double cost : all) {
      const auto bits = std::bit_cast<std::int64_t>(cost);
      const std::int64_t finite = -std::int64_t{bits != std::bit_cast<std::int64_t>(kInfinity)};
      highest = std::max(highest, bits & finite);
    }
    return std::bit_cast<double>(highest);
  });
}

std::vector<double> Field::costs_in(Rect area) const {
  return crop(costs(), bounds(), area, kInfinity);
}

std::vector<std::uint8_t> Field::directions_in(Rect area) const {
  return crop(directions(), bounds(), area, kNoDirection);
}

std::vector<std::int32_t> Field::nearest() const {
  constexpr std::int32_t kUnknown = -1;
  const auto ways = directions();
  std::vector<std::int32_t> nearest(ways.size(), kUnknown);
  if (ways.empty()) return nearest;
  // From the last, so that a place that is named twice has its first number.
  for (std::size_t place = data_->places.size(); place-- > 0;) {
    if (const Cell cell = data_->places[place]; cost(cell) < kInfinity) {
      nearest[position(bounds(), cell)] = std::int32_t(place);
    }
  }
  const auto offsets = detail::id_offsets(shape_of(bounds()));
  const auto onward = [&](detail::CellId id) { return id + offsets[ways[id] - 1U]; };
  for (detail::CellId first = 0; first < ways.size(); ++first) {
    if (ways[first] == kNoDirection) continue;
    detail::CellId known = first;
    while (nearest[known] == kUnknown) known = onward(known);
    for (detail::CellId id = first; id != known; id = onward(id)) nearest[id] = nearest[known];
  }
  return nearest;
}

}  // namespace wayfield
