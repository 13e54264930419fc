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

/// The cell has one.
const FieldLink& link_at(const detail::FieldData& field, Cell cell) {
  return *std::ranges::lower_bound(
      field.links, field.shape.id(cell), {},
      [&](const FieldLink& link) { return field.shape.id(link.cell); });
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
  if (direction == kByLink) return link_at(*data_, cell).next;
  const Cell offset = data_->offsets[direction - 1U];
  const Cell image{cell.x + offset.x, cell.y + offset.y};
  const Shape shape = data_->shape;
  if (shape.contains(image)) return image;
  return Cell{detail::modulo(image.x, shape.width), detail::modulo(image.y, shape.height)};
}

std::optional<std::size_t> Field::link(Cell cell) const {
  if (links().empty() || !bounds().contains(cell) ||
      data_->directions[position(bounds(), cell)] != kByLink) {
    return std::nullopt;
  }
  return link_at(*data_, cell).link;
}

std::span<const FieldLink> Field::links() const {
  if (!data_) return {};
  return data_->links;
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
  const Rect area = bounds();
  const auto offsets = detail::id_offsets(shape_of(area));
  const std::uint8_t first_far = data_->wraps ? 0 : kFirstLeap;
  const auto onward = [&](detail::CellId id) {
    if (ways[id] < first_far) return id + offsets[ways[id] - 1U];
    const Cell inside = shape_of(area).cell(id);
    const Cell cell{area.x + inside.x, area.y + inside.y};
    return detail::CellId(position(area, next(cell).value_or(cell)));
  };
  for (detail::CellId first = 0; first < ways.size(); ++first) {
    if (ways[first] == kNoDirection) continue;
    detail::CellId known = first;
    while (nearest[known] == kUnknown) known = onward(known);
    for (detail::CellId id = first; id != known; id = onward(id)) nearest[id] = nearest[known];
  }
  return nearest;
}

}  // namespace wayfield
