#pragma once

// What parts a start from its goal, found by taking one thing at a time out of the query.

#include <string>

#include "wayfield/pathfinder.hpp"
#include "wayfield/places.hpp"

namespace wayfield::io {

/// The rules that make the agent larger than a cell, in backticks. It is empty if there are none.
[[nodiscard]] std::string body_rules(const Rules& rules);

/// Such as "every way crosses a fence". It is empty if no one thing is to blame.
[[nodiscard]] std::string why_unreachable(const Query& query, Pathfinder& finder, MapView map,
                                          const Locator& locator, const Work& work);

}  // namespace wayfield::io
