#pragma once

// A wall blocks whole cells, so a road that only runs beside it reopens some of them. Such a cell
// belongs to the road's bank: it gets a fence toward each neighbour that the road cannot see for
// the wall. A road that crosses the wall sees both banks, and so it is a bridge.
//
// Coordinates are columns and rows with fractions.

#include <map>
#include <memory>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "io/vectors/burnt_cells.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {

/// Tells the points of a polygon, from the few edges in their row of cells.
class PolygonRows {
 public:
  PolygonRows(const Polygon& polygon, std::int32_t rows);
  [[nodiscard]] bool covers(Point point) const;

 private:
  std::multimap<double, Segment> edges_;
};

/// Counts the layers: first the polygons of one, and then its walls, lines and points together.
using BurnRound = std::uint16_t;

/// A straight part of a burnt feature, within one cell.
struct RoadPiece {
  Segment course;
  double price = 0;
  BurnRound round = 0;
  std::size_t number = 0;
  /// The polygon that it is of, if any. No wall counts within that.
  std::shared_ptr<const PolygonRows> area{};
};

using PiecesByCell = std::map<std::size_t, std::vector<RoadPiece>>;

/// Each fence is a pair of cells, with the lower first.
class FenceSet {
 public:
  void add(std::size_t one, std::size_t other) { pairs_.insert(std::minmax(one, other)); }
  void remove(std::size_t one, std::size_t other) { pairs_.erase(std::minmax(one, other)); }
  [[nodiscard]] bool has(std::size_t one, std::size_t other) const {
    return pairs_.contains(std::minmax(one, other));
  }
  [[nodiscard]] const auto& pairs() const { return pairs_; }

 private:
  std::set<std::pair<std::size_t, std::size_t>> pairs_;
};

/// Keeps the banks of `walls` apart. `pieces` has every open cell that one of them runs through.
/// Where roads on two banks share a cell, the first has it, and the other moves onto its own bank.
[[nodiscard]] FenceSet fence_banks(const PiecesByCell& pieces, std::span<const Geometry> walls,
                                   BurntCells& cells);

/// A diagonal step needs both cells beside it, and a line's own cells hold only one of them. This
/// opens the other, if it `may_open` and if that joins nothing that was apart.
void open_shoulders(const Polyline& road, const std::function<bool(std::size_t)>& may_open,
                    FenceSet& fences, BurntCells& cells);

/// Notes where walls and features are burnt, and applies those two once the last layer is.
class ReopenedCells {
 public:
  explicit ReopenedCells(const CellLayout& map) : map_(map) {}

  [[nodiscard]] std::span<const Geometry> walls() const { return walls_; }

  void next_round();
  void add_wall(Geometry wall) { walls_.push_back(std::move(wall)); }
  /// `has_edge` is false for cells that lie wholly inside a polygon.
  void block(RowSpan span, bool has_edge, BurntCells& cells);
  void add_polygons(const std::vector<Polygon>& polygons, std::span<const double> prices);
  /// `spans` are its cells. A point is a line of one vertex.
  void add_line(const Polyline& line, std::span<const RowSpan> spans, double price, bool reopens);

  void finish(Layers& layers);

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return std::size_t(cell.y) * std::size_t(map_.frame.width) + std::size_t(cell.x);
  }
  void for_each_piece(const Polyline& line,
                      const std::function<void(const Segment&, std::size_t)>& visit) const;

  const CellLayout& map_;
  std::vector<Geometry> walls_;
  BurnRound round_ = 0;
  std::vector<BurnRound> blocked_in_;  ///< For each cell, like the next; or empty with no wall.
  std::vector<bool> has_edge_;
  PiecesByCell pieces_;
  std::size_t piece_count_ = 0;
  std::vector<std::pair<Polyline, BurnRound>> roads_;  ///< The lines that reopened a cell.
};

}  // namespace wayfield::io
