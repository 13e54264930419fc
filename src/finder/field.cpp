#include "wayfield/field.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/cpu.hpp"
#include "base/fail.hpp"
#include "search/cell_labels.hpp"
#include "search/following.hpp"

namespace wayfield {
namespace {

using detail::position_in;
using detail::Shape;

Shape shape_of(Rect area) { return area.empty() ? Shape{} : Shape{area.width, area.height}; }

template <class T>
std::vector<T> crop(std::span<const T> values, Rect bounds, Rect area, T outside) {
  std::vector<T> cropped(shape_of(area).cells(), outside);
  if (values.empty()) return cropped;
  const Rect seen = Shape{detail::right(bounds), detail::bottom(bounds)}.around(area);
  const int left = std::max(seen.x, bounds.x);
  for (int y = std::max(seen.y, bounds.y); y < detail::bottom(seen) && left < detail::right(seen);
       ++y) {
    std::copy_n(&values[position_in(bounds, {left, y})], detail::right(seen) - left,
                &cropped[position_in(area, {left, y})]);
  }
  return cropped;
}

/// The cell has one.
const FieldLink& link_at(std::span<const FieldLink> listed, Cell cell) {
  return *std::ranges::lower_bound(
      listed, std::pair{cell.y, cell.x}, {},
      [](const FieldLink& link) { return std::pair{link.cell.y, link.cell.x}; });
}

/// Beside a watershed a step may cross it. False if some cells are left to their directions.
bool nearest_by_legs(const detail::FieldData& field, std::span<std::int32_t> nearest) {
  const Rect area = field.bounds;
  bool all = true;
  for (int y = area.y; y < detail::bottom(area); ++y) {
    for (int x = area.x; x < detail::right(area); ++x) {
      const std::size_t at = position_in(area, {x, y});
      if (field.costs[at] == kInfinity) continue;
      const std::optional<std::size_t> start = field.legs->start(field, {x, y});
      if (start) nearest[at] = field.place_numbers[*start];
      all = all && start;
    }
  }
  return all;
}

/// The labels of a field that has directions.
class KeptLabels final : public detail::FieldLabels {
 public:
  explicit KeptLabels(const detail::FieldData& field) : field_(field) {}

  [[nodiscard]] double cost(Cell cell) const override { return at(field_.costs, cell, kInfinity); }
  [[nodiscard]] std::uint8_t direction(Cell cell) const override {
    return at(field_.directions, cell, kNoDirection);
  }
  [[nodiscard]] detail::Edge onward(Cell cell) const override {
    const detail::Move move = detail::move_toward(direction(cell));
    if (move == detail::kLinkMove || detail::is_high(move)) {
      const FieldLink& link =
          link_at(detail::is_high(move) ? field_.high_steps : field_.links, cell);
      return {link.next, move, std::uint32_t(link.link)};
    }
    const Cell offset = field_.offsets[direction(cell) - 1U];
    return {field_.lattice.wrapped({cell.x + offset.x, cell.y + offset.y}), move};
  }
  [[nodiscard]] bool may_step(Cell from, detail::Move move) const override {
    if (field_.ruled && direction(from) != move + 1) return false;
    if (field_.moves.empty()) return true;
    const Cell searched =
        field_.backward ? field_.lattice.wrapped(detail::moved(from, move)) : from;
    return detail::holds(at(field_.moves, searched, std::uint8_t{0}),
                         field_.backward ? detail::opposite(move) : move);
  }
  [[nodiscard]] std::optional<Point> way_back(Cell cell) const override {
    return field_.legs ? std::optional(field_.legs->way_back(field_, cell)) : std::nullopt;
  }

 private:
  template <class T>
  [[nodiscard]] T at(const detail::Buffer<T>& values, Cell cell, T outside) const {
    return field_.bounds.contains(cell) ? values[position_in(field_.bounds, cell)] : outside;
  }

  const detail::FieldData& field_;
};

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
  return bounds().contains(cell) ? data_->costs[position_in(bounds(), cell)] : kInfinity;
}

Cell Field::cell_of(Voxel voxel) const {
  return data_ ? data_->lattice.cell_or_outside(voxel) : Cell{};
}

std::optional<Cell> Field::next(Cell cell) const {
  if (!bounds().contains(cell) || data_->directions.empty()) return std::nullopt;
  const std::uint8_t direction = data_->directions[position_in(bounds(), cell)];
  if (direction == 0 || direction == kNoDirection) return std::nullopt;
  return KeptLabels(*data_).onward(cell).to;
}

Route Field::route(Cell cell) const {
  if (!data_) return {status_};
  if (!data_->lattice.shape.contains(cell)) return {Status::out_of_bounds};
  if (data_->directions.empty()) return {Status::unsupported};
  if (cost(cell) == kInfinity)
    return {.status = data_->limited ? Status::beyond_max_cost : Status::unreachable,
            .exact = data_->exact};
  Route route{Status::out_of_memory};
  std::ignore = detail::within_memory([&] {
    route = data_->legs
                ? data_->legs->route(*data_, cell)
                : detail::route_along(data_->lattice, KeptLabels(*data_), cell, data_->backward);
  });
  return route;
}

Point Field::steer(Cell cell, Point offset) const {
  if (directions().empty()) return {};
  if (data_->offsets.size() > detail::kFirstVertical) detail::refuse_steering_in_space();
  return detail::steer_along(data_->lattice, KeptLabels(*data_), cell, offset);
}

std::optional<std::size_t> Field::link(Cell cell) const {
  if (links().empty() || !bounds().contains(cell) ||
      data_->directions[position_in(bounds(), cell)] != kByLink) {
    return std::nullopt;
  }
  return link_at(data_->links, cell).link;
}

std::span<const FieldLink> Field::links() const {
  if (!data_) return {};
  return data_->links;
}

std::optional<Point> Field::corner(Cell cell) const {
  if (cost(cell) == kInfinity || !data_->legs) return std::nullopt;
  std::optional<Point> corner;
  std::ignore = detail::within_memory([&] { corner = data_->legs->corner(*data_, cell); });
  return corner;
}

bool Field::exact() const { return !data_ || data_->exact; }

std::uint64_t Field::reached() const {
  return detail::with_isa(detail::chosen_isa(), [all = costs()] {
    return std::uint64_t(std::ranges::count_if(all, [](double cost) { return cost < kInfinity; }));
  });
}

double Field::min_cost() const { return data_ ? data_->min_cost : 0; }

double Field::max_cost() const {
  if (min_cost() < 0) {
    double highest = min_cost();
    for (const double cost : costs())
      highest = cost < kInfinity ? std::max(highest, cost) : highest;
    return highest;
  }
  return detail::with_isa<detail::Isa::avx512>(detail::chosen_isa(), [all = costs()] {
    // Costs from 0 up sort as their bits do, and a comparison of whole numbers is the quicker.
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
  if (ways.empty() || data_->places.empty()) return {};
  std::vector<std::int32_t> nearest(ways.size(), kUnknown);
  // A cell that is named twice has the number of its cheapest start, and of equals the first.
  const std::vector<double>& starts = data_->start_costs;
  for (std::size_t place = 0; place < data_->places.size(); ++place) {
    const Cell cell = data_->places[place];
    if (!bounds().contains(cell) || ways[position_in(bounds(), cell)] != 0) continue;
    std::int32_t& known = nearest[position_in(bounds(), cell)];
    if (known == kUnknown || (!starts.empty() && starts[place] < starts[std::size_t(known)])) {
      known = std::int32_t(place);
    }
  }
  const bool all_known = data_->legs && nearest_by_legs(*data_, nearest);
  const Rect area = bounds();
  const auto offsets = detail::id_offsets(shape_of(area));
  const std::uint8_t first_far = data_->lattice.wraps() ? 0 : kFirstLeap;
  const auto onward = [&](detail::CellId id) {
    if (ways[id] < first_far) return id + offsets[ways[id] - 1U];
    const Cell inside = shape_of(area).cell(id);
    const Cell cell{area.x + inside.x, area.y + inside.y};
    return detail::CellId(position_in(area, next(cell).value_or(cell)));
  };
  for (detail::CellId first = 0; !all_known && first < ways.size(); ++first) {
    if (ways[first] == kNoDirection) continue;
    detail::CellId known = first;
    while (nearest[known] == kUnknown && ways[known] != 0) known = onward(known);
    for (detail::CellId id = first; id != known; id = onward(id)) nearest[id] = nearest[known];
  }
  // A cell that is out of sight may have a direction, but it has no cost.
  std::ranges::transform(nearest, costs(), nearest.begin(), [&](std::int32_t place, double cost) {
    if (cost == kInfinity || place == kUnknown) return kUnknown;
    return data_->zones.empty() ? place : std::int32_t(data_->zones[std::size_t(place)]);
  });
  return nearest;
}

FieldQuery Field::as_places(double factor) const {
  FieldQuery query;
  query.places.reserve(reached());
  query.start_costs.reserve(query.places.capacity());
  detail::for_each_cell(bounds(), [&](Cell cell) {
    if (cost(cell) == kInfinity) return;
    query.places.push_back(cell);
    query.start_costs.push_back(cost(cell) * factor);
  });
  return query;
}

}  // namespace wayfield
