#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "grid/bit_plane.hpp"
#include "grid/derived.hpp"
#include "grid/layer_view.hpp"
#include "grid/ranges.hpp"
#include "grid/sides.hpp"
#include "lattice/lattice.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::detail {

/// The cells behind a `Grid`, shared with its pathfinders.
struct GridData : Lattice, EditLog {
  /// `layers` have been checked.
  explicit GridData(Layers layers);

  Values costs;
  Values heights;
  Values friction;
  std::vector<std::uint16_t> classes;
  std::vector<double> class_costs;
  bool timed;
  std::vector<std::uint8_t> driven;  ///< Each is 0 or 1. Empty if no cell is.
  bool all_driven = false;
  BitPlane open;        ///< Floor whose cost, height and friction are finite.
  Buffer<Sides> sides;  ///< Empty until there is a fence or a one-way cell.
  std::size_t fenced_cells = 0;
  std::size_t one_way_cells = 0;
  std::vector<Link> links;
  std::uint64_t link_edits = 0;  ///< How often one has been added or changed.
  /// Both ends of each link whose cost is finite, with its number.
  std::set<std::pair<CellId, std::uint32_t>> link_ends;
  /// The steps that links once offered, before an edit moved or closed them.
  std::set<std::pair<CellId, CellId>> former_links;

  /// The cells that are no walls. It is `open` itself until there is a layer of numbers.
  [[nodiscard]] BitPlane& floor() { return floor_.empty() ? open : floor_; }
  [[nodiscard]] const BitPlane& floor() const { return floor_.empty() ? open : floor_; }
  /// The other cells, as `Layers::wall_bits`.
  [[nodiscard]] std::vector<Word> wall_bits() const;

  [[nodiscard]] Sides sides_at(Cell cell) const {
    return sides.empty() ? Sides{0} : sides[shape.id(cell)];
  }
  [[nodiscard]] std::uint16_t class_at(std::size_t id) const {
    return classes.empty() ? std::uint16_t{0} : classes[id];
  }
  [[nodiscard]] double class_cost(std::size_t id, const Rules& rules) const {
    const std::vector<double>& prices = rules.class_costs.empty() ? class_costs : rules.class_costs;
    return class_at(id) < prices.size() ? prices[class_at(id)] : 1;
  }
  /// An open cell's cost times its class's. A class that is a wall stays one on a free cell.
  [[nodiscard]] double cost_at(std::size_t id, const Rules& rules) const {
    const double factor = class_cost(id, rules);
    return factor == kInfinity ? factor : factor * LayerView(costs).at(id, 1);
  }
  /// The rules as they apply here: with the grid's own costs for its classes if they have none,
  /// and the six moves of hexagons.
  [[nodiscard]] Rules settled(Rules rules) const {
    if (hexagons() && rules.moves == 8) rules.moves = 6;
    if (rules.class_costs.empty()) rules.class_costs = class_costs;
    return rules;
  }
  /// It holds until the next edit.
  [[nodiscard]] const Ranges& ranges() const;

  // These keep the counts and `link_ends` in step, and note no edit.

  /// Gives the bits of `mask` those of `value`. False if they had them.
  bool set_sides(Cell cell, Sides mask, Sides value);
  bool set_fence(Cell from, Cell to, bool barred);
  /// The number is a link's, or the next.
  void set_link(std::size_t number, const Link& link);

  /// Notes an edit. `new_layer` makes everything that was derived start afresh.
  void edited(Rect area, bool new_layer);

 private:
  void update_open(Rect area);

  BitPlane floor_;
  mutable Derived<Ranges> ranges_;
};

}  // namespace wayfield::detail
