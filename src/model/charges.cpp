#include "model/charges.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "base/parts.hpp"
#include "grid/balls.hpp"
#include "grid/clearance.hpp"
#include "model/body.hpp"
#include "model/walk_table.hpp"

namespace wayfield::detail {
namespace {

template <class T>
std::vector<T>& layer_in(Values& values, Shape shape) {
  if (!std::holds_alternative<std::vector<T>>(values)) values = std::vector<T>(shape.cells());
  return *std::get_if<std::vector<T>>(&values);
}

/// Whether every charge is a 32-bit cost of its cell's own, or of its class's.
bool charges_fit_floats(const GridData& grid, const Rules& rules) {
  const LayerView costs(grid.costs);
  const auto fits = [&](double cost) {
    if (cost == kInfinity || cost == 1) return true;
    return !costs && cost < std::numeric_limits<float>::max() && float(cost) == cost;
  };
  return costs.doubles == nullptr && !keeps_away(rules) && !folds_friction(grid, rules) &&
         !splits_paces(grid, rules) && std::ranges::all_of(rules.class_costs, fits);
}

double kept_away(double cost, KeepAway rule, double squared_gap) {
  const auto [reach, weight] = rule;
  return squared_gap < reach * reach ? cost * (1 + weight * (1 - std::sqrt(squared_gap) / reach))
                                     : cost;
}

/// For an agent that flies, and keeps away from the walls of every floor.
void mend_in_space(std::vector<double>& charges, const GridData& grid, const Rules& rules,
                   const BitPlane& passable, Rect edited, LayerView friction) {
  const int reach = cells_kept_away(grid, rules, true);
  const Cuboid seen = grid.block_around(edited, 2 * std::int64_t{reach});
  const Buffer<double> squared = squared_clearance_in(grid, passable, seen);
  const Shape kept{seen.width, seen.height * seen.depth};
  const double level = level_cost(grid, rules);
  grid.for_each_slice(grid.block_around(edited, reach), [&](Rect slice) {
    const Voxel first = grid.voxel_of({slice.x, slice.y});
    const Cell corner{seen.x, slice.y - (first.y - seen.y) - (first.z - seen.z) * seen.height};
    for_each_cell(slice, [&](Cell cell) {
      const CellId id = grid.shape.id(cell);
      charges[id] =
          kept_away(grid.cost_at(id, rules), rules.keep_away, squared[kept.id(cell - corner)]) +
          friction.at(id, 0) / level;
    });
  });
}

/// A cell's charge is its cost, raised by `keep_away`; a body pays for the dearest cell under it.
template <class T>
void mend_charges(Values& values, const GridData& grid, const Rules& rules,
                  const BitPlane& passable, Rect area) {
  std::vector<T>& charges = layer_in<T>(values, grid.shape);
  const int side = rules.agent_size;
  const int reach_cells = cells_kept_away(grid, rules);
  const Rect seen = grid.around(area, side - 1);
  const auto squared =
      keeps_away(rules) ? squared_clearance(grid, passable, seen, reach_cells) : Buffer<double>();
  const auto charge_of = [&](Cell cell) {
    const double cost = grid.cost_at(grid.shape.id(cell), rules);
    if (squared.empty()) return T(cost);
    const double gap = squared[Shape{seen.width, seen.height}.id(cell - Cell{seen.x, seen.y})];
    return T(kept_away(cost, rules.keep_away, gap));
  };
  const auto store = [&](Cell place, T charge) { charges[grid.shape.id(place)] = charge; };
  if (side == 1) return for_each_cell(area, [&](Cell cell) { store(cell, charge_of(cell)); });
  fold_body<T>(grid, area, {side, side}, 0, charge_of, std::ranges::max, store);
}

/// Calls `take(place, is_driven)`. A body is driven only where all its cells are.
void for_each_place(const GridData& grid, int side, Rect area, const auto& take) {
  const auto mark = [&](Cell cell) { return grid.driven[grid.shape.id(cell)]; };
  if (side == 1) return for_each_cell(area, [&](Cell cell) { take(cell, mark(cell)); });
  fold_body<std::uint8_t>(grid, area, {side, side}, 1, mark, std::bit_and(), take);
}

}  // namespace

int cells_kept_away(const GridData& grid, const Rules& rules, bool flies) {
  return keeps_away(rules) ? grid.cells_within(rules.keep_away.reach, flies) : 0;
}

double level_cost(const GridData& grid, const Rules& rules) {
  return grid.timed ? 1 : level_pace(rules);
}

bool feels_slopes(const GridData& grid, const Rules& rules) {
  return (LayerView(grid.heights) || rules.headroom) &&
         (!rules.walk_table.empty() || (rules.walk != Walk::distance && !grid.all_driven));
}

bool folds_friction(const GridData& grid, const Rules& rules) {
  // Under a table level ground may be free, and then no charge could stand for the friction.
  return LayerView(grid.friction) && rules.walk_table.empty() && !feels_slopes(grid, rules);
}

bool splits_paces(const GridData& grid, const Rules& rules) {
  return !grid.driven.empty() && rules.walk_table.empty() && feels_slopes(grid, rules);
}

void Charges::mend(const GridData& grid, const Rules& rules, const BitPlane& passable,
                   LayerView own_friction, Rect edited, bool flies) {
  const Shape shape = grid.shape;
  if (linked(kVolumesPart) && flies && keeps_away(rules)) {
    return mend_in_space(layer_in<double>(charges, shape), grid, rules, passable, edited,
                         own_friction);
  }
  const Rect area =
      grid.around(edited, std::int64_t{cells_kept_away(grid, rules)} + rules.agent_size - 1);
  if (charges_fit_floats(grid, rules)) {
    return mend_charges<float>(charges, grid, rules, passable, area);
  }
  mend_charges<double>(charges, grid, rules, passable, area);
  std::vector<double>& charge = layer_in<double>(charges, shape);
  if (folds_friction(grid, rules)) {
    const double level = level_cost(grid, rules);
    for_each_cell(area, [&](Cell place) {
      charge[shape.id(place)] += own_friction.at(shape.id(place), 0) / level;
    });
  } else if (splits_paces(grid, rules)) {
    std::vector<double>& added = layer_in<double>(friction, shape);
    for_each_place(grid, rules.agent_size, area, [&](Cell place, std::uint8_t is_driven) {
      const CellId id = shape.id(place);
      added[id] = own_friction.at(id, 0) + (is_driven != 0 ? std::exchange(charge[id], 0) : 0);
    });
  }
}

}  // namespace wayfield::detail
