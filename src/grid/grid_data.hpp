#pragma once

#include <algorithm>
#include <cstdint>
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

namespace wayfield::detail {

class SharedClearance;

/// The cells behind a `Grid`, shared with its pathfinders.
struct GridData : EditLog {
  /// `layers` have been checked.
  explicit GridData(Layers layers);

  Values costs;
  Values heights;
  std::vector<std::uint16_t> classes;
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
  [[nodiscard]] std::uint16_t class_at(std::size_t id) const {
    return classes.empty() ? std::uint16_t{0} : classes[id];
  }
  /// It holds until the next edit.
  [[nodiscard]] const Ranges& ranges() const;
  /// Straight-line distance in the map's units, with the cell size of the row midway.
  [[nodiscard]] double distance(Cell a, Cell b) const;
  /// The most columns apart that cells of two rows can be, and be within a distance; else -1.
  [[nodiscard]] int columns_within(int row, int other_row, double distance) const;
  /// How many cells a distance can span, at most.
  [[nodiscard]] int cells_within(double distance) const;

  /// Visits the cells that are at most `reach` from `centre`, open or not.
  template <class Visit>
  void for_each_within(Cell centre, double reach, const Visit& visit) const {
    for_each_cell(shape.around(centre, cells_within(reach)), [&](Cell cell) {
      if (distance(cell, centre) <= reach) visit(cell);
    });
  }

  /// Notes an edit. `new_layer` makes everything that was derived start afresh.
  void edited(Rect area, bool new_layer);

 private:
  void update_open(Rect area);

  mutable Derived<Ranges> ranges_;
};

}  // namespace wayfield::detail
