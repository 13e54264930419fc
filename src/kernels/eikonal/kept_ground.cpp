#include "kernels/eikonal/kept_ground.hpp"

#include <algorithm>
#include <utility>

#include "base/cpu.hpp"
#include "kernels/eikonal/tighten.hpp"
#include "search/packing.hpp"

namespace wayfield::detail::eikonal {
namespace {

std::size_t cells_in(Rect area) { return Shape{area.width, area.height}.cells(); }

/// A missing height is guessed from cells that are up to three from a leg.
Rect kept_area(const FieldData& field) { return field.lattice.around(field.bounds, 3); }

/// A copy of one area of a layer, if there is one.
template <class T>
Buffer<T> cut_out(const T* layer, Shape shape, Rect area) {
  if (layer == nullptr) return {};
  Buffer<T> part(cells_in(area));
  for (int y = area.y; y < bottom(area); ++y) {
    std::copy_n(layer + shape.id({area.x, y}), area.width, &part[position_in(area, {area.x, y})]);
  }
  return part;
}

}  // namespace

KeptGround::KeptGround(const Model& model, const Ground& ground, March& march,
                       const FieldData& field)
    : lattice_(model.grid()),
      seeds_(march.seeds().begin(), march.seeds().end()),
      bearings_(cells_in(field.bounds)) {
  const Shape shape = model.shape();
  const Rect bounds = field.bounds;
  with_isa(model.isa(), [&] {
    for (int y = bounds.y; y < bottom(bounds); ++y) {
      const Ray* rays = march.rays() + shape.id({bounds.x, y});
      std::transform(rays, rays + bounds.width, &bearings_[position_in(bounds, {bounds.x, y})],
                     [](Ray ray) { return ray.bearing(); });
    }
  });
  if (bearings_.size() > shape.cells() / 2) march.release_rays();

  const Rect area = kept_area(field);
  masks_ = cut_out(ground.masks, shape, area);
  if (!ground.masks_suffice()) {
    for_each_cell(area, [&](Cell cell) {
      masks_[position_in(area, cell)] = std::uint8_t(ground.moves(cell));
    });
  }
  charges_ = {cut_out(ground.charges.floats, shape, area),
              cut_out(ground.charges.doubles, shape, area)};
  heights_ = {cut_out(ground.heights.floats, shape, area),
              cut_out(ground.heights.doubles, shape, area)};
  const Rules& rules = model.given_rules();
  numbers_ = {ground.scale,
              ground.z_scale,
              double(model.rules().walk),
              rules.max_uphill,
              rules.max_downhill,
              rules.radius,
              ground.disc ? ground.disc->reach() : 0.0};
  if (ground.disc) {
    const Rect seen = seen_by_disc(field);
    hindrances_ = Buffer<Disc::Hindrances>(cells_in(seen));
    for_each_cell(seen, [&](Cell cell) {
      hindrances_[position_in(seen, cell)] = ground.disc->hindrances(cell);
    });
  }
  for (const FieldLink& link : field.links)
    link_costs_.push_back({link.link, model.grid().links[link.link].cost});
  std::ranges::sort(link_costs_, {}, &LinkCost::link);
  lay_ground(field);
}

void KeptGround::lay_ground(const FieldData& field) {
  const auto view = [](const Layer& layer) {
    LayerView seen;
    seen.floats = layer.floats.empty() ? nullptr : layer.floats.data();
    seen.doubles = layer.doubles.empty() ? nullptr : layer.doubles.data();
    return seen;
  };
  ground_.lattice = &lattice_;
  ground_.area = kept_area(field);
  ground_.masks = masks_.data();
  ground_.charges = view(charges_);
  ground_.heights = view(heights_);
  ground_.scale = numbers_[kScale];
  ground_.z_scale = numbers_[kZScale];
  ground_.pace = Pace(Walk(int(numbers_[kWalk])), numbers_[kMaxUphill], numbers_[kMaxDownhill]);
  if (hindrances_.empty()) return;
  ground_.disc.emplace(lattice_, numbers_[kRadius], [this, seen = seen_by_disc(field)](Cell cell) {
    return seen.contains(cell) ? hindrances_[position_in(seen, cell)] : Disc::kWall;
  });
}

Rect KeptGround::seen_by_disc(const FieldData& field) const {
  return field.lattice.around(kept_area(field), std::int64_t(numbers_[kDiscReach]));
}

void KeptGround::for_each_part(auto& kept, const auto& visit) {
  visit(kept.numbers_);
  visit(kept.lattice_.cell_sizes);
  visit(kept.seeds_);
  visit(kept.link_costs_);
  visit(kept.bearings_);
  visit(kept.masks_);
  visit(kept.hindrances_);
  for (auto* layer : {&kept.charges_, &kept.heights_}) {
    visit(layer->floats);
    visit(layer->doubles);
  }
}

std::vector<std::uint8_t> KeptGround::bytes() const {
  std::vector<std::uint8_t> all{kTag};
  for_each_part(*this, [&](const auto& part) { pack(part, all); });
  return all;
}

std::shared_ptr<const FieldLegs> KeptGround::restored(const FieldData& field,
                                                      std::span<const std::uint8_t> bytes) {
  if (bytes.empty() || bytes[0] != kTag) return nullptr;
  bytes = bytes.subspan(1);
  const std::shared_ptr<KeptGround> kept(new KeptGround(field));
  bool whole = true;
  for_each_part(*kept, [&](auto& part) { whole = whole && unpack(bytes, part); });
  if (!whole || !bytes.empty() || !kept->fits(field)) return nullptr;
  kept->lay_ground(field);
  return kept;
}

bool KeptGround::fits(const FieldData& field) const {
  const std::size_t cells = cells_in(kept_area(field));
  const auto is_layer = [&](const Layer& layer) {
    return std::ranges::all_of(std::array{layer.floats.size(), layer.doubles.size()},
                               [&](std::size_t size) { return size == 0 || size == cells; });
  };
  const auto is_priced = [&](const FieldLink& link) {
    return lattice_.shape.contains(link.next) &&
           std::ranges::binary_search(link_costs_, link.link, {}, &LinkCost::link);
  };
  const auto is_sound = [](const Seed& seed) {
    return span(vec(seed.by)) <= 1 && norm(vec(seed.offset)) < 1;
  };
  return numbers_.size() == kNumbers && numbers_[kWalk] >= 0 && numbers_[kWalk] <= 2 &&
         numbers_[kDiscReach] >= 0 && numbers_[kDiscReach] <= 2.0 * kMaxSide &&
         (hindrances_.empty() ||
          (numbers_[kRadius] > 0 && hindrances_.size() == cells_in(seen_by_disc(field)))) &&
         !lattice_.hexagons() && !lattice_.cell_sizes.empty() &&
         bearings_.size() == cells_in(field.bounds) && masks_.size() == cells &&
         is_layer(charges_) && is_layer(heights_) && std::ranges::all_of(field.links, is_priced) &&
         std::ranges::all_of(seeds_, is_sound) && std::ranges::is_sorted(seeds_, {}, &Seed::order);
}

Point KeptGround::way_back(const FieldData& field, Cell cell) const {
  const Vec ray = Ray::of_bearing(bearings_[position_in(field.bounds, cell)]);
  return {-ray.x, -ray.y};
}

std::optional<Point> KeptGround::corner(const FieldData& field, Cell cell) const {
  // It looks only so far ahead, so that it is as quick far from a place as near one.
  const std::size_t ahead = ground_.heights ? 16 : 32;
  if (field.directions[position_in(field.bounds, cell)] == 0) return std::nullopt;
  Course course = trace_course(ground_, trail_of(field), cell, ahead);
  Line& line = course.lines.back();
  line = last_legs(ground_, std::move(line));
  if (line.empty()) return std::nullopt;
  Way way;
  write_way(ground_, course, way);
  if (way.points.size() < 2) return std::nullopt;
  return way.points[way.points.size() - 2];
}

Route KeptGround::route(const FieldData& field, Cell cell) const {
  Way way = way_to(field, cell);
  if (way.points.empty()) return {};
  return route_in(field, std::move(way));
}

std::optional<std::size_t> KeptGround::start(const FieldData& /*field*/, Cell cell) const {
  const Seed* seed = seed_at(seeds_, cell);
  return seed != nullptr ? std::optional<std::size_t>(seed->start) : std::nullopt;
}

Way KeptGround::way_to(const FieldData& field, Cell cell) const {
  Course course = trace_course(ground_, trail_of(field), cell, lattice_.shape.cells());
  for (const std::uint32_t link : course.links) {
    course.link_costs += std::ranges::lower_bound(link_costs_, link, {}, &LinkCost::link)->cost;
  }
  Tightener tightener(ground_, std::move(course));
  Way way;
  // Only labels that were damaged in storage could lead through a wall.
  if (!(tightener.course().price() < kInfinity)) return way;
  while (!tightener.ended()) tightener.advance();
  write_way(ground_, tightener.finish(), way);
  return way;
}

Trail KeptGround::trail_of(const FieldData& field) const {
  const auto cost = [&field](Cell cell) {
    return field.bounds.contains(cell) ? field.costs[position_in(field.bounds, cell)] : kInfinity;
  };
  const auto back = [this, &field](Cell cell) -> Edge {
    const Move move = field.bounds.contains(cell)
                          ? field.directions[position_in(field.bounds, cell)] - 1U
                          : kNoMove;
    if (move < 8) return {lattice_.wrapped(moved(cell, move)), move};
    if (move != kLinkMove) return {cell, kNoMove};
    const FieldLink& link = *std::ranges::lower_bound(
        field.links, lattice_.shape.id(cell), {},
        [&](const FieldLink& one) { return lattice_.shape.id(one.cell); });
    return {link.next, kLinkMove, std::uint32_t(link.link)};
  };
  return {cost, back, [this, &field](Cell cell) { return Vec{} - vec(way_back(field, cell)); },
          seeds_};
}

}  // namespace wayfield::detail::eikonal
