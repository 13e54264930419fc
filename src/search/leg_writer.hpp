#pragma once

#include "model/passage.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// The nearest cell to one that may be past an edge that does not wrap.
[[nodiscard]] inline Cell held_on_map(const Lattice& lattice, Cell cell) {
  return {wraps_x(lattice.wrap) ? cell.x : std::clamp(cell.x, 0, lattice.shape.width - 1),
          wraps_y(lattice.wrap) ? cell.y : std::clamp(cell.y, 0, lattice.shape.height - 1)};
}

/// Writes straight legs into a way: their points, and the cells that they pass. Each leg is one
/// that the passage allows, and its ends lie on whole parts of a cell.
class LegWriter {
 public:
  /// The way is empty. Both outlive the writer.
  LegWriter(const Passage& passage, Spot start, Way& way);

  /// Goes on by an offset. From a corner the leg sets out in the cell that lies `toward` it, each
  /// part of which is 1 or -1. That also tells on which side of a border a leg runs along it.
  void go(Point by, Cell toward);
  /// Instead of that, for legs that keep clear of every wall and fence. Their ends may lie
  /// anywhere.
  void glide(Point by);
  /// From the centre of a cell to that of another.
  void take_link(std::size_t number, Cell exit);

 private:
  /// Steps round the corner that lies `toward` the present cell, to another of its four cells.
  /// It writes no more than `most`, which is at least 2.
  Cell* go_round(Cell toward, Cell to, Cell* next, int most);
  void add_cells(Point by, Cell first);
  void add_points(Point by, Cell first);

  const Passage& passage_;
  Way& way_;
  Point at_;      ///< The last point, as seen from `cell_`.
  Cell cell_;     ///< The last of the path.
  Point last_{};  ///< The offset of the leg that ended there, if any.
};

}  // namespace wayfield::detail
