#pragma once

#include "model/passage.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// Writes straight legs into a way: their points, and the cells that they pass. Each leg is one
/// that the passage allows, and its ends lie on whole parts of a cell.
class LegWriter {
 public:
  /// The way is empty. Both outlive the writer.
  LegWriter(const Passage& passage, Spot start, Way& way);

  /// Goes on by an offset. From a corner the leg sets out in the cell that lies `toward` it, each
  /// part of which is 1 or -1. That also tells on which side of a border a leg runs along it.
  void go(Point by, Cell toward);
  /// From the centre of a cell to that of another.
  void take_link(std::size_t number, Cell exit);

 private:
  /// Steps round the corner that lies `toward` the present cell, to another of its four cells.
  Cell* go_round(Cell toward, Cell to, Cell* next);
  void add_cells(Point by, Cell first);
  void add_points(Point by, Cell first);

  const Passage& passage_;
  Way& way_;
  Point at_;      ///< The last point, as seen from `cell_`.
  Cell cell_;     ///< The last of the path.
  Point last_{};  ///< The offset of the leg that ended there, if any.
};

}  // namespace wayfield::detail
