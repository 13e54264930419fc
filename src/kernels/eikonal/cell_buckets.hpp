#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "search/radix_queue.hpp"
#include "wayfield/cell.hpp"

namespace wayfield::detail::eikonal {

/// Like a `BucketQueue`, but each bucket is an array, so that its cells come out many at a time.
class CellBuckets {
 public:
  using Key = std::uint64_t;

  /// Keeps the memory.
  void clear() {
    for (std::vector<Cell>& bucket : ring_) bucket.clear();
    far_.clear();
    occupied_ = current_ = 0;
  }

  /// The key of the cells that came out last. None that goes in is less.
  [[nodiscard]] Key current() const { return current_; }

  /// A cell that is to come `in_order` comes after its key's bucket, alone and by its rank.
  void push(Key key, Cell cell, double rank, bool in_order) {
    if (in_order || key - current_ >= kBuckets) [[unlikely]] {
      return push_far(key, cell, rank);
    }
    ring_[key % kBuckets].push_back(cell);
    occupied_ |= Key{1} << key % kBuckets;
  }

  /// Fills the start of `cells` with some that have the least key. Returns 0 if none is left.
  [[nodiscard]] std::size_t pop(std::span<Cell> cells) {
    const Key ahead = std::rotr(occupied_, int(current_ % kBuckets));
    const Key next = ahead == 0 ? far_.kNoKey : current_ + Key(std::countr_zero(ahead));
    if (far_.least() < next) {
      current_ = far_.least();
      cells[0] = far_.pop();
      return 1;
    }
    if (ahead == 0) return 0;
    std::vector<Cell>& bucket = ring_[(current_ = next) % kBuckets];
    const std::size_t count = std::min(cells.size(), bucket.size());
    std::ranges::copy(std::span(bucket).last(count), cells.begin());
    bucket.resize(bucket.size() - count);
    if (bucket.empty()) occupied_ ^= Key{1} << next % kBuckets;
    return count;
  }

 private:
  static constexpr Key kBuckets = 64;

  WAYFIELD_NOINLINE void push_far(Key key, Cell cell, double rank) { far_.push(key, rank, cell); }

  std::array<std::vector<Cell>, kBuckets> ring_;
  Key occupied_ = 0;  ///< A bit for each bucket.
  Key current_ = 0;
  RadixQueue<Cell> far_;
};

}  // namespace wayfield::detail::eikonal
