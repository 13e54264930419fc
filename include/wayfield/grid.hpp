#pragma once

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

inline constexpr std::int64_t kMaxCells = std::int64_t{1} << 31;
inline constexpr std::int32_t kMaxSide = 1'000'000;
/// Of a volume: the rows of all its floors together.
inline constexpr std::int32_t kMaxRows = 1 << 26;

/// A number for each cell, row by row, at the precision of its source; or no layer at all.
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
  std::vector<std::uint8_t> walls{};     ///< Not 0: blocked.
  Values costs{};                        ///< 0 or more. NaN and infinity are blocked.
  Values heights{};                      ///< NaN and infinity are blocked.
  std::vector<std::uint16_t> classes{};  ///< Priced by `Rules::class_costs`.
  std::vector<CellSize> cell_sizes{};    ///< None (1 by 1), one for all, or one for each row.
  /// What the classes cost under rules whose own `class_costs` are empty, as a legend prices them.
  std::vector<double> class_costs{};

  Hex hex = Hex::none;  ///< Hexagons need one square cell size for all.
  /// Rows of hexagons wrap only if their number is even, and likewise columns.
  Wrap wrap = Wrap::none;
  std::vector<OneWay> one_way{};
  std::vector<Fence> fences{};
  std::vector<Link> links{};  ///< A link's number is its position here.

  /// Added to a step's cost for each unit of its length, and charged as costs are. It is 0 or more;
  /// NaN and infinity are blocked.
  Values friction{};

  /// Each cost is a pace: the seconds that a level metre takes. A walk then says only how many
  /// times as long a slope takes, and every answer is a time.
  bool timed = false;
  /// Not 0: the pace is a vehicle's, which no `Rules::walk` changes. Only where costs are `timed`.
  std::vector<std::uint8_t> driven{};

  /// Makes a volume of so many floors, each of `width` by `height` cells.
  std::optional<std::int32_t> depth{};
  double cell_depth = 1;  ///< The distance from one floor to the next, in the map's units.
  /// More walls, in an eighth of the memory: cell i is bit i % 64 of word i / 64.
  std::vector<std::uint64_t> wall_bits{};

  /// Of all the floors together.
  [[nodiscard]] std::int64_t rows() const { return std::int64_t{height} * depth.value_or(1); }
};

/// The cells: open or blocked, with optional costs, heights, classes and friction. It holds no
/// search state. Any number of threads may read and query a grid at once; an edit needs it alone.
/// A grid that was moved from may only be assigned to or destroyed.
class Grid {
 public:
  /// Every cell is open. Throws `Error` past the limits on size.
  Grid(std::int32_t width, std::int32_t height);
  Grid(std::int32_t width, std::int32_t height, std::int32_t depth);
  /// Throws `Error` with the text of `refusal`.
  explicit Grid(Layers layers);

  Grid(Grid&&) noexcept = default;
  Grid& operator=(Grid&&) noexcept = default;
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;
  ~Grid() = default;

  /// Why a grid cannot be made from these layers, if it cannot.
  [[nodiscard]] static std::optional<std::string> refusal(const Layers& layers);

  [[nodiscard]] Grid clone() const;
  /// What an equal grid could be made from. The second form takes the memory without a copy,
  /// unless a pathfinder still holds it. A volume gives its walls as `wall_bits`.
  [[nodiscard]] Layers layers() const&;
  [[nodiscard]] Layers layers() &&;

  [[nodiscard]] std::int32_t width() const;
  [[nodiscard]] std::int32_t height() const;  ///< Of one floor.
  [[nodiscard]] std::int32_t depth() const;   ///< The number of floors, which is 1 on a flat map.
  [[nodiscard]] std::int32_t rows() const;    ///< Of all the floors together.
  /// Whether its places have a `z`, as they may with a single floor too.
  [[nodiscard]] bool is_volume() const;
  [[nodiscard]] bool contains(Cell cell) const;
  template <class = void>
  [[nodiscard]] bool contains(Voxel at) const {
    return contains(cell(at));
  }

  /// The cell by which queries and answers name a voxel. It is outside the grid if the voxel is.
  [[nodiscard]] Cell cell(Voxel voxel) const;
  [[nodiscard]] Voxel voxel(Cell cell) const;
  [[nodiscard]] std::vector<Cell> cells(const std::vector<Voxel>& voxels) const;
  [[nodiscard]] std::vector<Voxel> voxels(std::span<const Cell> cells) const;

  /// Rises with each edit that changes something.
  [[nodiscard]] std::uint64_t revision() const;

  [[nodiscard]] bool has_costs() const;
  [[nodiscard]] bool has_heights() const;
  [[nodiscard]] bool has_classes() const;
  [[nodiscard]] bool has_friction() const;
  [[nodiscard]] bool has_one_way_cells() const;
  [[nodiscard]] bool has_fences() const;
  [[nodiscard]] bool timed() const;  ///< As in `Layers`.
  /// The layers themselves, until the next edit.
  [[nodiscard]] const Values& costs() const;
  [[nodiscard]] const Values& heights() const;
  [[nodiscard]] const Values& friction() const;
  [[nodiscard]] std::span<const CellSize> cell_sizes() const;

  /// True for a wall, for a cost, height or friction that is not finite, and outside the grid.
  [[nodiscard]] bool blocked(Cell cell) const;
  /// 1 without a cost layer; infinite outside the grid.
  [[nodiscard]] double cost_at(Cell cell) const;
  /// The same times its class's cost under some rules; infinite where the cell is blocked.
  [[nodiscard]] double cost_at(Cell cell, const Rules& rules) const;
  /// 0 without a height layer; NaN outside the grid.
  [[nodiscard]] double height_at(Cell cell) const;
  /// 0 without a class layer, and outside the grid.
  [[nodiscard]] std::uint16_t class_at(Cell cell) const;
  /// 0 without a friction layer; infinite outside the grid.
  [[nodiscard]] double friction_at(Cell cell) const;
  /// As in `Layers`. No edit changes it.
  [[nodiscard]] bool driven(Cell cell) const;
  /// A row outside the grid has the size of the nearest one inside.
  [[nodiscard]] CellSize cell_size(std::int32_t row = 0) const;
  [[nodiscard]] double cell_depth() const;  ///< As in `Layers`.

  [[nodiscard]] Hex hex() const;
  [[nodiscard]] Wrap wrap() const;
  /// The cells that share a side with this one, clockwise from east. In a volume those above
  /// and below it follow.
  [[nodiscard]] std::vector<Cell> neighbours(Cell cell) const;
  /// The columns and rows from one cell to another, the short way round where the grid wraps.
  [[nodiscard]] Cell offset(Cell from, Cell to) const;
  [[nodiscard]] Voxel offset(Voxel from, Voxel to) const;
  /// The length of a straight step between two centres, in the map's units, the short way round.
  [[nodiscard]] double distance(Cell from, Cell to) const;
  [[nodiscard]] double distance(Voxel from, Voxel to) const;

  [[nodiscard]] OneWay one_way_at(Cell cell) const;
  /// Whether a fence bars the step between two cells that share a side.
  [[nodiscard]] bool fenced(Cell from, Cell to) const;
  /// Each fence once, in the order of the cells.
  [[nodiscard]] std::vector<Fence> fences() const;
  /// By number, until the next edit. One that was removed has an infinite cost.
  [[nodiscard]] std::span<const Link> links() const;
  /// Why this grid cannot have a fence or a link, if it cannot.
  [[nodiscard]] std::optional<std::string> fence_refusal(const Fence& fence) const;
  [[nodiscard]] std::optional<std::string> link_refusal(const Link& link) const;

  /// Edits. The part of an area outside the grid is ignored, and a missing layer is added.
  /// Pathfinders on this grid follow by themselves.
  void set_blocked(Rect area, bool blocked);
  /// Throws `Error` for a cost that is negative, or finite and above `kMaxAmount`.
  void set_cost(Rect area, double cost);
  void set_height(Rect area, double height);
  void set_class(Rect area, std::uint16_t cell_class);
  /// Throws as `set_cost` does.
  void set_friction(Rect area, double friction);

  void set_blocked(Cell cell, bool blocked) { set_blocked({cell.x, cell.y, 1, 1}, blocked); }
  void set_cost(Cell cell, double cost) { set_cost({cell.x, cell.y, 1, 1}, cost); }
  void set_height(Cell cell, double height) { set_height({cell.x, cell.y, 1, 1}, height); }
  void set_class(Cell cell, std::uint16_t cell_class) {
    set_class({cell.x, cell.y, 1, 1}, cell_class);
  }
  void set_friction(Cell cell, double friction) { set_friction({cell.x, cell.y, 1, 1}, friction); }

  /// The same for a block of a volume, or for one voxel.
  void set_blocked(Cuboid block, bool blocked);
  void set_cost(Cuboid block, double cost);
  void set_class(Cuboid block, std::uint16_t cell_class);
  void set_friction(Cuboid block, double friction);

  void set_one_way(Rect area, OneWay direction);
  void set_one_way(Cell cell, OneWay direction) { set_one_way({cell.x, cell.y, 1, 1}, direction); }

  /// These throw `Error` with the text of the refusal. Removing a `one_way` fence opens only that
  /// way.
  void add_fence(const Fence& fence);
  void remove_fence(const Fence& fence);
  /// Returns its number. No edit changes the number of another link.
  std::size_t add_link(const Link& link);
  /// These also throw `Error` for a number that no link has.
  void set_link(std::size_t number, const Link& link);
  void remove_link(std::size_t number);

 private:
  friend struct detail::Access;
  explicit Grid(std::shared_ptr<detail::GridData> data);

  std::shared_ptr<detail::GridData> data_;
};

}  // namespace wayfield
