#pragma once

#include <array>
#include <cstdint>

#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// Coordinates in which every cell has the same moves. For hexagons they are axial: each two rows,
/// or columns, slide by one cell. Squares stay where they are.
///
///     a b c        . a b c
///      d e f       . d e f
///     g h i        g h i .
class Axes {
 public:
  /// For squares, where `moves` is not needed.
  explicit Axes(Shape of_squares = {}) : shape(of_squares) {}
  explicit Axes(const Lattice& lattice)
      : shape(lattice.shape),
        rows_(shoves_rows(lattice.hex) ? -1 : 0),
        columns_(shoves_columns(lattice.hex) ? -1 : 0),
        even_(is_shoved(lattice.hex, {0, 0}) ? 1 : 0),
        room_{(shape.height / 2) & rows_, (shape.width / 2) & columns_} {
    shape = {shape.width + room_.x, shape.height + room_.y};
    for (const int odd : {0, 1}) {
      const Cell cell{odd, odd};
      for (MoveSet moves = 0; moves < 256; ++moves) {
        for_each_move(
            lattice.hexagons() ? moves & lattice.side_moves(cell) : moves, [&](Move move) {
              moves_[odd][moves] |= 1U << move_by(place_of(moved(cell, move)) - place_of(cell));
            });
      }
    }
  }

  [[nodiscard]] Cell place_of(Cell cell) const { return cell + slide(cell); }
  [[nodiscard]] Cell cell_at(Cell place) const { return place - slide(place); }
  /// Some of a cell's first eight moves, as they are numbered here.
  [[nodiscard]] MoveSet moves(Cell cell, MoveSet own) const {
    return moves_[((cell.y & rows_) | (cell.x & columns_)) & 1][own];
  }

  Shape shape;  ///< Holds every place.

 private:
  [[nodiscard]] Cell slide(Cell cell) const {
    return room_ - Cell{((cell.y + even_) >> 1) & rows_, ((cell.x + even_) >> 1) & columns_};
  }

  int rows_ = 0;  ///< All ones if they are shoved.
  int columns_ = 0;
  int even_ = 0;
  Cell room_;
  std::array<std::array<std::uint8_t, 256>, 2> moves_{};
};

}  // namespace wayfield::detail
