#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "grid/bit_plane.hpp"

namespace wayfield::detail {

/// A set of cells, such as a query's goals. Asking it is as quick for 100,000 as for one, and
/// clearing it costs no more than filling it did.
class Places {
 public:
  explicit Places(Shape shape) : shape_(shape) {}

  void clear() {
    if (cells_.size() > 1) {
      for (const Cell cell : cells_) marks_.set(cell, false);
    }
    cells_.clear();
    box_ = {};
  }

  /// For a cell inside the grid. True if it is new.
  bool add(Cell cell) {
    if (contains(cell)) return false;
    if (!cells_.empty() && marks_.empty()) marks_ = sparse_plane(shape_);
    cells_.push_back(cell);
    box_ = including(box_, cell);
    if (cells_.size() == 1) return true;
    marks_.set(cells_.front(), true);
    marks_.set(cell, true);
    return true;
  }

  [[nodiscard]] bool contains(Cell cell) const {
    const bool in_box = (unsigned(cell.x - box_.x) < unsigned(box_.width)) &
                        (unsigned(cell.y - box_.y) < unsigned(box_.height));
    return in_box && (cells_.size() == 1 || marks_.test(cell));
  }

  /// Visits those of an area inside the grid.
  void for_each_in(Rect area, const auto& visit) const {
    if (intersection(area, box_).empty()) return;
    if (cells_.size() == 1) return visit(cells_.front());
    marks_.for_each_near_set(area, 0, visit);
  }

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] Rect box() const { return box_; }

 private:
  Shape shape_;
  std::vector<Cell> cells_;
  Rect box_;
  BitPlane marks_;  ///< Used from the second cell on.
};

/// The columns and rows from a cell to the nearest part of a box. An estimate from these is
/// consistent for any goals in the box, and costs the same however many they are.
[[nodiscard]] inline Cell gap_to(Rect box, Cell cell) {
  return {std::max({box.x - cell.x, cell.x - (right(box) - 1), 0}),
          std::max({box.y - cell.y, cell.y - (bottom(box) - 1), 0})};
}

}  // namespace wayfield::detail
