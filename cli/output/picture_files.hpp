#pragma once

// What the commands hand to the library's pictures.

#include <span>
#include <string>
#include <vector>

#include "io/write/output_file.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::cli {

/// Whether the file's extension is `.png`. If so, a build that cannot write one refuses it.
[[nodiscard]] bool is_picture(const std::string& path);

struct WatchedRoute {
  Route route{};
  std::vector<Cell> expanded{};  ///< In order; empty if nobody watched.

  [[nodiscard]] Overlay overlay(const Query& query) const;
};

/// Searches, and notes each cell expanded.
[[nodiscard]] WatchedRoute watched_route(const Pathfinder& finder, const Query& query);

/// A panel for each route. Each search runs again, watched; the times stay those of `routes`.
void write_comparison(io::OutputFile& file, const Map& map, const Pathfinder& finder, Query query,
                      std::span<const Route> routes);

}  // namespace wayfield::cli
