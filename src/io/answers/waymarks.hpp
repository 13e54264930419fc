#pragma once

// The one walk along a route, from which its measures and its profile both come.

#include <functional>

#include "wayfield/measures.hpp"
#include "wayfield/profile.hpp"

namespace wayfield::io {

/// A point of a route, and the straight piece that leads to it from the one before.
struct Waymark {
  /// How the route came there. Only a walk adds length. It may climb, as may a link to another
  /// floor.
  enum class Way : std::uint8_t { start, walk, link, seam };

  Way way = Way::walk;
  Point at{};         ///< As `centre_of` counts.
  double length = 0;  ///< Of the piece, on the level.
  double height = 0;  ///< After `z_scale`. It is not finite where there is none.
  /// For a route by steps: which of its `legs_of` the piece lies in, and how much of that is done.
  /// For a vehicle: likewise, the pose that it follows, and how much of the way to the next.
  std::size_t leg = 0;
  double share = 0;
  bool reverse = false;
  int floor = 0;    ///< In a volume, where `at` is counted among all the rows.
  double lift = 0;  ///< The height that a piece of a flight gains, which adds to its length.
};

using WaymarkVisitor = std::function<void(const Waymark&)>;

/// Between one waymark and the next, the route only rises or only falls.
void for_each_waymark(const Route& route, MapView map, const WaymarkVisitor& visit);

/// Adds up waymarks.
class Odometer {
 public:
  /// Returns the height that was gained, which is not finite where none counts.
  double add(const Waymark& mark);
  [[nodiscard]] const Measures& measures() const { return measures_; }

 private:
  Measures measures_;
  double height_ = 0;  ///< The last that was known.
  int floor_ = 0;
};

/// Refuses the profile of an answer with no path.
void require_stations(std::span<const Station> profile);

}  // namespace wayfield::io
