#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>

#include "base/compiler.hpp"
#include "base/fork_gate.hpp"
#include "grid/edit_log.hpp"

namespace wayfield::detail {

/// Something worked out from a grid: made when first needed, and mended around the edits when next
/// needed. Threads may share it, since edits never overlap with queries: whoever comes first after
/// an edit mends it, and the others wait.
template <class T>
class Derived {
 public:
  Derived() = default;
  /// A copy belongs to another grid, and starts with nothing.
  Derived(const Derived& /*other*/) {}
  Derived& operator=(const Derived&) = delete;
  ~Derived() = default;

  /// `mend(value, area)` brings the value up to date with the cells of the grid in `area`. For a
  /// value that is new, or has been emptied, that is the whole grid.
  const T& current(const auto& grid, const auto& mend, bool in_parts = true) {
    if (!is_current(grid)) catch_up(grid, grid.shape, mend, in_parts);
    return value_;
  }
  /// For a value that any edit may change as a whole, and that `make()` gives anew.
  const T& remade(const auto& grid, const auto& make) {
    return current(grid, [&](T& value, Rect) { value = make(); }, false);
  }
  [[nodiscard]] bool is_current(const EditLog& grid) const {
    return revision_.load(std::memory_order_acquire) == grid.revision;
  }

 private:
  static constexpr std::uint64_t kNever = ~std::uint64_t{0};

  WAYFIELD_NOINLINE void catch_up(const EditLog& grid, Shape shape, const auto& mend,
                                  bool in_parts) {
    const Unforked unforked;
    const std::scoped_lock lock(mutex_);
    const std::uint64_t known = revision_.load(std::memory_order_relaxed);
    if (known == grid.revision) return;
    if (in_parts && known != kNever && worth_mending(grid, shape, grid.revision - known)) {
      for (const Rect area : std::span(grid.recent_edits).last(grid.revision - known)) {
        mend(value_, area);
      }
    } else {
      value_ = T{};
      mend(value_, shape.whole());
    }
    revision_.store(grid.revision, std::memory_order_release);
  }

  static bool worth_mending(const EditLog& grid, Shape shape, std::uint64_t edits) {
    if (edits > grid.recent_edits.size()) return false;
    std::uint64_t cells = 0;
    for (const Rect area : std::span(grid.recent_edits).last(edits)) {
      cells += Shape{area.width, area.height}.cells();
    }
    return cells < shape.cells();
  }

  T value_{};
  std::atomic<std::uint64_t> revision_ = kNever;
  std::mutex mutex_;
};

}  // namespace wayfield::detail
