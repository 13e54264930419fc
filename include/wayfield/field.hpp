#pragma once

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

/// What a direction adds to a cell. It is 0 at a place that no other undercuts; 1 to 8 run
/// clockwise from east, and 9 to 16 are knight's moves. Hexagons use six of the first eight, and a
/// step may cross a wrapped edge.
// clang-format off
inline constexpr std::array<Cell, 17> kDirections{{
    {0, 0},
    {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1},
    {2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}}};
// clang-format on
/// This plus 2i is leap i of the rules; one more is that leap in reverse, as in a `field_from`.
inline constexpr std::uint8_t kFirstLeap = 17;
/// With 32 moves, this plus i adds `kLongMoves[i]` to a cell. No leap's direction is so high.
inline constexpr std::uint8_t kFirstLongMove = 217;
// clang-format off
inline constexpr std::array<Cell, 16> kLongMoves{{
    {3, 1}, {1, 3}, {-1, 3}, {-3, 1}, {-3, -1}, {-1, -3}, {1, -3}, {3, -1},
    {3, 2}, {2, 3}, {-2, 3}, {-3, 2}, {-3, -2}, {-2, -3}, {2, -3}, {3, -2}}};
// clang-format on
/// In a volume, this plus i adds `kVerticalMoves[i]` to a voxel. Each move up is followed by its
/// reverse.
inline constexpr std::uint8_t kFirstVerticalMove = 233;
// clang-format off
inline constexpr std::array<Voxel, 18> kVerticalMoves{{
    {0, 0, 1}, {0, 0, -1},
    {1, 0, 1}, {-1, 0, -1}, {1, 1, 1}, {-1, -1, -1}, {0, 1, 1}, {0, -1, -1}, {-1, 1, 1}, {1, -1, -1},
    {-1, 0, 1}, {1, 0, -1}, {-1, -1, 1}, {1, 1, -1}, {0, -1, 1}, {0, 1, -1}, {1, -1, 1}, {-1, 1, -1}}};
// clang-format on
/// The way on leads a walker up by more than one floor; one more is down. `Field::next` tells
/// where.
inline constexpr std::uint8_t kFirstHighStep = 251;
/// The way on is a link, which `Field::link` names.
inline constexpr std::uint8_t kByLink = 254;
/// There is no route.
inline constexpr std::uint8_t kNoDirection = 255;

/// A cell of a field whose direction is `kByLink`.
struct FieldLink {
  Cell cell{};
  Cell next{};
  std::size_t link = 0;  ///< Its number in the grid.
};

/// The cost and the next step toward the nearest place, for each cell. It owns its data, which
/// never changes and which copies share. It is true when its status is `found`.
class Field {
 public:
  Field() = default;

  [[nodiscard]] Status status() const { return status_; }
  explicit operator bool() const { return status() == Status::found; }

  /// Holds every cell that was reached. With a `max_cost` it is no larger than it must be.
  [[nodiscard]] Rect bounds() const;
  /// Infinite where there is no route.
  [[nodiscard]] double cost(Cell cell) const;
  template <class = void>
  [[nodiscard]] double cost(Voxel voxel) const {
    return cost(cell_of(voxel));
  }
  /// The next cell toward the nearest place; none at a place, or where there is no route. With a
  /// turn cost that depends on the heading, so such a field has costs but no directions.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;

  /// The number of the link that leads to `next(cell)`, if one does.
  [[nodiscard]] std::optional<std::size_t> link(Cell cell) const;
  /// All the cells that have one, row by row.
  [[nodiscard]] std::span<const FieldLink> links() const;

  /// The whole way between a cell and its nearest place, in the order of travel: a `field_from`
  /// gives it from the place. Its cost leaves out the place's starting cost. It is `unsupported`
  /// if the field has no directions.
  [[nodiscard]] Route route(Cell cell) const;
  template <class = void>
  [[nodiscard]] Route route(Voxel voxel) const {
    return route(cell_of(voxel));
  }
  /// The way to head, as a vector of length 1 that turns gradually as the agent moves. The agent is
  /// at `offset` from the cell's centre. Both are in cell sizes as the map is drawn: x is east and
  /// y is south. It leads out of the cell only where a step may go. It is 0,0 where there is no
  /// `next` cell, or where that cannot be walked to, as by a link or a leap. It throws `Error`
  /// if the agent's moves change floor.
  [[nodiscard]] Point steer(Cell cell, Point offset = {}) const;

  /// With `kAnyAngle`: the end of the first leg from a cell's centre toward the nearest place, in
  /// the coordinates of `Route::points`. There is none at a place, or where there is no route.
  [[nodiscard]] std::optional<Point> corner(Cell cell) const;
  /// As in a `Route`.
  [[nodiscard]] bool exact() const;

  /// How many cells have a route.
  [[nodiscard]] std::uint64_t reached() const;
  /// The highest finite cost.
  [[nodiscard]] double max_cost() const;
  /// The lowest, which is 0 unless there are starting costs.
  [[nodiscard]] double min_cost() const;

  /// The cells of `bounds()`, row by row, without a copy.
  [[nodiscard]] std::span<const double> costs() const;
  [[nodiscard]] std::span<const std::uint8_t> directions() const;

  /// The cells of any area, row by row: a whole grid, or one row of it at a time.
  [[nodiscard]] std::vector<double> costs_in(Rect area) const;
  [[nodiscard]] std::vector<std::uint8_t> directions_in(Rect area) const;

  /// For the cells of `bounds()`: the position in the query of the nearest place, or its zone if
  /// the query has `zones`; or -1. Like the directions, it is empty with a turn cost.
  [[nodiscard]] std::vector<std::int32_t> nearest() const;

  /// A query in which each cell with a route is a place, row by row, that starts at its cost times
  /// `factor`. A `field_to` of it with -1.2 is a flee map.
  [[nodiscard]] FieldQuery as_places(double factor) const;

 private:
  friend struct detail::Access;
  Field(Status status, std::shared_ptr<const detail::FieldData> data);
  [[nodiscard]] Cell cell_of(Voxel voxel) const;

  Status status_ = Status::unreachable;
  std::shared_ptr<const detail::FieldData> data_;
};

}  // namespace wayfield
