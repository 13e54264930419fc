#pragma once

#include <optional>
#include <string>

#include "wayfield/grid.hpp"

namespace wayfield::detail {

/// Why these layers cannot make a volume, if they have a depth and cannot.
[[nodiscard]] std::optional<std::string> refuse_volume(const Layers& layers);

}  // namespace wayfield::detail
