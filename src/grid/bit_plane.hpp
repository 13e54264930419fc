#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "lattice/shape.hpp"

namespace wayfield::detail {

using Word = std::uint64_t;

/// Packs 64 bytes, each 0 or 1, into a word; the first is bit 0.
[[nodiscard]] Word pack_flags(const std::array<std::uint8_t, 64>& flags);

/// The first and one past the last word of a row that hold cells of `area`.
[[nodiscard]] constexpr int first_word(Rect area) { return area.x >> 6; }
[[nodiscard]] constexpr int end_word(Rect area) { return (right(area) + 63) >> 6; }

/// One bit for each cell, in rows of whole words. A word of zeros lies between rows and three rows
/// of zeros above and below, so that a scan stops by itself and a neighbour needs no bounds check.
class BitPlane {
 public:
  BitPlane() = default;
  explicit BitPlane(Shape shape, Pages pages = Pages::huge)
      : shape_(shape),
        stride_((shape.width + 63) / 64 + 1),
        words_(std::size_t(stride_) * std::size_t(shape.height + 2 * kGuardRows) + 2, pages) {}

  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] Shape shape() const { return shape_; }
  /// Words that hold cells, in each row.
  [[nodiscard]] int row_words() const { return int(stride_) - 1; }
  /// Words from one row to the next.
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }

  /// For y from -3 to height + 2. Words -1 to `row_words()` of the row may be read.
  [[nodiscard]] Word* row(int y) { return &words_[first_of(y)]; }
  [[nodiscard]] const Word* row(int y) const { return &words_[first_of(y)]; }

  [[nodiscard]] bool test(Cell cell) const {
    assert(cell.x >= -3 && cell.x < shape_.width + 3);
    return ((row(cell.y)[cell.x >> 6] >> (cell.x & 63)) & 1) != 0;
  }
  void set(Cell cell, bool value) {
    assert(shape_.contains(cell));
    Word& word = row(cell.y)[cell.x >> 6];
    word = (word & ~(Word{1} << (cell.x & 63))) | (Word{value} << (cell.x & 63));
  }

  /// For each cell of a word, the bit of the cell `dx` to its right; |dx| < 64.
  [[nodiscard]] Word shifted(int y, int word, int dx) const {
    const Word* at = row(y) + word;
    if (dx > 0) return (at[0] >> dx) | (at[1] << (64 - dx));
    if (dx < 0) return (at[0] << -dx) | (at[-1] >> (64 + dx));
    return at[0];
  }

  /// Calls `change(word, bits, first, count)` for each word that holds cells of `area`: `bits`
  /// marks them, and they are `count` cells from `first`.
  template <class Change>
  void change_words(Rect area, const Change& change) {
    for (int y = area.y; y < bottom(area); ++y) {
      for (int x = area.x; x < right(area); x = (x | 63) + 1) {
        const int count = std::min(right(area), (x | 63) + 1) - x;
        change(row(y)[x >> 6], (~Word{0} >> (64 - count)) << (x & 63), Cell{x, y}, count);
      }
    }
  }

  void fill(Rect area, bool value);

  /// Visits the cells of `area` that are set, or within so many columns and rows of one that is.
  /// The margin is at most 3.
  void for_each_near_set(Rect area, int margin, const auto& visit) const {
    for (int y = area.y; y < bottom(area); ++y) {
      for (int word = first_word(area); word < end_word(area); ++word) {
        Word near = 0;
        for_each_cell({-margin, -margin, 2 * margin + 1, 2 * margin + 1},
                      [&](Cell by) { near |= shifted(y + by.y, word, by.x); });
        for (; near != 0; near &= near - 1) {
          const Cell cell{word * 64 + std::countr_zero(near), y};
          if (area.contains(cell)) visit(cell);
        }
      }
    }
  }

  /// Clears each cell of `area` for whose id `unwanted` is true. Simple tests get vectorised.
  template <class Test>
  void clear_where(Rect area, const Test& unwanted) {
    change_words(area, [&](Word& word, Word, Cell first, int count) {
      std::array<std::uint8_t, 64> flags{};
      const std::size_t id = shape_.id(first);
      for (std::size_t i = 0; i < std::size_t(count); ++i) flags[i] = unwanted(id + i) ? 1 : 0;
      word &= ~(pack_flags(flags) << (first.x & 63));
    });
  }

  /// `source` has this plane's shape.
  void copy(const BitPlane& source, Rect area);
  /// Copies at least `area` of `source`, swapping rows and columns.
  void copy_transposed(const BitPlane& source, Rect area);
  /// Copies at least `area` of `source`, with each row's whole words back to front.
  void copy_mirrored(const BitPlane& source, Rect area);

 private:
  static constexpr int kGuardRows = 3;
  [[nodiscard]] std::size_t first_of(int y) const { return 1 + (y + kGuardRows) * stride_; }

  Shape shape_;
  std::ptrdiff_t stride_ = 0;
  Buffer<Word> words_;
};

/// A plane in which few bits will be set, however vast it is.
[[nodiscard]] inline BitPlane sparse_plane(Shape shape) {
  return BitPlane(shape, shape.cells() > std::size_t{1} << 26 ? Pages::small : Pages::huge);
}

/// The 64 bits that start at any bit of a plane, counted from `row(0)`.
[[nodiscard]] inline Word window(const Word* words, std::ptrdiff_t bit) {
  const Word* at = words + (bit >> 6);
  return (at[0] >> (bit & 63)) | ((at[1] << 1) << (~bit & 63));
}

}  // namespace wayfield::detail
