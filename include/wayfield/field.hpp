#pragma once

/// @file
/// Fields: the cost and the next step for every cell. Games call them flow fields.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

namespace detail {
struct FieldData;
struct Access;
}  // namespace detail

/// The step, in columns and rows, that each code in `Field::directions` stands for. Code 0 marks a
/// place where routes end. Codes 1 to 8 run clockwise from east, and 9 to 16 are knight's moves.
/// Hexagons use six of the first eight. A step may cross a wrapped edge.
// clang-format off
inline constexpr std::array<Cell, 17> kDirections{{
    {0, 0},
    {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1},
    {2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}}};
// clang-format on
/// The direction `kFirstLeap` + 2i is leap i of the rules. The code after it is the same leap in
/// reverse, as a `Pathfinder::field_from` uses it.
inline constexpr std::uint8_t kFirstLeap = 17;
/// With 32 moves, the direction `kFirstLongMove` + i is the step `kLongMoves[i]`. The codes of all
/// leaps are lower.
inline constexpr std::uint8_t kFirstLongMove = 217;
// clang-format off
/// The steps of 3 by 1 and 3 by 2 cells that 32 moves add.
inline constexpr std::array<Cell, 16> kLongMoves{{
    {3, 1}, {1, 3}, {-1, 3}, {-3, 1}, {-3, -1}, {-1, -3}, {1, -3}, {3, -1},
    {3, 2}, {2, 3}, {-2, 3}, {-3, 2}, {-3, -2}, {-2, -3}, {2, -3}, {3, -2}}};
// clang-format on
/// In a volume, the direction `kFirstVerticalMove` + i is the step `kVerticalMoves[i]`.
inline constexpr std::uint8_t kFirstVerticalMove = 233;
// clang-format off
/// The steps that change floor. Each step up is followed by its reverse.
inline constexpr std::array<Voxel, 18> kVerticalMoves{{
    {0, 0, 1}, {0, 0, -1},
    {1, 0, 1}, {-1, 0, -1}, {1, 1, 1}, {-1, -1, -1}, {0, 1, 1}, {0, -1, -1}, {-1, 1, 1}, {1, -1, -1},
    {-1, 0, 1}, {1, 0, -1}, {-1, -1, 1}, {1, 1, -1}, {0, -1, 1}, {0, 1, -1}, {1, -1, 1}, {-1, 1, -1}}};
// clang-format on
/// The direction of a step that takes a walker up by more than one floor. The code after it is such
/// a step down. `Field::next` gives the cell where the step ends.
inline constexpr std::uint8_t kFirstHighStep = 251;
/// The direction of a cell whose next step is a link. `Field::link` gives the link's number.
inline constexpr std::uint8_t kByLink = 254;
/// The direction of a cell that has no route.
inline constexpr std::uint8_t kNoDirection = 255;

/// A cell of a field whose direction is `kByLink`.
struct FieldLink {
  Cell cell{};
  Cell next{};           ///< The cell that the link leads to.
  std::size_t link = 0;  ///< The link's number in the grid.
};

/// For each cell, the cost to the nearest place and the next step toward it. The places are the
/// cells that were given to `Pathfinder::field_to` or `Pathfinder::field_from`. A field owns its
/// data, which never changes and is shared by copies.
class Field {
 public:
  /// An empty field.
  Field() = default;

  /// How the query ended.
  [[nodiscard]] Status status() const { return status_; }
  /// True if the status is `found`.
  explicit operator bool() const { return status() == Status::found; }

  /// A rectangle that holds every cell that was reached. If the query had a `max_cost`, this is the
  /// smallest such rectangle.
  [[nodiscard]] Rect bounds() const;
  /// The cost between a cell and its nearest place, or infinity if there is no route.
  [[nodiscard]] double cost(Cell cell) const;
  /// The cost of a voxel in a volume.
  template <class = void>
  [[nodiscard]] double cost(Voxel voxel) const {
    return cost(cell_of(voxel));
  }
  /// The next cell toward the nearest place. There is none at a place, or where there is no route.
  /// With a turn cost, the next step depends on the agent's heading, so the field has costs but no
  /// directions.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;

  /// The number of the link that leads to `next(cell)`, if one does.
  [[nodiscard]] std::optional<std::size_t> link(Cell cell) const;
  /// Every cell whose next step is a link, row by row.
  [[nodiscard]] std::span<const FieldLink> links() const;

  /// The whole route between a cell and its nearest place, in the order of travel. So in a
  /// `field_from`, the route starts at the place. Its cost leaves out the place's starting cost.
  /// Its status is `unsupported` if the field has no directions.
  [[nodiscard]] Route route(Cell cell) const;
  /// The route of a voxel in a volume.
  template <class = void>
  [[nodiscard]] Route route(Voxel voxel) const {
    return route(cell_of(voxel));
  }
  /// The direction in which an agent should head, as a vector of length 1 that turns gradually as
  /// the agent moves. The agent is at `offset` from the cell's centre. Both vectors are in cells as
  /// the map is drawn: x is east and y is south. The direction leads out of the cell only where a
  /// step is allowed.
  ///
  /// Returns 0,0 if there is no `next` cell, or if a link or a leap leads to that cell. Throws
  /// `Error` if the agent's moves change floor.
  [[nodiscard]] Point steer(Cell cell, Point offset = {}) const;

  /// With `kAnyAngle`: the end of the first leg from a cell's centre toward the nearest place, in
  /// the coordinates of `Route::points`. There is none at a place, or where there is no route.
  [[nodiscard]] std::optional<Point> corner(Cell cell) const;
  /// Whether the costs are proven to be the cheapest.
  [[nodiscard]] bool exact() const;

  /// How many cells have a route.
  [[nodiscard]] std::uint64_t reached() const;
  /// The highest finite cost.
  [[nodiscard]] double max_cost() const;
  /// The lowest cost, which is 0 unless the places have starting costs.
  [[nodiscard]] double min_cost() const;

  /// The costs of the cells of `bounds()`, row by row, without a copy.
  [[nodiscard]] std::span<const double> costs() const;
  /// The direction codes of the cells of `bounds()`, row by row. See `kDirections`.
  [[nodiscard]] std::span<const std::uint8_t> directions() const;

  /// A copy of the costs in any area, row by row. The area may be the whole grid, or one row.
  [[nodiscard]] std::vector<double> costs_in(Rect area) const;
  /// A copy of the direction codes in any area, row by row.
  [[nodiscard]] std::vector<std::uint8_t> directions_in(Rect area) const;

  /// For each cell of `bounds()`, the index of its nearest place in the query, or that place's zone
  /// if the query has `zones`. A cell with no route has -1. With a turn cost, the list is empty.
  [[nodiscard]] std::vector<std::int32_t> nearest() const;

  /// Makes a query in which every cell that has a route is a place, row by row. The starting cost
  /// of each place is its cost here times `factor`. With a factor of -1.2, `Pathfinder::field_to`
  /// turns the query into a flee map.
  [[nodiscard]] FieldQuery as_places(double factor) const;

 private:
  friend struct detail::Access;
  Field(Status status, std::shared_ptr<const detail::FieldData> data);
  [[nodiscard]] Cell cell_of(Voxel voxel) const;

  Status status_ = Status::unreachable;
  std::shared_ptr<const detail::FieldData> data_;
};

}  // namespace wayfield
