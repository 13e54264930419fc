#pragma once

#include <algorithm>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/compiler.hpp"
#include "kernels/walls/ticks.hpp"
#include "lattice/moves.hpp"

namespace wayfield::detail {

/// A number for each cell, 0 at first, for a search that steps from cell to cell.
class DenseTicks {
 public:
  DenseTicks() = default;
  explicit DenseTicks(std::size_t cells) : values_(cells) {}

  [[nodiscard]] Ticks get(CellId id) const { return values_[id]; }
  void set(CellId id, Ticks value) { values_[id] = value; }

 private:
  Buffer<Ticks> values_;
};

/// The same, for a search that jumps. Its few cells lie all over the map, and touching that much
/// new memory takes longer than hundreds of searches. So a cell and those beside it get a cache
/// line when one is first set; until then they share line 0.
class SparseTicks {
 public:
  SparseTicks() = default;
  explicit SparseTicks(std::size_t cells)
      : lines_(cells / kLine + 1), values_(kLine * std::min(kFirstLines, lines_.size() + 1)) {}

  [[nodiscard]] Ticks get(CellId id) const { return values_[lines_[id / kLine] + id % kLine]; }
  void set(CellId id, Ticks value) {
    std::uint32_t& line = lines_[id / kLine];
    if (line == 0) [[unlikely]] {
      line = add_line();
    }
    values_[line + id % kLine] = value;
  }

 private:
  static constexpr std::uint32_t kLine = 8;
  /// Too few for `Buffer` to take huge pages.
  static constexpr std::size_t kFirstLines = 15'000;

  WAYFIELD_NOINLINE std::uint32_t add_line() {
    if (last_line_ + kLine == values_.size()) {
      Buffer<Ticks> all(kLine * (lines_.size() + 1));
      std::copy_n(values_.data(), values_.size(), all.data());
      values_ = std::move(all);
    }
    return last_line_ += kLine;
  }

  Buffer<std::uint32_t> lines_;  ///< Where each begins in `values_`.
  Buffer<Ticks> values_;
  std::uint32_t last_line_ = 0;
};

/// The length so far to each cell, with the move that reached it in the spare bits.
///
/// A label is stored plus a base that serves as its generation stamp: each search starts the base
/// above every label yet written. Less the base, an old label wraps round to a huge length, so one
/// comparison tells both whether a cell is new and whether a route to it is better.
template <class Store>
class TickLabels {
 public:
  /// Forgets every label; `longest` is the greatest length written since the last time.
  void begin(Shape shape, Ticks longest) {
    if (base_ + longest + kSpareBits + 1 < kNoBound) {
      base_ += longest + kSpareBits + 1;
    } else {
      labels_ = Store(shape.cells());
      base_ = kSpareBits + 1;
    }
  }

  /// With its spare bits; at least `kNoBound` if the cell has not been reached.
  [[nodiscard]] Ticks at(CellId id) const { return labels_.get(id) - base_; }
  [[nodiscard]] Move came(CellId id) const { return Move(labels_.get(id) & kSpareBits); }
  [[nodiscard]] bool improved_by(CellId id, Ticks length) const {
    return length + kSpareBits < at(id);
  }
  void set(CellId id, Ticks length, Move came) { labels_.set(id, base_ + length + came); }

 private:
  Store labels_;
  Ticks base_ = kNoBound;
};

}  // namespace wayfield::detail
