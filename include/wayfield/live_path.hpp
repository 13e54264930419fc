#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wayfield/pathfinder.hpp"

namespace wayfield {

/// A path that a unit can ask in every frame whether it is still open. It looks at its steps the
/// first time, and after that only when an edit has come near them.
class LivePath {
 public:
  /// The cells are a route's `path` or its `waypoints`. The pathfinder may go first.
  LivePath(const Pathfinder& pathfinder, std::vector<Cell> cells);
  /// With `kAnyAngle` or a vehicle this is the one to use, since it tests the legs or the poses.
  template <std::same_as<Route> Whole>
  LivePath(const Pathfinder& pathfinder, Whole route)
      : pathfinder_(pathfinder), route_(std::move(route)) {
    lay_boxes();
  }

  [[nodiscard]] std::span<const Cell> cells() const { return route_.path; }
  /// As `Pathfinder::first_blocked`, for the part from position `from` on, such as where the unit
  /// is now. The answer counts from the start of the whole path.
  [[nodiscard]] std::optional<std::size_t> first_blocked(std::size_t from = 0);

 private:
  void lay_boxes();
  [[nodiscard]] bool edited_near(std::size_t from) const;

  Pathfinder pathfinder_;
  Route route_;
  std::vector<Rect> boxes_;  ///< For each stretch of steps, where an edit could change it.
  Rect bounds_{};            ///< Holds them all.

  // The last answer.
  std::uint64_t revision_ = 0;
  std::size_t checked_from_ = 0;
  std::optional<std::size_t> blocked_;
};

}  // namespace wayfield
