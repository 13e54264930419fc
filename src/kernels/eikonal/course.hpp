#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/eikonal/ground.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail::eikonal {

/// Legs that follow each other with no break.
using Line = std::vector<Vertex>;

/// A route in the making, in the direction of its search.
struct Course {
  std::vector<Line> lines;
  std::vector<std::uint32_t> links;  ///< One between each line and the next.
  double link_costs = 0;
  std::optional<std::size_t> start{};  ///< That of the `Seed` at which it begins, if any.

  [[nodiscard]] double price() const;
};

/// A cell whose way is one leg from a start's spot, which lies in that cell or in one beside it.
struct Seed {
  Cell cell;
  Cell by;       ///< From the spot's cell.
  Point offset;  ///< The spot's.
  std::uint64_t start;

  [[nodiscard]] std::pair<int, int> order() const { return {cell.y, cell.x}; }
  /// The spot, as the cell or an image of it sees it.
  [[nodiscard]] Vertex source(Cell image) const {
    return {vec(image - by) + vec(offset), image - by};
  }
};

/// The seeds are in their `order`. Null if the cell is none of them.
[[nodiscard]] const Seed* seed_at(std::span<const Seed> seeds, Cell cell);

/// The labels that a search has left. Each function is asked about cells that were reached.
struct Trail {
  std::function<double(Cell)> cost;
  /// The step back toward the start, which has `kNoMove`.
  std::function<Edge(Cell)> back;
  /// The way that the wave went. Without this, the course keeps to the steps back.
  std::function<Vec(Cell)> ray{};
  std::span<const Seed> seeds{};  ///< A course begins at the spot of the first that it meets.
};

/// The centres from a start to a cell, or the last so many steps of that, not yet priced.
[[nodiscard]] Course trace_course(const Ground& ground, const Trail& trail, Cell end,
                                  std::size_t most_steps);

/// Moves the course's first or last vertex to the best of the spots in its cell, if there is one.
void move_end(const Ground& ground, std::span<const Spot> spots, bool last, Course& course);

/// Fills an empty way.
void write_way(const Ground& ground, const Course& course, Way& way);

}  // namespace wayfield::detail::eikonal
