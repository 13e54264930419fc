#pragma once

#include <functional>
#include <optional>
#include <span>

#include "io/gis/facts.hpp"
#include "io/gis/whereabouts.hpp"

namespace wayfield::io {

/// Tells whether places, given with no word of what their numbers mean, could be degrees as well as
/// cells. It asks about coordinate systems only when it must, since that is slow.
class DegreesCheck {
 public:
  using WithSystems = std::function<void(const std::function<void(Systems&)>&)>;

  /// `extent` has a coordinate system.
  DegreesCheck(Extent extent, WithSystems with_systems);

  /// If all places lie on the map both as cells and as longitudes and latitudes, the first for
  /// which those differ.
  [[nodiscard]] std::optional<Cell> doubtful(std::span<const Cell> places);

 private:
  [[nodiscard]] bool is_near(Cell place);

  Extent extent_;
  WithSystems with_systems_;
  bool is_projected_;
  std::optional<Bounds> degrees_;
};

}  // namespace wayfield::io
