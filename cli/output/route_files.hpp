#pragma once

#include <string>
#include <string_view>

#include "io/write/output_file.hpp"
#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield::cli {

struct RouteFormat {
  std::string_view extension;
  void (*write)(io::OutputFile& file, const Route& route, const Map& map);
  /// Refuses, before the search, a map whose routes it cannot hold.
  void (*check)(const std::string& path, const Map& map) = nullptr;
};

/// By the file's extension.
[[nodiscard]] const RouteFormat& route_format(const std::string& path);

}  // namespace wayfield::cli
