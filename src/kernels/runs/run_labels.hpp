#pragma once

#include <array>
#include <vector>

#include "base/buffer.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// The cells of a row that are worked on together. The first one's column is a multiple of this.
inline constexpr int kBlockCells = 16;

/// How many steps a run may have.
struct RunLengths {
  int least = 1;
  int most = 1;
};

/// The end of a run, and the cost of the route so far.
struct RunEnd {
  double cost = kInfinity;
  Move move = kNoMove;
  int steps = 0;
};

/// For each cell and move: the least cost at which a run may start there, with its turn paid; and
/// the price of entering the cell by that move. An illegal step costs infinity, and so does one
/// from outside the map. So no run needs to look for walls or edges.
class RunLabels {
 public:
  RunLabels(Model& model, RunLengths lengths);

  /// Forgets all labels and prices. The obstacles may be null.
  void begin(const Obstacles* obstacles);
  /// Gives prices and infinite labels to those cells of an area that have none yet. Returns the
  /// number of blocks that this took.
  int prepare(Rect area);

  [[nodiscard]] double* labels(Cell cell, Move move) { return &values_[position(cell, move)]; }
  [[nodiscard]] const double* prices(Cell cell, Move move) const {
    return &values_[position(cell, move) + plane_];
  }
  /// What a step adds to either of those pointers.
  [[nodiscard]] std::ptrdiff_t offset(Move move) const { return padded_.offset(kMoves[move]); }
  /// The most steps of a run that ends in a row, and starts in a row of the map.
  [[nodiscard]] int most_steps(int y, Move move) const {
    const int down = kMoves[move].y;
    return down == 0 ? lengths_.most
                     : std::min(lengths_.most, down > 0 ? y : padded_.height - 1 - y);
  }

  /// The cheapest run that enters a cell by a move, and of those the longest. The cells within a
  /// run of it have been prepared.
  [[nodiscard]] RunEnd cheapest_run(Cell cell, Move move);

 private:
  [[nodiscard]] std::size_t position(Cell cell, Move move) const {
    return first_[move] + std::size_t(padded_.offset(cell));
  }
  /// For the cells of one block that are in the map.
  void price(Rect block, Move move, double* prices) const;
  void price_on_the_level(Rect block, Move move, double* prices) const;

  Model& model_;
  RunLengths lengths_;
  Shape padded_;  ///< Its rows hold whole blocks.
  std::size_t plane_;
  std::array<std::size_t, 8> first_{};  ///< Where a move's labels begin. Its prices follow them.
  Buffer<double> values_;

  Shape patches_;  ///< Cells are prepared in squares that are one block wide.
  Buffer<std::uint64_t> prepared_in_;
  std::uint64_t search_ = 0;

  StepGraph entries_;  ///< It runs backward.
  const StepCosts* costs_ = nullptr;
  const std::uint8_t* legal_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
};

}  // namespace wayfield::detail
