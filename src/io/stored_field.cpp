#include "wayfield/stored_field.hpp"

#include <algorithm>
#include <iterator>

#include "base/access.hpp"
#include "kernels/kernels.hpp"
#include "search/field_data.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

void require_intact(bool intact) {
  if (!intact) throw Error("this stored field is damaged");
}

template <class T>
detail::Buffer<T> buffer_of(std::span<const T> values, Rect bounds) {
  require_intact(values.size() == detail::Shape{bounds.width, bounds.height}.cells());
  detail::Buffer<T> buffer(values.size());
  std::ranges::copy(values, buffer.data());
  return buffer;
}

}  // namespace

FieldExtras extras_of(const Field& field) {
  if (field.directions().empty())
    throw Error("the field has no directions, so its costs are all there is to store");
  const detail::FieldData& data = *detail::Access::inside(field);
  const detail::Lattice& lattice = data.lattice;
  FieldExtras extras{{lattice.shape.width, lattice.shape.height},
                     lattice.hex,
                     lattice.wrap,
                     data.backward,
                     data.limited,
                     data.ruled};
  for (const Cell offset : data.offsets) extras.offsets.push_back({offset.x, offset.y});
  std::vector<FieldLink> listed;
  std::ranges::merge(data.links, data.high_steps, std::back_inserter(listed),
                     [&](const FieldLink& one, const FieldLink& other) {
                       return lattice.shape.id(one.cell) < lattice.shape.id(other.cell);
                     });
  for (const auto& [cell, next, link] : listed) {
    extras.links.push_back({cell.x, cell.y, next.x, next.y, int(link)});
  }
  if (!data.moves.empty()) extras.moves = {data.moves.data(), field.costs().size()};
  extras.exact = data.exact;
  if (lattice.volume) extras.depth = lattice.floors;
  if (data.legs) extras.legs = data.legs->bytes();
  return extras;
}

Field restored_field(Rect bounds, std::span<const double> costs,
                     std::span<const std::uint8_t> directions, const FieldExtras& extras) {
  const auto [width, rows] = extras.size;
  const int depth = extras.depth.value_or(1);
  require_intact(std::min({width, rows, depth}) > 0 && rows % depth == 0 && rows <= kMaxRows &&
                 std::max({width, rows / depth, depth}) <= kMaxSide);
  const detail::Lattice lattice(Layers{.width = width,
                                       .height = rows / depth,
                                       .cell_sizes = {CellSize{}},
                                       .hex = extras.hex,
                                       .wrap = extras.wrap,
                                       .depth = extras.depth});
  require_intact(!bounds.empty() && lattice.shape.around(bounds) == bounds);
  auto field = std::make_shared<detail::FieldData>(
      detail::FieldData{lattice, extras.backward, extras.limited, extras.ruled, bounds});
  field->costs = buffer_of(costs, bounds);
  field->directions = buffer_of(directions, bounds);
  field->min_cost = std::ranges::min(costs);
  if (!extras.moves.empty()) field->moves = buffer_of(extras.moves, bounds);
  for (const auto& [x, y] : extras.offsets) {
    require_intact(std::min(x, y) >= -kMaxRows && std::max(x, y) <= kMaxRows);
    field->offsets.push_back({x, y});
  }
  std::size_t at = 0;
  detail::for_each_cell(bounds, [&](Cell cell) {
    const std::uint8_t direction = directions[at++];
    if (direction != kByLink && !detail::is_high(detail::move_toward(direction))) {
      return require_intact(direction <= extras.offsets.size() || direction == kNoDirection);
    }
    const std::size_t known = field->links.size() + field->high_steps.size();
    require_intact(known < extras.links.size());
    const auto& [x, y, next_x, next_y, link] = extras.links[known];
    require_intact(cell == Cell{x, y} && link >= 0);
    (direction == kByLink ? field->links : field->high_steps)
        .push_back({cell, {next_x, next_y}, std::size_t(link)});
  });
  field->exact = extras.exact;
  if (!extras.legs.empty()) {
    field->legs = detail::restored_legs(*field, extras.legs);
    require_intact(field->legs != nullptr);
  }
  return detail::Access::wrap<Field>(Status::found, std::move(field));
}

}  // namespace wayfield
