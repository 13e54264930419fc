#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/reference_geometry.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::test {

/// A legal step. Several may join the same two cells.
struct Arc {
  Cell from;
  Cell to;
  double cost = 0;
  double true_length = 0;   ///< Whatever a diagonal costs; 0 for a link.
  Cell offset{};            ///< The columns and rows of a move or a leap, before any wrapping.
  std::size_t heading = 0;  ///< Equal for steps in one direction; 0 where turns do not matter.
  std::optional<std::size_t> leap{};
  std::optional<std::size_t> link{};
};

/// Those of a query, each just the direction of some move.
struct EndHeadings {
  std::optional<double> start{};
  std::optional<double> goal{};
};

/// The bounds on something that the manual leaves a little open.
struct Range {
  double least = kInfinity;
  double most = kInfinity;
};

/// The rules as the manual states them, and a plain Dijkstra. It shares no code with the engine,
/// and is meant to be plainly right rather than quick.
class Reference {
 public:
  /// It reads the grid as it is now, and must not outlive it or see it edited.
  Reference(const Grid& grid, Rules rules, std::span<const Cell> blocked = {},
            StepRule step_rule = {}, EndHeadings ends = {});

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  /// Whether it has 6, 18 or 26 moves in a volume.
  [[nodiscard]] bool flies() const;
  [[nodiscard]] bool walks() const { return rules_.headroom.has_value(); }
  /// Whether a step depends on the one before it, or there is a heading.
  [[nodiscard]] bool turns_matter() const;
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] const std::vector<Cell>& standing_cells() const& { return standing_; }
  [[nodiscard]] std::vector<Cell> standing_cells() && { return std::move(standing_); }

  /// These take the images of a cell past a wrapped edge too.
  [[nodiscard]] std::size_t index(Cell cell) const;
  [[nodiscard]] bool stands(Cell cell) const;
  [[nodiscard]] double charge(Cell cell) const { return charges_[index(cell)]; }
  /// The highest under the body.
  [[nodiscard]] double friction(Cell place) const;
  /// Whether a fence bars any cell of the body, between places that share a side.
  [[nodiscard]] bool fenced(Cell from, Cell to) const;
  /// Whether a `Geometry::way` goes against a one-way cell under the body.
  [[nodiscard]] bool against(Cell place, Cell way) const;
  /// Whether a diagonal may pass between its two side cells.
  [[nodiscard]] bool rounds_corner(Cell from, Cell to) const;
  /// In a straight line. To an agent that keeps to a floor, each other floor is vastly further.
  [[nodiscard]] double distance(Cell from, Cell to) const;
  /// The same, but snapping never takes an agent off a floor that it keeps to.
  [[nodiscard]] double snapping_distance(Cell from, Cell to) const {
    return flies() || walks() || geometry_.between(from, to).z == 0 ? distance(from, to)
                                                                    : kInfinity;
  }
  /// For an agent that flies, what `line_cost` gives.
  [[nodiscard]] double flight_cost(Cell from, Cell to) const;
  /// From the nearest cell of the body at a place.
  [[nodiscard]] double reach(Cell place, Cell goal) const;

  [[nodiscard]] const std::vector<Arc>& arcs_from(Cell cell) const;
  [[nodiscard]] std::vector<Arc> arcs_between(Cell from, Cell to) const;

  /// A cost, and the least true length of the routes that have just that cost.
  using Best = std::pair<double, double>;
  /// Of a route's path, which takes links just where it says. It is infinite if it is not legal.
  [[nodiscard]] Best retrace(const Route& route) const;
  [[nodiscard]] double path_cost(const Route& route) const { return retrace(route).first; }

  /// For each cell, from the nearest source, or to it, by way of `via`.
  [[nodiscard]] std::vector<Best> search(std::span<const Cell> sources, bool backward = false,
                                         std::span<const Cell> via = {},
                                         std::span<const double> start_costs = {}) const;
  /// The costs alone.
  [[nodiscard]] std::vector<double> field(std::span<const Cell> sources, bool backward = false,
                                          std::span<const Cell> via = {}) const;

 private:
  friend class TimedReference;

  [[nodiscard]] bool on_map(Cell cell) const { return whole_.contains(geometry_.wrapped(cell)); }
  /// A fence of either kind.
  [[nodiscard]] bool parted(Cell one, Cell other) const;
  [[nodiscard]] bool bars(Cell from, Cell to) const;
  /// The cells and images within `reach`, and some more.
  [[nodiscard]] std::vector<Cell> around(Cell cell, double reach) const;
  [[nodiscard]] bool disc_fits(Cell cell, const std::vector<bool>& free) const;
  [[nodiscard]] bool square_fits(Cell cell, const std::vector<bool>& free) const;
  void keep_away_from_walls(const std::vector<bool>& floor);

  [[nodiscard]] std::vector<Cell> moves_from(Cell cell) const;
  /// For an agent that flies: whether walls and fences let it pass to a neighbouring cell.
  [[nodiscard]] bool passes(Cell from, Voxel by) const;
  [[nodiscard]] bool ball_fits(Cell cell, const std::vector<bool>& free) const;
  /// Its legal moves, before any step rule.
  [[nodiscard]] std::vector<Arc> flights_from(Cell cell) const;

  /// For a walker: whether a column has room for its body, with its feet on each of those floors.
  [[nodiscard]] bool has_air(Cell column, int lowest, int highest) const;
  /// A cell that only the query blocks is `unbuilt`, and so is no ground.
  [[nodiscard]] bool walker_fits(Cell cell, const std::vector<bool>& unbuilt) const;
  /// Its legal steps, at their prices under any step rule.
  [[nodiscard]] std::vector<Arc> walks_from(Cell cell) const;

  /// A direction, in degrees anticlockwise from east and up from the level.
  struct Bearing {
    double degrees;
    double pitch;
  };
  [[nodiscard]] static double angle_between(Bearing one, Bearing other);
  [[nodiscard]] std::size_t heading_of(Bearing bearing) const;
  [[nodiscard]] double walk(double length, double rise) const;
  /// The heights at the ends of each part of a step.
  [[nodiscard]] std::vector<double> heights_along(Cell from, Cell by, int parts) const;
  [[nodiscard]] double walk_in_parts(Cell from, Cell by, double length, int parts) const;
  /// These are infinite for a step that is not legal. A knight's move or a long one has the offsets
  /// of the cells that hold the `twelfths` of its line.
  [[nodiscard]] double price(Cell from, Cell to, std::optional<double> own_length,
                             std::span<const Cell> twelfths = {}) const;
  [[nodiscard]] double move_price(Cell from, Cell to, std::optional<double> length) const;

  /// The heading, which is 0 where the agent may face any way, and the steps taken in it.
  using Course = std::pair<std::size_t, int>;
  [[nodiscard]] Course first_course() const;
  /// Runs are counted up to this.
  [[nodiscard]] int longest_run() const;
  [[nodiscard]] bool may_end(Course course) const;
  /// The course after one more step, and the route's cost and length. The cost may be infinite.
  [[nodiscard]] std::pair<Course, Best> after(Course course, Best so_far, const Arc& arc) const;

  const Grid& grid_;
  Geometry geometry_;
  Rect whole_;
  Rules rules_;
  StepRule step_rule_;
  EndHeadings ends_;
  std::vector<Cell> cells_;
  std::vector<Cell> body_;  ///< Its cells, from its place.
  std::vector<Cell> standing_;
  std::vector<bool> air_;
  std::vector<bool> stands_;
  std::vector<double> charges_;
  /// For each cell, those that a fence bars it from. It is empty if there is no fence.
  std::vector<std::vector<Cell>> barred_;
  mutable std::vector<Bearing> headings_{Bearing{0, 0}};  ///< The first stands for none.
  mutable std::vector<std::optional<std::vector<Arc>>> arcs_;
};

/// With the cells that a query blocks, its step rule and its headings.
template <class AnyQuery>
[[nodiscard]] Reference reference_for(const Grid& grid, const Rules& rules, const AnyQuery& query) {
  if constexpr (requires { query.start_heading; }) {
    return {grid, rules, query.blocked, query.step_rule, {query.start_heading, query.goal_heading}};
  } else {
    return {grid, rules, query.blocked, query.step_rule};
  }
}

/// A straight leg's length in each cell times that cell's charge; infinite where it is barred. It
/// is a range where the leg grazes a hexagon, a fence's end or a one-way cell, or goes halfway
/// round.
[[nodiscard]] Range leg_cost(const Reference& reference, Cell from, Cell to);
/// The same along just one offset, which may lead past a wrapped edge.
[[nodiscard]] Range line_cost(const Reference& reference, Cell from, Cell offset);

/// On squares that do not wrap.
[[nodiscard]] int turns(std::span<const Cell> path);

}  // namespace wayfield::test
