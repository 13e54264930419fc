#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/buffer.hpp"
#include "lattice/lattice.hpp"
#include "wayfield/field.hpp"

namespace wayfield::detail {

struct FieldData;

/// Where a cell of an area is, among values that cover that area row by row.
[[nodiscard]] inline std::size_t position_in(Rect area, Cell cell) {
  return std::size_t(std::int64_t{cell.y} - area.y) * std::size_t(area.width) +
         std::size_t(std::int64_t{cell.x} - area.x);
}

/// What a field at any angle knows beyond its costs and directions. It never changes.
class FieldLegs {
 public:
  FieldLegs() = default;
  FieldLegs(const FieldLegs&) = delete;
  FieldLegs& operator=(const FieldLegs&) = delete;
  virtual ~FieldLegs() = default;

  /// These are for a cell that has a route, and mean what they do in a `Field`.
  [[nodiscard]] virtual std::optional<Point> corner(const FieldData& field, Cell cell) const = 0;
  [[nodiscard]] virtual Route route(const FieldData& field, Cell cell) const = 0;
  /// The heading from the cell's centre toward its place, of any length above 0.
  [[nodiscard]] virtual Point way_back(const FieldData& field, Cell cell) const = 0;
  /// The number of its route's start in the `Task`, where the directions might lead to another.
  [[nodiscard]] virtual std::optional<std::size_t> start(const FieldData& /*field*/,
                                                         Cell /*cell*/) const {
    return std::nullopt;
  }
  /// For storing. The first byte tells which kind of legs they are.
  [[nodiscard]] virtual std::vector<std::uint8_t> bytes() const = 0;
};

/// The cells behind a `Field`: those of `bounds`, row by row.
struct FieldData {
  Lattice lattice;        ///< The grid's, without its cell sizes.
  bool backward = false;  ///< Routes lead to the places.
  bool limited = false;   ///< There was a `max_cost`.
  /// A rule priced each step, so only those that were taken are known to be legal.
  bool ruled = false;
  Rect bounds{};
  Buffer<double> costs{};
  Buffer<std::uint8_t> directions{};  ///< Empty with a turn cost, or if not asked for.
  std::vector<Cell> places{};
  std::vector<double> start_costs{};  ///< None, or one for each place.
  /// Only at any angle: for each start of the `Task`, the number of its place.
  std::vector<std::int32_t> place_numbers{};
  double min_cost = 0;
  std::vector<Cell> offsets{};  ///< By direction, from 1.
  std::vector<FieldLink> links{};
  /// Which of the first 8 moves the search could take from each cell, for steering. It is empty
  /// where any two neighbours with routes are joined.
  Buffer<std::uint8_t> moves{};
  std::shared_ptr<const FieldLegs> legs{};  ///< Only at any angle.
  bool exact = true;
  std::vector<std::uint32_t> zones{};  ///< None, or one for each place.
  /// A walker's, in the order of `links` but with no numbers.
  std::vector<FieldLink> high_steps{};
};

}  // namespace wayfield::detail
