#pragma once

// How busy cells stand in a route's way.

#include <string>

#include "wayfield/pathfinder.hpp"
#include "wayfield/places.hpp"

namespace wayfield::io {

/// The same query on a map where no cell is ever busy.
[[nodiscard]] Query without_time(Query query);

/// Why a query with `busy` cells has no route, although it would have the `untimed` one without
/// them.
[[nodiscard]] std::string time_advice(Status status, const Query& query, const Route& untimed,
                                      Pathfinder& finder, const Locator& locator, const Work& work);

}  // namespace wayfield::io
