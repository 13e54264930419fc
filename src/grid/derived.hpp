#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>

#include "base/compiler.hpp"
#include "base/fork_gate.hpp"
#include "grid/edit_log.hpp"
#include "lattice/lattice.hpp"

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
  /// value that is new, or has been emptied, that is the whole grid. Mending works on so wide a
  /// `margin` around an edit, and where that adds up to more than the grid, it starts afresh.
  const T& current(const auto& grid, std::int64_t margin, const auto& mend) {
    if (!is_current(grid)) catch_up(grid, grid, margin, mend);
    return value_;
  }
  /// For a value that any edit may change as a whole, and that `make()` gives anew.
  const T& remade(const auto& grid, const auto& make) {
    return current(grid, kMaxSide, [&](T& value, Rect) { value = make(); });
  }
  [[nodiscard]] bool is_current(const EditLog& grid) const {
    return revision_.load(std::memory_order_acquire) == grid.revision;
  }

 private:
  static constexpr std::uint64_t kNever = ~std::uint64_t{0};

  WAYFIELD_NOINLINE void catch_up(const EditLog& grid, const Lattice& lattice, std::int64_t margin,
                                  const auto& mend) {
    const Unforked unforked;
    const std::scoped_lock lock(mutex_);
    const std::uint64_t known = revision_.load(std::memory_order_relaxed);
    if (known == grid.revision) return;
    const auto edits =
        margin < kMaxSide && known != kNever ? grid.edits_since(known) : std::nullopt;
    if (edits && worth_mending(lattice, margin, *edits)) {
      for (const Rect area : *edits) mend(value_, area);
    } else {
      value_ = T{};
      mend(value_, lattice.shape.whole());
    }
    revision_.store(grid.revision, std::memory_order_release);
  }

  static bool worth_mending(const Lattice& lattice, std::int64_t margin,
                            std::span<const Rect> edits) {
    std::uint64_t cells = 0;
    for (const Rect area : edits) {
      const Rect touched = lattice.around(area, margin);
      cells += Shape{touched.width, touched.height}.cells();
    }
    // One edit is never dearer to mend than the whole is to make.
    return cells < lattice.shape.cells() || edits.size() == 1;
  }

  T value_{};
  std::atomic<std::uint64_t> revision_ = kNever;
  std::mutex mutex_;
};

}  // namespace wayfield::detail
