#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "index/corners.hpp"
#include "index/effort.hpp"
#include "index/table.hpp"

namespace wayfield::detail {

/// The corners in view of each cell: those where a shortest path from it may first bend. Each block
/// of 8 by 8 cells lists the corners that any of them sees, with a bit for each cell that does.
class Views {
 public:
  /// Takes the cells that see one corner.
  class Canvas {
   public:
    /// So many from `first` on, along its row if they are `level`, and else down its column.
    void paint(Cell first, bool level, int cells) {
      const Word line = level ? 0xFF : 0x0101010101010101;
      for (int left = cells; left > 0;) {
        int& along = level ? first.x : first.y;
        const int count = std::min(left, 8 - (along & 7));
        Word& block = blocks_[views_.block_of(first)];
        if (block == 0) painted_.push_back(std::uint32_t(views_.block_of(first)));
        block |= (line >> ((8 - count) * (level ? 1 : 8))) << bit_of(first);
        along += count;
        left -= count;
      }
    }

   private:
    friend Views;
    explicit Canvas(const Views& views) : views_(views), blocks_(views.first_.size()) {}

    const Views& views_;
    std::vector<Word> blocks_;
    std::vector<std::uint32_t> painted_;
  };
  using Paint = std::function<void(std::uint32_t corner, Canvas&)>;

  /// Nothing if it was cancelled, or so much is in view that they would grow faster than the map.
  [[nodiscard]] static std::optional<Views> of(Shape shape, std::size_t corners, const Paint& paint,
                                               Effort& effort);
  /// For routes by steps. Open ground leads to each corner in view, in any order of steps.
  [[nodiscard]] static std::optional<Views> of(Model& model, const Corners& corners,
                                               Effort& effort);

  /// Calls `visit(number)` for each corner in view.
  template <class Visit>
  void for_each(Cell from, const Visit& visit) const {
    const std::size_t block = block_of(from);
    const int bit = bit_of(from);
    for (std::uint32_t first = first_[block], end = first_[block + 1]; first < end; first += 64) {
      Word seen = 0;
      for (std::uint32_t i = 0, count = std::min(end - first, 64U); i < count; ++i) {
        seen |= ((cells_[first + i] >> bit) & 1) << i;
      }
      for (; seen != 0; seen &= seen - 1) visit(corners_[first + unsigned(std::countr_zero(seen))]);
    }
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(first_, cells_, corners_); }

 private:
  [[nodiscard]] std::size_t block_of(Cell cell) const {
    return std::size_t(cell.y >> 3) * blocks_across_ + std::size_t(cell.x >> 3);
  }
  [[nodiscard]] static int bit_of(Cell cell) { return (cell.y & 7) * 8 + (cell.x & 7); }

  std::size_t blocks_across_ = 0;
  Table<std::uint32_t> first_;  ///< By block.
  Table<Word> cells_;
  Table<std::uint32_t> corners_;
};

}  // namespace wayfield::detail
