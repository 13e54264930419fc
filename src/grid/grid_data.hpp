#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "grid/bit_plane.hpp"
#include "grid/derived.hpp"
#include "grid/layer_view.hpp"
#include "grid/ranges.hpp"
#include "grid/shape.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::detail {

class SharedClearance;

/// The cells behind a `Grid`, shared with its pathfinders.
struct GridData : EditLog {
  /// `layers` have been checked.
  explicit GridData(Layers layers);

  Values costs;
  Values heights;
  std::vector<std::uint16_t> classes;
  std::vector<double> class_costs;
  std::vector<CellSize> cell_sizes;  ///< One for all rows, or one for each.
  CellSize least_cell_size;
  BitPlane floor;  ///< Not a wall.
  BitPlane open;   ///< Floor whose cost and height are finite.

  /// Clearance that some pathfinder holds, for others to share. A clone starts with none.
  struct ClearanceCache {
    ClearanceCache() = default;
    ClearanceCache(const ClearanceCache& /*other*/) {}
    ClearanceCache& operator=(const ClearanceCache&) = delete;
    ~ClearanceCache() = default;

    std::mutex mutex;
    std::vector<std::weak_ptr<SharedClearance>> entries;
  };
  mutable ClearanceCache clearances;

  [[nodiscard]] CellSize cell_size(int row) const {
    return cell_sizes[std::min(std::size_t(std::max(row, 0)), cell_sizes.size() - 1)];
  }
  [[nodiscard]] bool even_rows() const { return cell_sizes.size() == 1; }
  [[nodiscard]] bool square_cells() const {
    return even_rows() && cell_sizes[0].x == cell_sizes[0].y;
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
  /// The rules, with the grid's own costs for its classes if they have none.
  [[nodiscard]] Rules priced(Rules rules) const {
    if (rules.class_costs.empty()) rules.class_costs = class_costs;
    return rules;
  }
  /// It holds until the next edit.
  [[nodiscard]] const Ranges& ranges() const;
  /// Straight-line distance in the map's units, with the cell size of the row midway.
  [[nodiscard]] double distance(Cell a, Cell b) const {
    return distance_in_row((a.y + b.y) / 2, a, b);
  }
  /// The same, were every row's cells of this row's size.
  [[nodiscard]] double distance_in_row(int row, Cell a, Cell b) const;
  /// The part of that distance which runs down a column.
  [[nodiscard]] double rows_apart(int row, int other_row) const {
    return std::abs(row - other_row) * cell_size((row + other_row) / 2).y;
  }
  /// The most columns apart that cells of two rows can be, and be within a distance; else -1.
  [[nodiscard]] int columns_within(int row, int other_row, double distance) const;
  /// How many cells a distance can span, at most.
  [[nodiscard]] int cells_within(double distance) const;

  /// Visits the cells that are at most `reach` from `centre`, open or not, as a span of each row.
  template <class Visit>
  void for_each_span_within(Cell centre, double reach, const Visit& visit) const {
    const Rect box = shape.around(centre, cells_within(reach));
    for (int y = box.y; y < bottom(box); ++y) {
      const int columns = columns_within(y, centre.y, reach);
      if (columns >= 0) visit(shape.around({centre.x - columns, y, 2 * columns + 1, 1}));
    }
  }
  template <class Visit>
  void for_each_within(Cell centre, double reach, const Visit& visit) const {
    for_each_span_within(centre, reach, [&](Rect span) { for_each_cell(span, visit); });
  }

  /// Notes an edit. `new_layer` makes everything that was derived start afresh.
  void edited(Rect area, bool new_layer);

 private:
  void update_open(Rect area);

  mutable Derived<Ranges> ranges_;
};

}  // namespace wayfield::detail
