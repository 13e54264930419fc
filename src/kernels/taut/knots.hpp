#pragma once

#include <cstdint>
#include <vector>

#include "kernels/taut/corners.hpp"

namespace wayfield::detail {

/// A point where a route begins, turns or ends, and the way that led there.
struct Knot {
  enum class Kind : std::uint8_t { corner, start, link_entry, link_exit, goal };

  double length = 0;  ///< Of the legs so far.
  double paid = 0;    ///< For links so far. It is apart, so that a dear one hides no length.
  /// The leg that came here, in the frame; or, at a start, its offset.
  Point by{};
  Cell at{};  ///< A corner of the frame, or else a cell of the map.
  std::uint32_t parent = 0;
  std::uint32_t link = 0;  ///< Its number, at an exit.
  Frame frame{};
  Wedges wedges = 0;
  Kind kind = Kind::corner;
  bool outdated = false;  ///< A cheaper way has been found.
};

/// The best knot so far at each place that a search has come to. They are few beside the cells, so
/// they are hashed, and a search takes no memory for where it does not go.
class KnotLabels {
 public:
  /// The number of no knot.
  static constexpr std::uint32_t kNone = 0;

  void clear() {
    slots_.assign(kFirstSize, {});
    shift_ = 64 - std::countr_zero(kFirstSize);
    used_ = 0;
  }

  /// The key is not 0. The result holds until the next call.
  [[nodiscard]] std::uint32_t& operator[](std::uint64_t key) {
    if (used_ * 4 > slots_.size()) [[unlikely]] {
      grow();
    }
    Slot& slot = find(key);
    used_ += slot.key == 0 ? 1 : 0;
    slot.key = key;
    return slot.knot;
  }

 private:
  static constexpr std::size_t kFirstSize = 512;

  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t knot = kNone;
  };

  [[nodiscard]] Slot& find(std::uint64_t key) {
    auto at = std::size_t(key * 0x9E3779B97F4A7C15 >> shift_);
    while (std::min(slots_[at].key ^ key, slots_[at].key) != 0) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }
  WAYFIELD_NOINLINE void grow() {
    spare_.resize(used_ + 1);
    std::size_t count = 0;
    for (const Slot slot : slots_) {
      spare_[count] = slot;
      count += slot.key != 0 ? 1 : 0;
    }
    slots_.assign(slots_.size() * 4, {});
    shift_ -= 2;
    for (const Slot slot : std::span(spare_).first(count)) find(slot.key) = slot;
  }

  std::vector<Slot> slots_;
  std::vector<Slot> spare_;
  std::size_t used_ = 0;
  int shift_ = 0;
};

}  // namespace wayfield::detail
