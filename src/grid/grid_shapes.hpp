#pragma once

#include <optional>
#include <string>

#include "wayfield/grid.hpp"

namespace wayfield::detail {

/// Why the lattice, fences, links or one-way cells of some layers make no sense, if they do not.
/// The sizes have been checked.
[[nodiscard]] std::optional<std::string> refuse_shapes(const Layers& layers);

}  // namespace wayfield::detail
