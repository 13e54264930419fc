#pragma once

// A vehicle's route, judged again from its poses. Between two of them it is one line or one arc.

#include <optional>
#include <vector>

#include "model/obstacles.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail {

/// The position in the `path`, from `from` on, of the first cell on the way to which or in which
/// the body meets a wall.
[[nodiscard]] std::optional<std::size_t> first_collision(Model& model, const Obstacles& obstacles,
                                                         const Route& route, std::size_t from);

/// The cost so far at each pose. It is infinite from where the route leaves the open cells.
[[nodiscard]] std::vector<double> costs_along_poses(Model& model, const Route& route);

/// Whether the vehicle can drive straight ahead from one centre to another.
[[nodiscard]] bool drives_straight(Model& model, const Obstacles& obstacles, Cell from, Cell to);

}  // namespace wayfield::detail
