#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/runs/run_labels.hpp"

namespace wayfield::detail {

/// The blocks where a cheaper run may end than is known, and the tiles that hold them. Tiles come
/// out cheapest first.
class RunSchedule {
 public:
  /// For one row of a tile: a byte for each block, with a bit for each move.
  using Due = std::uint32_t;
  static constexpr int kSide = 2 * kBlockCells;

  RunSchedule(Shape shape, RunLengths lengths)
      : shape_(shape),
        lengths_(lengths),
        tiles_{(shape.width + kSide - 1) / kSide, (shape.height + kSide - 1) / kSide},
        due_(tiles_.cells() * kSide),
        totals_(tiles_.cells(), kInfinity) {}

  /// Takes a time that depends only on how far the last search went.
  void clear() {
    if (open_ != kNone) heap_.emplace_back(0, std::exchange(open_, kNone));
    for (const auto& [total, tile] : heap_) {
      totals_[tile] = kInfinity;
      const Cell place = tiles_.cell(tile);
      std::fill_n(&due({place.x * kSide, place.y * kSide}), kSide, 0);
    }
    heap_.clear();
  }

  /// Those of the tile's row that holds a cell. The rows below it follow in memory.
  [[nodiscard]] Due& due(Cell cell) {
    return due_[std::size_t(cell.x / kSide) * std::size_t(tiles_.height) * kSide +
                std::size_t(cell.y)];
  }

  /// Notes where the runs from some cells of a row may end. No route by them costs under `total`.
  void add_runs(Rect from, Move move, double total) {
    const auto [across, down] = kMoves[move];
    const int spread = lengths_.most - lengths_.least;
    const auto first = [&](int at, int by) {
      return at + by * (by > 0 ? lengths_.least : lengths_.most);
    };
    const int left = std::max(first(from.x, across), 0);
    const int top = std::max(first(from.y, down), 0);
    const int end_x =
        std::min(first(from.x, across) + from.width + across * across * spread, shape_.width);
    const int end_y = std::min(first(from.y, down) + 1 + down * down * spread, shape_.height);
    if (left >= end_x || top >= end_y) return;
    for (auto x = unsigned(left) / kBlockCells * kBlockCells; x < unsigned(end_x);
         x += kBlockCells) {
      Due* rows = &due({int(x), 0});
      const Due bit = Due{1} << (x % kSide / kBlockCells * 8 + move);
      for (int y = top; y < end_y; ++y) rows[y] |= bit;
      for (unsigned row = unsigned(top) / kSide; row * kSide < unsigned(end_y); ++row)
        wake(tiles_.id({int(x / kSide), int(row)}), total);
    }
  }

  /// Closes the open tile, in which nothing is due, and opens the cheapest if it is under `bound`.
  [[nodiscard]] std::optional<Rect> open_next(double bound) {
    if (open_ != kNone) totals_[std::exchange(open_, kNone)] = kInfinity;
    while (!heap_.empty() && heap_.front().first < bound) {
      std::ranges::pop_heap(heap_, std::greater());
      const auto [total, tile] = heap_.back();
      heap_.pop_back();
      if (total != totals_[tile]) continue;
      open_ = tile;
      totals_[tile] = 0;  // So nothing queues it while it is open.
      const Cell place = tiles_.cell(tile);
      return shape_.around({place.x * kSide, place.y * kSide, kSide, kSide});
    }
    return std::nullopt;
  }

 private:
  static constexpr CellId kNone = ~CellId{0};

  void wake(CellId tile, double total) {
    if (total >= totals_[tile]) return;
    totals_[tile] = total;
    heap_.emplace_back(total, tile);
    std::ranges::push_heap(heap_, std::greater());
  }

  Shape shape_;
  RunLengths lengths_;
  Shape tiles_;
  Buffer<Due> due_;
  std::vector<double> totals_;                   ///< Infinity for a tile in which nothing is due.
  std::vector<std::pair<double, CellId>> heap_;  ///< Those that differ from `totals_` are outdated.
  CellId open_ = kNone;
};

}  // namespace wayfield::detail
