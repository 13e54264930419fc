#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "contest.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::bench {

/// A map that is made, or read, only if a chosen benchmark needs it.
struct Course {
  std::string name;
  std::function<Grid()> grid;
  std::filesystem::path scenarios{};  ///< Without them, queries are drawn at random.

  /// So many that have a route. From scenarios, they are evenly spaced from short to long.
  [[nodiscard]] std::vector<Query> queries(const Grid& map, const Rules& rules, int count) const;
};

/// Generated maps of walls, or those of the folder given to `use_folder`.
[[nodiscard]] const std::vector<Course>& wall_courses();
/// Likewise, of volumes.
[[nodiscard]] const std::vector<Course>& volume_courses();
void use_folder(const std::filesystem::path& folder);

/// Answers the queries in turn, and totals their costs.
[[nodiscard]] std::function<double()> answering(Pathfinder finder, std::vector<Query> queries);
/// A pathfinder against textbook A*, under its own rules.
[[nodiscard]] Rivals against_textbook(const Grid& grid, Pathfinder finder,
                                      std::vector<Query> queries);

}  // namespace wayfield::bench
