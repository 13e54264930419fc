#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <functional>
#include <vector>

#include "search/radix_queue.hpp"

namespace wayfield::detail {

/// Entries come out in the order of their keys, which never fall. Keys near the current one go to a
/// ring of buckets, as in Dial's "Algorithm 360" (1969), last in, first out. The rest go
/// to a `RadixQueue`, so that no spread of costs can break it.
///
/// The order in which two entries come out never depends on what else is in the queue. That is why
/// pruning a hopeless entry cannot change which of several equal paths is found.
template <class Entry>
class BucketQueue {
 public:
  using Key = std::uint64_t;

  /// Keeps the memory. No key will be less than `first`.
  void clear(Key first) {
    for (std::size_t word = 0; word < occupied_.size(); ++word) {
      for (; occupied_[word] != 0; occupied_[word] &= occupied_[word] - 1) {
        heads_[word * 64 + std::size_t(std::countr_zero(occupied_[word]))] = kNone;
      }
    }
    far_.clear();
    free_ = kNone;
    used_ = 1;
    current_ = first;
  }

  /// The key of the entry that came out last.
  [[nodiscard]] Key current() const { return current_; }

  /// Has each entry passed to `listener` as it goes in. That shares the branch of the far keys, so
  /// with no listener it costs nothing.
  void listen(std::function<void(const Entry&)> listener) {
    listener_ = std::move(listener);
    quick_span_ = listener_ ? 0 : kBuckets;
  }

  /// `rank` orders equal keys, but only beyond the ring.
  void push(Key key, const Entry& entry, double rank) {
    assert(key >= current_);
    if (key - current_ < quick_span_) [[likely]] {
      push_to_ring(key, entry);
    } else {
      push_slowly(key, entry, rank, key - current_ < kBuckets);
    }
  }

  /// Comes out after its key's bucket, in the order of `rank`.
  void push_in_order(Key key, const Entry& entry, double rank) {
    push_slowly(key, entry, rank, false);
  }

  /// False when nothing is left with a key up to `last`.
  [[nodiscard]] bool pop(Key last, Entry& entry) {
    if (heads_[current_ % kBuckets] == kNone) {
      const Key next = next_bucket();
      if (far_.least() < next) [[unlikely]] {
        if (far_.least() > last) return false;
        current_ = far_.least();
        entry = far_.pop();
        return true;
      }
      if (next > last) return false;
      current_ = next;
    }
    const std::uint32_t slot = heads_[current_ % kBuckets];
    entry = slots_[slot].entry;
    heads_[current_ % kBuckets] = slots_[slot].next;
    slots_[slot].next = free_;
    free_ = slot;
    return true;
  }

  /// The greatest key, and the `last` that sets no limit.
  static constexpr Key kLastKey = ~Key{0} - 1;

 private:
  static constexpr std::size_t kBuckets = 2048;
  static constexpr std::uint32_t kNone = 0;

  struct Slot {
    Entry entry;
    std::uint32_t next;
  };

  void push_to_ring(Key key, const Entry& entry) {
    if (free_ == kNone) [[unlikely]] {
      add_slots();
    }
    const std::uint32_t slot = free_;
    const std::size_t bucket = key % kBuckets;
    free_ = slots_[slot].next;
    slots_[slot].entry = entry;
    slots_[slot].next = heads_[bucket];
    heads_[bucket] = slot;
    occupied_[bucket / 64] |= std::uint64_t{1} << (bucket % 64);
  }

  WAYFIELD_NOINLINE void push_slowly(Key key, Entry entry, double rank, bool to_ring) {
    if (listener_) listener_(entry);
    if (to_ring) return push_to_ring(key, entry);
    far_.push(key, rank, entry);
  }

  /// The current bucket is empty. Returns a key past `kLastKey` if all are.
  Key next_bucket() {
    const std::size_t bucket = current_ % kBuckets;
    occupied_[bucket / 64] &= ~(std::uint64_t{1} << (bucket % 64));
    if (const std::uint64_t ahead = occupied_[bucket / 64] >> (bucket % 64)) {
      return current_ + Key(std::countr_zero(ahead));
    }
    for (std::size_t words = 1; words <= occupied_.size(); ++words) {
      if (const std::uint64_t ahead = occupied_[(bucket / 64 + words) % occupied_.size()]) {
        return current_ - bucket % 64 + words * 64 + Key(std::countr_zero(ahead));
      }
    }
    return kLastKey + 1;
  }

  /// A few at a time, so that a short search touches few, however many a long one has left.
  WAYFIELD_NOINLINE void add_slots() {
    constexpr std::uint32_t kAtOnce = 32;
    if (slots_.size() < used_ + kAtOnce) slots_.resize(2 * std::size_t{used_ + kAtOnce});
    for (std::uint32_t slot = used_; slot < used_ + kAtOnce; ++slot) slots_[slot].next = slot + 1;
    slots_[used_ + kAtOnce - 1].next = kNone;
    free_ = used_;
    used_ += kAtOnce;
  }

  Key current_ = 0;
  Key quick_span_ = kBuckets;
  std::uint32_t free_ = kNone;
  std::uint32_t used_ = 1;
  std::vector<Slot> slots_;
  RadixQueue<Entry> far_;
  std::function<void(const Entry&)> listener_;
  std::array<std::uint64_t, kBuckets / 64> occupied_{};
  std::array<std::uint32_t, kBuckets> heads_{};
};

}  // namespace wayfield::detail
