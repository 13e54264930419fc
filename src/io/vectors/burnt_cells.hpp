#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "io/vectors/cover.hpp"
#include "lattice/shape.hpp"
#include "wayfield/grid.hpp"

namespace wayfield::io {

using detail::operator+;
using detail::operator-;

/// Clockwise, so that each shares a side with the next.
inline constexpr std::array<Cell, 8> kCellsRound = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// A map's layers, and what one layer of features has done to each cell so far.
class BurntCells {
 public:
  /// `prices` are all that will be burnt. Both other arguments must outlive it.
  BurntCells(Layers& layers, const Frame& frame, std::span<const double> prices);

  [[nodiscard]] const Layers& layers() const { return layers_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] bool contains(Cell cell) const {
    return Rect(0, 0, layers_.width, layers_.height).contains(cell);
  }
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return std::size_t(cell.y) * std::size_t(layers_.width) + std::size_t(cell.x);
  }
  [[nodiscard]] Cell cell_of(std::size_t index) const {
    const auto width = std::size_t(layers_.width);
    return {std::int32_t(index % width), std::int32_t(index / width)};
  }
  /// The cell at a column and a row with fractions. It may be off the map.
  [[nodiscard]] Cell cell_at(Point point) const { return frame_.cell_at(frame_.at(point)); }

  [[nodiscard]] bool is_blocked(std::size_t index) const;
  /// Whether this layer has opened the cell, which has not yet been given a height.
  [[nodiscard]] bool is_reopened(std::size_t index) const {
    return marks_[index] == Mark::reopened;
  }
  [[nodiscard]] double cost(std::size_t index) const;
  [[nodiscard]] double height(std::size_t index) const;

  void block(std::size_t index);
  /// A cell keeps the least cost that this layer gives it. Returns whether one was reopened.
  bool price(RowSpan span, double cost);
  /// The same for one open cell, unless it is known to cost no more.
  void cheapen(std::size_t index, double to_cost);
  void set_height(std::size_t index, double height);

 private:
  enum class Mark : std::uint8_t { untouched, priced, reopened };

  [[nodiscard]] bool lacks_friction(std::size_t index) const;

  Layers& layers_;
  const Frame& frame_;
  std::vector<Mark> marks_;
};

}  // namespace wayfield::io
