#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "grid/bit_plane.hpp"
#include "grid/layer_view.hpp"
#include "grid/shape.hpp"
#include "wayfield/grid.hpp"

namespace wayfield::detail {

class SharedClearance;

/// Bounds on the finite costs. Edits only widen them, which keeps estimates admissible.
struct CostRange {
  double least = kInfinity;
  double greatest = 0;
  double typical_low = 1;  ///< Above 0, and few cells cost less. It only tunes the queues.

  void include(double cost) {
    if (!(cost < kInfinity)) return;
    least = std::min(least, cost);
    greatest = std::max(greatest, cost);
  }
};

/// A low quantile of the costs that are finite and above 0; 1 if there are none.
[[nodiscard]] double typical_low(std::vector<double> costs);

/// The cells behind a `Grid`, shared with its pathfinders.
struct GridData {
  /// `layers` have been checked.
  explicit GridData(Layers layers);

  Shape shape;
  Values costs;
  Values heights;
  std::vector<std::uint16_t> classes;
  std::uint16_t greatest_class = 0;  ///< Edits only raise it.
  std::vector<CellSize> cell_sizes;  ///< One for all rows, or one for each.
  CellSize least_cell_size;
  CostRange cost_range;
  BitPlane floor;  ///< Not a wall.
  BitPlane open;   ///< Floor whose cost and height are finite.

  std::uint64_t revision = 0;
  /// The areas of the latest edits, the newest last, so that what is derived can be mended.
  std::vector<Rect> recent_edits;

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
  [[nodiscard]] std::uint16_t class_at(std::size_t id) const {
    return classes.empty() ? std::uint16_t{0} : classes[id];
  }
  /// Straight-line distance in the map's units, with the cell size of the row midway.
  [[nodiscard]] double distance(Cell a, Cell b) const;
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
};

/// Reaches inside the public classes.
struct Access {
  template <class Public>
  static auto& inside(Public& object) {
    return object.data_;
  }
  template <class Public, class... Parts>
  static Public wrap(Parts... parts) {
    return Public(std::move(parts)...);
  }
};

}  // namespace wayfield::detail
