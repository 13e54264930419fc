#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wayfield/pathfinder.hpp"

namespace wayfield {

/// A path that a unit can ask in every frame whether it is still open. It looks at its steps the
/// first time, and after that only when an edit has come near them.
///
/// With `kAnyAngle` and a `radius` among walls, cells cannot tell whether a leg is clear. The path
/// then counts as open when it is made, and as blocked wherever a later edit has come near it.
class LivePath {
 public:
  /// The cells are a route's `path` or its `waypoints`. The pathfinder may go first.
  LivePath(const Pathfinder& pathfinder, std::vector<Cell> cells);

  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  /// As `Pathfinder::first_blocked`, for the part from position `from` on, such as where the unit
  /// is now. The answer counts from the start of the whole path.
  [[nodiscard]] std::optional<std::size_t> first_blocked(std::size_t from = 0);

 private:
  [[nodiscard]] bool edited_near(std::size_t from) const;

  Pathfinder pathfinder_;
  std::vector<Cell> cells_;
  std::vector<Rect> boxes_;  ///< For each stretch of steps, where an edit could change it.
  Rect bounds_{};            ///< Holds them all.

  // The last answer.
  std::uint64_t revision_ = 0;
  std::size_t checked_from_;
  std::optional<std::size_t> blocked_;
};

}  // namespace wayfield
