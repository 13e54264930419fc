#pragma once

#include <cstdint>
#include <vector>

#include "lattice/shape.hpp"

namespace wayfield::detail {

/// Where a grid was last edited, so that what is derived from it can be mended.
struct EditLog {
  std::uint64_t revision = 0;
  std::vector<Rect> recent_edits{};  ///< The newest last.

  /// `afresh` makes everything that was derived start again.
  void log(Rect area, bool afresh, Shape shape) {
    // Past this many edits, deriving everything afresh costs no more than mending after each.
    const std::size_t worth_keeping = 64 + shape.cells() / 512;
    if (recent_edits.size() >= 2 * worth_keeping) {
      recent_edits.erase(recent_edits.begin(), recent_edits.end() - std::ptrdiff_t(worth_keeping));
    }
    recent_edits.push_back(area);
    if (afresh) recent_edits.clear();
    ++revision;
  }
};

}  // namespace wayfield::detail
