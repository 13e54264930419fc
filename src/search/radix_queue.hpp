#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <tuple>
#include <vector>

#include "base/compiler.hpp"

namespace wayfield::detail {

/// Entries come out by key, then by rank, then last in, first out. No key that goes in is less than
/// the last that came out.
///
/// An entry waits unsorted, in the bin of the highest bit in which its key differs from that last
/// one. Only the lowest bin is ever sorted further, into the bins below it. So memory is read in
/// order, where one great heap would miss the cache at every level. This is the radix heap of
/// Ahuja, Mehlhorn, Orlin and Tarjan, "Faster Algorithms for the Shortest Path Problem" (1990).
template <class Entry>
class RadixQueue {
 public:
  using Key = std::uint64_t;
  static constexpr Key kNoKey = ~Key{0};

  /// Keeps the memory.
  void clear() {
    for (; occupied_ != 0; occupied_ &= occupied_ - 1) lowest_bin().entries.clear();
    level_.clear();
    last_ = 0;
    least_ = kNoKey;
  }

  /// `kNoKey` if it is empty.
  [[nodiscard]] Key least() const { return least_; }

  void push(Key key, double rank, const Entry& entry) {
    place({key, rank, ++pushed_, entry});
    least_ = std::min(least_, key);
  }

  /// It is not empty.
  WAYFIELD_NOINLINE Entry pop() {
    if (level_.empty()) {
      const std::uint64_t bit = occupied_ & -occupied_;
      std::vector<Ranked>& entries = lowest_bin().entries;
      last_ = least_;
      for (const Ranked& ranked : entries) place(ranked);
      // Only now, so that `clear` still finds the bin if memory runs out above.
      occupied_ ^= bit;
      entries.clear();
    }
    std::ranges::pop_heap(level_, later);
    const Entry entry = level_.back().entry;
    level_.pop_back();
    if (level_.empty()) least_ = occupied_ == 0 ? kNoKey : lowest_bin().least;
    return entry;
  }

 private:
  struct Ranked {
    Key key;
    double rank;
    std::uint64_t pushed;
    Entry entry;
  };
  struct Bin {
    std::vector<Ranked> entries;
    Key least = kNoKey;
  };

  static constexpr auto later = [](const Ranked& a, const Ranked& b) {
    return std::tie(a.rank, b.pushed) > std::tie(b.rank, a.pushed);
  };

  Bin& lowest_bin() { return bins_[std::size_t(std::countr_zero(occupied_))]; }

  void place(const Ranked& ranked) {
    if (ranked.key == last_) {
      level_.push_back(ranked);
      std::ranges::push_heap(level_, later);
      return;
    }
    const auto bit = std::size_t(std::bit_width(ranked.key ^ last_) - 1);
    Bin& bin = bins_[bit];
    bin.least = bin.entries.empty() ? ranked.key : std::min(bin.least, ranked.key);
    bin.entries.push_back(ranked);
    occupied_ |= Key{1} << bit;
  }

  Key least_ = kNoKey;
  Key last_ = 0;
  std::uint64_t occupied_ = 0;  ///< A bit for each bin.
  std::uint64_t pushed_ = 0;
  std::vector<Ranked> level_;  ///< A heap of those whose key is `last_`.
  std::array<Bin, 64> bins_;
};

}  // namespace wayfield::detail
