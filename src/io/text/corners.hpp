#pragma once

#include <string_view>
#include <vector>

#include "wayfield/cell.hpp"

namespace wayfield::io {

/// The text that `parse_footprint` reads. Throws `Error` with what it expected, as the functions of
/// "io/text/values.hpp" do.
[[nodiscard]] std::vector<Point> to_corners(std::string_view text);

}  // namespace wayfield::io
