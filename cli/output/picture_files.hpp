#pragma once

// What the commands hand to src/draw: the words of each heading, and the cells of a watched search.

#include <span>
#include <string>

#include "draw/pictures.hpp"
#include "io/write/output_file.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {

/// Whether the file's extension is `.png`. If so, a build that cannot write one refuses it.
[[nodiscard]] bool is_picture(const std::string& path);

/// Searches, and notes each cell expanded.
[[nodiscard]] draw::RoutePanel watched_route(const Pathfinder& finder, const Query& query);

/// Fills in the panel's heading.
void write_route_picture(io::OutputFile& file, const Map& map, const Query& query,
                         draw::RoutePanel& panel);
/// A panel for each route. Each search runs again, watched; the times stay those of `routes`.
void write_comparison(io::OutputFile& file, const Map& map, const Pathfinder& finder, Query query,
                      std::span<const Route> routes);
void write_field_picture(io::OutputFile& file, const Map& map, const FieldQuery& query,
                         bool from_places, const Field& field);

}  // namespace wayfield::cli
