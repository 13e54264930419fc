#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/images/image.hpp"
#include "io/reading.hpp"
#include "io/ros/cells.hpp"
#include "io/ros/settings.hpp"

namespace wayfield::io {

/// Each pixel's occupancy, from 0 to `kOccupied`, or else `kUnknownSpace`.
[[nodiscard]] std::vector<std::uint8_t> occupancy_of_pixels(const Image& image,
                                                            const RosSettings& settings,
                                                            RosRole role);

/// The same for the image of a YAML file. `reading` gets the map's size, frame and files. Both are
/// defined only with yaml-cpp. `lethal` is that of a map.
[[nodiscard]] std::vector<std::uint8_t> read_occupancy(Source& source, RosRole role,
                                                       Reading& reading,
                                                       std::optional<int> lethal = {});

}  // namespace wayfield::io
