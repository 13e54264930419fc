#pragma once

/// @file
/// The grid of cells, and the layers that it is made from.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/shapes.hpp"

namespace wayfield {

namespace detail {
struct GridData;
struct Access;
}  // namespace detail

struct Rules;

/// The most cells that a grid may have.
inline constexpr std::int64_t kMaxCells = std::int64_t{1} << 31;
/// The greatest width or height of a grid.
inline constexpr std::int32_t kMaxSide = 1'000'000;
/// The most rows that all the floors of a volume may have together.
inline constexpr std::int32_t kMaxRows = 1 << 26;

/// A layer with a number for each cell, row by row, as floats or doubles. `std::monostate` means
/// that the layer is absent.
using Values = std::variant<std::monostate, std::vector<float>, std::vector<double>>;

/// The distance between the centres of neighbouring cells, in the map's units.
struct CellSize {
  double x = 1;
  double y = 1;

  friend constexpr bool operator==(CellSize, CellSize) = default;
};

/// What a grid is made from. Each layer is either absent or has an entry for each cell, row by
/// row and floor by floor. Move the layers in, and the grid takes their memory without a copy.
struct Layers {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::vector<std::uint8_t> walls{};  ///< Any value other than 0 blocks the cell.
  /// Multiplies the cost of a step. It is 0 or more; NaN and infinity block the cell.
  Values costs{};
  Values heights{};  ///< The height of the ground. NaN and infinity block the cell.
  /// The kind of terrain, which `Rules::class_costs` prices.
  std::vector<std::uint16_t> classes{};
  /// Empty for cells of 1 by 1, or else one size for all cells, or one size for each row.
  std::vector<CellSize> cell_sizes{};
  /// The cost of each class, such as a legend gives. It applies when `Rules::class_costs` is empty.
  std::vector<double> class_costs{};

  Hex hex = Hex::none;  ///< Makes the cells hexagons, which need a single, square cell size.
  /// The edges that wrap round. Rows of hexagons can wrap only if their number is even. The same
  /// holds for columns of hexagons.
  Wrap wrap = Wrap::none;
  std::vector<OneWay> one_way{};  ///< The direction of each one-way cell.
  std::vector<Fence> fences{};    ///< Thin walls between cells.
  std::vector<Link> links{};  ///< Stairs, portals and the like. A link's number is its index here.

  /// An extra cost for each unit of a step's length. It is 0 or more; NaN and infinity block the
  /// cell. `Rules::charge` says which cell's friction a step pays.
  Values friction{};

  /// Makes each cost a pace: the seconds that one metre takes on level ground. `Rules::walk` then
  /// says only how many times longer a slope takes, and every answer is a time.
  bool timed = false;
  /// Only with `timed`. Any value other than 0 marks a cell that is crossed by vehicle, so that
  /// `Rules::walk` does not change its pace.
  std::vector<std::uint8_t> driven{};

  /// The number of floors, each of `width` by `height` cells. Setting it makes the grid a volume.
  std::optional<std::int32_t> depth{};
  double cell_depth = 1;  ///< The distance from one floor to the next, in the map's units.
  /// Further walls, packed into an eighth of the memory: cell i is bit i % 64 of word i / 64.
  std::vector<std::uint64_t> wall_bits{};

  /// The number of rows in all the floors together.
  [[nodiscard]] std::int64_t rows() const { return std::int64_t{height} * depth.value_or(1); }
};

/// The cells of a map. Each is open or blocked, and may have a cost, a height, a class and a
/// friction. To find routes on a grid, make a `Pathfinder`. Pathfinders follow the grid's edits
/// automatically.
///
/// An edit ignores any part of its area that is outside the grid, and adds the layer that it sets
/// if the grid lacks it.
///
/// Any number of threads may read and query a grid at once, but no other thread may use it during
/// an edit. A grid that was moved from may only be assigned to or destroyed.
class Grid {
 public:
  /// Makes a flat grid of open cells. Throws `Error` if it would be too large.
  Grid(std::int32_t width, std::int32_t height);
  /// Makes a volume of open cells with `depth` floors. Throws `Error` if it would be too large.
  Grid(std::int32_t width, std::int32_t height, std::int32_t depth);
  /// Makes a grid from its layers. Throws `Error` with the text of `refusal` if they are invalid.
  explicit Grid(Layers layers);

  Grid(Grid&&) noexcept = default;
  Grid& operator=(Grid&&) noexcept = default;
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;
  ~Grid() = default;

  /// The reason why these layers cannot make a grid, or nothing if they can.
  [[nodiscard]] static std::optional<std::string> refusal(const Layers& layers);

  /// An independent copy of the grid.
  [[nodiscard]] Grid clone() const;
  /// A copy of the layers, from which an equal grid can be made. A volume gives its walls as
  /// `Layers::wall_bits`.
  [[nodiscard]] Layers layers() const&;
  /// Moves the layers out of the grid. They are copied only if a pathfinder still uses the grid.
  [[nodiscard]] Layers layers() &&;

  /// The number of columns.
  [[nodiscard]] std::int32_t width() const;
  /// The number of rows in one floor.
  [[nodiscard]] std::int32_t height() const;
  [[nodiscard]] std::int32_t depth() const;  ///< The number of floors, which is 1 on a flat map.
  /// The number of rows in all the floors together.
  [[nodiscard]] std::int32_t rows() const;
  /// Whether positions on this grid have a `z`. A volume may have just one floor.
  [[nodiscard]] bool is_volume() const;
  /// Whether the cell is inside the grid.
  [[nodiscard]] bool contains(Cell cell) const;
  /// Whether the voxel is inside the grid.
  template <class = void>
  [[nodiscard]] bool contains(Voxel at) const {
    return contains(cell(at));
  }

  /// The cell by which queries and answers name a voxel. It is outside the grid if the voxel is.
  [[nodiscard]] Cell cell(Voxel voxel) const;
  /// The voxel that a cell stands for.
  [[nodiscard]] Voxel voxel(Cell cell) const;
  /// Converts each voxel to its cell.
  [[nodiscard]] std::vector<Cell> cells(const std::vector<Voxel>& voxels) const;
  /// Converts each cell to its voxel.
  [[nodiscard]] std::vector<Voxel> voxels(std::span<const Cell> cells) const;

  /// A counter that rises with each edit that changes something.
  [[nodiscard]] std::uint64_t revision() const;

  /// Whether the grid has a layer of costs.
  [[nodiscard]] bool has_costs() const;
  /// Whether the grid has a layer of heights.
  [[nodiscard]] bool has_heights() const;
  /// Whether the grid has a layer of classes.
  [[nodiscard]] bool has_classes() const;
  /// Whether the grid has a layer of friction.
  [[nodiscard]] bool has_friction() const;
  /// Whether the grid has one-way cells.
  [[nodiscard]] bool has_one_way_cells() const;
  /// Whether the grid has fences.
  [[nodiscard]] bool has_fences() const;
  /// Whether the costs are paces. See `Layers::timed`.
  [[nodiscard]] bool timed() const;
  /// The layer of costs. The reference is valid until the next edit.
  [[nodiscard]] const Values& costs() const;
  /// The layer of heights. The reference is valid until the next edit.
  [[nodiscard]] const Values& heights() const;
  /// The layer of friction. The reference is valid until the next edit.
  [[nodiscard]] const Values& friction() const;
  /// The sizes of the cells. See `Layers::cell_sizes`.
  [[nodiscard]] std::span<const CellSize> cell_sizes() const;

  /// True for a wall, for a cost, height or friction that is not finite, and outside the grid.
  [[nodiscard]] bool blocked(Cell cell) const;
  /// A cell's cost. It is 1 if there is no layer of costs, and infinite outside the grid.
  [[nodiscard]] double cost_at(Cell cell) const;
  /// A cell's cost times the cost of its class under `rules`. It is infinite for a blocked cell.
  [[nodiscard]] double cost_at(Cell cell, const Rules& rules) const;
  /// A cell's height. It is 0 if there is no layer of heights, and NaN outside the grid.
  [[nodiscard]] double height_at(Cell cell) const;
  /// A cell's class. It is 0 if there is no layer of classes, and outside the grid.
  [[nodiscard]] std::uint16_t class_at(Cell cell) const;
  /// A cell's friction. It is 0 if there is no layer of friction, and infinite outside the grid.
  [[nodiscard]] double friction_at(Cell cell) const;
  /// Whether a cell is crossed by vehicle. See `Layers::driven`. No edit changes this.
  [[nodiscard]] bool driven(Cell cell) const;
  /// The size of the cells in a row. A row outside the grid has the size of the nearest row.
  [[nodiscard]] CellSize cell_size(std::int32_t row = 0) const;
  /// The distance from one floor to the next, in the map's units.
  [[nodiscard]] double cell_depth() const;

  /// The layout of the hexagons, or `Hex::none` for square cells.
  [[nodiscard]] Hex hex() const;
  /// The edges that wrap round.
  [[nodiscard]] Wrap wrap() const;
  /// The cells that share a side with this one, clockwise from east. In a volume, the cells above
  /// and below come last.
  [[nodiscard]] std::vector<Cell> neighbours(Cell cell) const;
  /// The columns and rows from one cell to another, the short way round where the grid wraps.
  [[nodiscard]] Cell offset(Cell from, Cell to) const;
  /// The columns, rows and floors from one voxel to another.
  [[nodiscard]] Voxel offset(Voxel from, Voxel to) const;
  /// The straight distance between the centres of two cells, in the map's units. Where the grid
  /// wraps, it is measured the short way round.
  [[nodiscard]] double distance(Cell from, Cell to) const;
  /// The straight distance between the centres of two voxels.
  [[nodiscard]] double distance(Voxel from, Voxel to) const;

  /// The direction of a one-way cell, or `OneWay::none`.
  [[nodiscard]] OneWay one_way_at(Cell cell) const;
  /// Whether a fence bars the step between two cells that share a side.
  [[nodiscard]] bool fenced(Cell from, Cell to) const;
  /// All the fences, each listed once, in the order of their cells.
  [[nodiscard]] std::vector<Fence> fences() const;
  /// All the links, indexed by number. A removed link has an infinite cost. The span is valid until
  /// the next edit.
  [[nodiscard]] std::span<const Link> links() const;
  /// The reason why this grid cannot have the fence, or nothing if it can.
  [[nodiscard]] std::optional<std::string> fence_refusal(const Fence& fence) const;
  /// The reason why this grid cannot have the link, or nothing if it can.
  [[nodiscard]] std::optional<std::string> link_refusal(const Link& link) const;

  /// Blocks or opens the cells of an area.
  void set_blocked(Rect area, bool blocked);
  /// Sets the cost of an area. Throws `Error` if the cost is negative, or is finite and above
  /// `kMaxAmount`.
  void set_cost(Rect area, double cost);
  /// Sets the height of an area.
  void set_height(Rect area, double height);
  /// Sets the class of an area.
  void set_class(Rect area, std::uint16_t cell_class);
  /// Sets the friction of an area. Throws `Error` for the same values as `set_cost`.
  void set_friction(Rect area, double friction);

  /// Blocks or opens one cell.
  void set_blocked(Cell cell, bool blocked) { set_blocked({cell.x, cell.y, 1, 1}, blocked); }
  /// Sets the cost of one cell.
  void set_cost(Cell cell, double cost) { set_cost({cell.x, cell.y, 1, 1}, cost); }
  /// Sets the height of one cell.
  void set_height(Cell cell, double height) { set_height({cell.x, cell.y, 1, 1}, height); }
  /// Sets the class of one cell.
  void set_class(Cell cell, std::uint16_t cell_class) {
    set_class({cell.x, cell.y, 1, 1}, cell_class);
  }
  /// Sets the friction of one cell.
  void set_friction(Cell cell, double friction) { set_friction({cell.x, cell.y, 1, 1}, friction); }

  /// Blocks or opens a box of a volume, or one voxel.
  void set_blocked(Cuboid block, bool blocked);
  /// Sets the cost of a box of a volume, or of one voxel.
  void set_cost(Cuboid block, double cost);
  /// Sets the class of a box of a volume, or of one voxel.
  void set_class(Cuboid block, std::uint16_t cell_class);
  /// Sets the friction of a box of a volume, or of one voxel.
  void set_friction(Cuboid block, double friction);

  /// Makes the cells of an area one-way. `OneWay::none` makes them ordinary cells again.
  void set_one_way(Rect area, OneWay direction);
  /// Makes one cell one-way.
  void set_one_way(Cell cell, OneWay direction) { set_one_way({cell.x, cell.y, 1, 1}, direction); }

  /// Adds a fence. Throws `Error` with the text of `fence_refusal`.
  void add_fence(const Fence& fence);
  /// Removes a fence. With `Fence::one_way`, it opens only that direction. Throws `Error` with the
  /// text of `fence_refusal`.
  void remove_fence(const Fence& fence);
  /// Adds a link and returns its number, which later edits do not change. Throws `Error` with the
  /// text of `link_refusal`.
  std::size_t add_link(const Link& link);
  /// Replaces a link. Throws `Error` as `add_link` does, or if no link has this number.
  void set_link(std::size_t number, const Link& link);
  /// Removes a link. Throws `Error` if no link has this number.
  void remove_link(std::size_t number);

 private:
  friend struct detail::Access;
  explicit Grid(std::shared_ptr<detail::GridData> data);

  std::shared_ptr<detail::GridData> data_;
};

}  // namespace wayfield
