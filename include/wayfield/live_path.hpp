#pragma once

/// @file
/// Checking whether edits have blocked a path.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wayfield/pathfinder.hpp"

namespace wayfield {

/// A path that is cheap to check in every frame. The first check tests its steps. Later checks test
/// them again only if an edit has come near the path.
class LivePath {
 public:
  /// Takes a route's `path` or its `waypoints`. The pathfinder may be destroyed first.
  LivePath(const Pathfinder& pathfinder, std::vector<Cell> cells);
  /// Takes a whole `Route`. Use this form with `kAnyAngle`, `smooth` or a vehicle, because it tests
  /// the route's legs or poses.
  template <std::same_as<Route> Whole>
  LivePath(const Pathfinder& pathfinder, Whole route)
      : pathfinder_(pathfinder), route_(std::move(route)) {
    lay_boxes();
  }

  /// The cells of the path.
  [[nodiscard]] std::span<const Cell> cells() const { return route_.path; }
  /// Like `Pathfinder::first_blocked`, but checks only the part of the path from index `from` on,
  /// such as where the unit is now. The result is an index into the whole path.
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
