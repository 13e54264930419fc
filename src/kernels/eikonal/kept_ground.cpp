#include "kernels/eikonal/kept_ground.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/cpu.hpp"
#include "kernels/eikonal/tighten.hpp"

namespace wayfield::detail::eikonal {
namespace {

std::size_t position_in(Rect area, Cell cell) {
  return Shape{area.width, area.height}.id(cell - Cell{area.x, area.y});
}

/// A copy of one area of a layer.
template <class T>
Buffer<T> cut_out(const T* layer, Shape shape, Rect area) {
  Buffer<T> part(Shape{area.width, area.height}.cells());
  for (int y = area.y; y < bottom(area); ++y) {
    std::copy_n(layer + shape.id({area.x, y}), area.width, &part[position_in(area, {area.x, y})]);
  }
  return part;
}

struct KeptLayer {
  Buffer<float> floats;
  Buffer<double> doubles;

  /// Copies an area of a layer, and returns a view of the copy.
  LayerView keep(LayerView layer, Shape shape, Rect area) {
    if (layer.floats != nullptr) layer.floats = (floats = cut_out(layer.floats, shape, area)).data();
    if (layer.doubles != nullptr) layer.doubles = (doubles = cut_out(layer.doubles, shape, area)).data();
    return layer;
  }
};

class KeptGround final : public FieldLegs {
 public:
  KeptGround(const GridData& grid, const Ground& ground, March& march, const Task& task,
             const FieldData& field)
      : lattice_(grid), ground_(ground), bearings_(Shape{field.bounds.width, field.bounds.height}.cells()) {
    const Rect bounds = field.bounds;
    with_isa(chosen_isa(), [&] {
      for (int y = bounds.y; y < bottom(bounds); ++y) {
        const Ray* rays = march.rays() + grid.shape.id({bounds.x, y});
        std::transform(rays, rays + bounds.width, &bearings_[position_in(bounds, {bounds.x, y})],
                       [](Ray ray) { return ray.bearing(); });
      }
    });
    for (const Spot& spot : task.start_spots) {
      const Vec ray = march.rays()[grid.shape.id(spot.cell)].offset();
      if (span(ray + vec(spot.offset)) < 0x1p-12) spots_.push_back(spot);
    }
    if (bearings_.size() > grid.shape.cells() / 2) march.release_rays();

    // A missing height is guessed from cells that are up to three from a leg.
    const Rect area = grid.around(bounds, 3);
    masks_ = cut_out(ground.masks, grid.shape, area);
    if (ground.obstacles != nullptr || grid.wraps()) {
      for_each_cell(area, [&](Cell cell) { masks_[position_in(area, cell)] = std::uint8_t(ground.moves(cell)); });
    }
    ground_.lattice = &lattice_;
    ground_.area = area;
    ground_.masks = masks_.data();
    ground_.charges = charges_.keep(ground.charges, grid.shape, area);
    ground_.heights = heights_.keep(ground.heights, grid.shape, area);
    ground_.obstacles = nullptr;
    ground_.far.reset();
    for (const FieldLink& link : field.links) link_costs_[link.link] = grid.links[link.link].cost;
  }

  [[nodiscard]] Point way_back(const FieldData& field, Cell cell) const override {
    const Vec ray = Ray::of_bearing(bearings_[position_in(field.bounds, cell)]);
    return {-ray.x, -ray.y};
  }

  [[nodiscard]] std::optional<Point> corner(const FieldData& field, Cell cell) const override {
    // It looks only so far ahead, so that it is as quick far from a place as near one.
    constexpr std::size_t kStepsAhead = 64;
    if (field.directions[position_in(field.bounds, cell)] == 0) return std::nullopt;
    const Way way = way_to(field, cell, kStepsAhead);
    if (way.points.size() < 2) return std::nullopt;
    return way.points[way.points.size() - 2];
  }

  [[nodiscard]] Route route(const FieldData& field, Cell cell) const override {
    Way way = way_to(field, cell, lattice_.shape.cells());
    if (field.backward) way.reverse();
    return {.status = Status::found,
            .cost = way.arrival.cost,
            .path = std::move(way.path),
            .algorithm = Algorithm::dijkstra,
            .links = std::move(way.links),
            .exact = false,
            .points = std::move(way.points),
            .breaks = std::move(way.breaks)};
  }

 private:
  [[nodiscard]] Way way_to(const FieldData& field, Cell cell, std::size_t most_steps) const {
    Course course = trace_course(ground_, trail_of(field), cell, most_steps);
    for (const std::uint32_t link : course.links) course.link_costs += link_costs_.at(link);
    move_end(ground_, spots_, false, course);
    Tightener tightener(ground_, std::move(course));
    while (!tightener.ended()) tightener.advance();
    Way way;
    write_way(ground_, tightener.finish(), way);
    return way;
  }

  [[nodiscard]] Trail trail_of(const FieldData& field) const {
    const auto cost = [&field](Cell cell) {
      return field.bounds.contains(cell) ? field.costs[position_in(field.bounds, cell)] : kInfinity;
    };
    const auto back = [this, &field](Cell cell) -> Edge {
      const std::uint8_t direction = field.directions[position_in(field.bounds, cell)];
      if (direction == 0) return {cell, kNoMove};
      if (direction != kByLink) return {lattice_.wrapped(moved(cell, direction - 1U)), direction - 1U};
      const FieldLink& link = *std::ranges::lower_bound(
          field.links, lattice_.shape.id(cell), {}, [&](const FieldLink& one) { return lattice_.shape.id(one.cell); });
      return {link.next, kLinkMove, std::uint32_t(link.link)};
    };
    return {cost, back, [this, &field](Cell cell) { return Vec{} - vec(way_back(field, cell)); }};
  }

  Lattice lattice_;
  Ground ground_;
  Buffer<std::uint8_t> bearings_;
  Buffer<std::uint8_t> masks_;
  KeptLayer charges_;
  KeptLayer heights_;
  std::vector<Spot> spots_;
  std::map<std::size_t, double> link_costs_;
};

}  // namespace

std::shared_ptr<const FieldLegs> keep_ground(const GridData& grid, const Ground& ground, March& march,
                                             const Task& task, const FieldData& field) {
  return std::make_shared<KeptGround>(grid, ground, march, task, field);
}

}  // namespace wayfield::detail::eikonal
