#pragma once

#include <string>

#include "wayfield/rasters.hpp"

namespace wayfield::io {

inline constexpr const char* kLonLat = "EPSG:4326";

[[nodiscard]] inline std::string attribute(const Attributes& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  return found == attributes.end() ? "" : found->second;
}

}  // namespace wayfield::io
