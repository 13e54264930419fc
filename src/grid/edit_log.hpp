#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lattice/shape.hpp"

namespace wayfield::detail {

/// Where a grid was last edited, so that what is derived from it can be mended.
struct EditLog {
  std::uint64_t revision = 0;
  std::vector<Rect> recent_edits{};  ///< The newest last.

  /// The edits after a revision, if the log goes back so far.
  [[nodiscard]] std::optional<std::span<const Rect>> edits_since(std::uint64_t known) const {
    if (revision - known > recent_edits.size()) return std::nullopt;
    return std::span(recent_edits).last(std::size_t(revision - known));
  }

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
