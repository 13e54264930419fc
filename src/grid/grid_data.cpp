#include "grid/grid_data.hpp"

#include <algorithm>
#include <cmath>

#include "base/cpu.hpp"

namespace wayfield::detail {
namespace {

void clear_walls(BitPlane& floor, const std::vector<Word>& walls) {
  floor.change_words(floor.shape().whole(), [&](Word& word, Word bits, Cell first, int count) {
    const std::size_t id = floor.shape().id(first);
    Word part = walls[id / 64] >> (id % 64);
    if (int(id % 64) + count > 64) part |= walls[id / 64 + 1] << (64 - id % 64);
    word &= ~(part & bits);
  });
}

}  // namespace

GridData::GridData(Layers layers)
    : Lattice(layers),
      costs(std::move(layers.costs)),
      heights(std::move(layers.heights)),
      friction(std::move(layers.friction)),
      classes(std::move(layers.classes)),
      class_costs(std::move(layers.class_costs)),
      timed(layers.timed),
      driven(std::move(layers.driven)),
      open(shape) {
  for (std::uint8_t& mark : driven) mark = std::uint8_t{mark != 0};
  if (std::ranges::find(driven, 1) == driven.end()) driven = std::vector<std::uint8_t>();
  all_driven = !driven.empty() && std::ranges::find(driven, 0) == driven.end();
  open.fill(shape.whole(), true);
  with_isa(chosen_isa(), [&] {
    if (const std::uint8_t* walls = layers.walls.data(); !layers.walls.empty()) {
      open.clear_where(shape.whole(), [walls](std::size_t id) { return walls[id] != 0; });
    }
    if (!layers.wall_bits.empty()) clear_walls(open, std::exchange(layers.wall_bits, {}));
    update_open(shape.whole());
  });
  for (CellId id = 0; id < layers.one_way.size(); ++id) {
    const OneWay direction = layers.one_way[id];
    if (direction != OneWay::none) set_sides(shape.cell(id), kOneWayBits, against(direction));
  }
  for (const auto& [from, to, one_way] : layers.fences) {
    set_fence(from, to, true);
    if (!one_way) set_fence(to, from, true);
  }
  for (const Link& link : layers.links) set_link(links.size(), link);
}

std::vector<Word> GridData::wall_bits() const {
  std::vector<Word> walls((shape.cells() + 63) / 64);
  for (int y = 0; y < shape.height; ++y) {
    const Word* row = floor().row(y);
    for (int x = 0; x < shape.width; x += 64) {
      const int count = std::min(64, shape.width - x);
      const Word part = ~row[x / 64] & ~Word{0} >> (64 - count);
      const std::size_t id = shape.id({x, y});
      walls[id / 64] |= part << (id % 64);
      if (int(id % 64) + count > 64) walls[id / 64 + 1] |= part >> (64 - id % 64);
    }
  }
  return walls;
}

bool GridData::set_sides(Cell cell, Sides mask, Sides value) {
  const Sides before = sides_at(cell);
  const auto after = Sides((before & ~mask) | (value & mask));
  if (after == before) return false;
  if (sides.empty()) sides = Buffer<Sides>(shape.cells());
  sides[shape.id(cell)] = after;
  fenced_cells += std::size_t{(after & kFenceBits) != 0} - std::size_t{(before & kFenceBits) != 0};
  one_way_cells += std::size_t{after > kFenceBits} - std::size_t{before > kFenceBits};
  return true;
}

bool GridData::set_fence(Cell from, Cell to, bool barred) {
  return set_sides(from, Sides(moves_between(from, to)), barred ? kFenceBits : Sides{0});
}

void GridData::set_link(std::size_t number, const Link& link) {
  ++link_edits;
  const bool known = number < links.size();
  if (!known) links.push_back(link);
  const Link before = std::exchange(links[number], link);
  if (known) former_links.emplace(shape.id(before.from), shape.id(before.to));
  if (known && !before.one_way) former_links.emplace(shape.id(before.to), shape.id(before.from));
  for (const Cell end : {before.from, before.to}) link_ends.erase({shape.id(end), number});
  if (link.cost == kInfinity) return;
  for (const Cell end : {link.from, link.to}) link_ends.emplace(shape.id(end), number);
}

const Ranges& GridData::ranges() const {
  return ranges_.current(*this, 0, [&](Ranges& ranges, Rect area) {
    ranges.mend(shape, LayerView(costs), LayerView(friction), classes, area);
  });
}

void GridData::update_open(Rect area) {
  if (!LayerView(costs) && !LayerView(heights) && !LayerView(friction)) return;
  if (floor_.empty()) floor_ = open;
  open.copy(floor_, area);
  for (const Values* values : {&costs, &heights, &friction}) {
    LayerView(*values).visit([&](const auto* layer) {
      open.clear_where(area, [layer](std::size_t id) { return !std::isfinite(layer[id]); });
    });
  }
}

void GridData::edited(Rect area, bool new_layer) {
  update_open(area);
  log(area, new_layer, shape);
}

}  // namespace wayfield::detail
