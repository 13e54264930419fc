#pragma once

#include <cstddef>
#include <string>

#include "wayfield/fleet_files.hpp"

namespace wayfield::io {

/// The end of an agent's row in a CSV file, with its name if the agents have any.
[[nodiscard]] std::string end_of_row(const PlanLabels& labels, std::size_t agent);

}  // namespace wayfield::io
