#pragma once

#include <algorithm>
#include <cstdint>

namespace wayfield::detail {

/// Expansions that are done, and not yet taken from a budget. A kernel that works in whole pieces
/// (a tile, a wave, a look-up) begins one only while its budget exceeds its debt. So a slice
/// overruns by at most one piece, and the next slices do that much less.
class Debt {
 public:
  void add(std::uint64_t expansions) { owed_ += expansions; }
  [[nodiscard]] bool under(std::uint64_t budget) const { return owed_ < budget; }

  /// Takes what it can from `budget`. True if some is left, and so nothing is owed.
  [[nodiscard]] bool pay(std::uint64_t& budget) {
    const std::uint64_t paid = std::min(owed_, budget);
    owed_ -= paid;
    budget -= paid;
    return budget != 0;
  }

 private:
  std::uint64_t owed_ = 0;
};

}  // namespace wayfield::detail
