#pragma once

#include <deque>
#include <span>
#include <string_view>

#include "draw/sheet.hpp"
#include "wayfield/field.hpp"
#include "wayfield/route.hpp"

namespace wayfield::draw {

/// One answer to a query.
struct RoutePanel {
  Heading heading{};
  Route route{};
  std::deque<Cell> expanded{};  ///< In order; empty if nobody watched.
};

/// There must be a panel, and the query's places must be on the map.
[[nodiscard]] Canvas picture_of_routes(const Map& map, const Query& query,
                                       std::span<const RoutePanel> panels);

struct Unit {
  std::string_view name;  ///< May be empty.
  double size = 1;        ///< In the costs' own unit.
};

/// For costs in `unit` up to `highest`, so that contours fall on round hours or kilometres.
[[nodiscard]] Unit unit_for(std::string_view unit, double highest);

struct FieldPanel {
  Heading heading;
  const Field& field;
  std::span<const Cell> places;
  Mark mark;  ///< Whether the places are starts or goals.
  Unit unit;
};

[[nodiscard]] Canvas picture_of_field(const Map& map, const FieldPanel& panel);

}  // namespace wayfield::draw
