#pragma once

#include <span>
#include <string>
#include <string_view>

#include "wayfield/pictures.hpp"

namespace wayfield::draw {

struct Heading {
  std::string title;
  std::string caption;
};

/// The overlay's own words, or else words about its answer.
[[nodiscard]] Heading heading_of(MapView map, const Overlay& overlay);

struct Unit {
  std::string_view name;  ///< May be empty.
  double size = 1;        ///< In the costs' own unit.

  /// Such as "time in hours".
  [[nodiscard]] std::string of_cost() const;
};

/// For costs in `unit` up to `highest`, so that contours fall on round hours or kilometres.
[[nodiscard]] Unit unit_for(std::string_view unit, double highest);

}  // namespace wayfield::draw
