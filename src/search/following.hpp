#pragma once

// Following a field, whatever holds its labels.

#include <cstdint>
#include <optional>

#include "lattice/lattice.hpp"
#include "model/far_steps.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail {

/// A field's labels. Each function is asked only about cells of the grid.
class FieldLabels {
 public:
  virtual ~FieldLabels() = default;

  [[nodiscard]] virtual double cost(Cell cell) const = 0;
  [[nodiscard]] virtual std::uint8_t direction(Cell cell) const = 0;
  /// The step that a cell's direction, which is neither 0 nor `kNoDirection`, stands for.
  [[nodiscard]] virtual Edge onward(Cell cell) const = 0;
  /// Whether the agent is known to be allowed one of the first 8 moves. Both of its ends have
  /// directions, and it may cross a wrapped edge.
  [[nodiscard]] virtual bool may_step(Cell from, Move move) const = 0;
  /// At any angle, the true heading for which a cell's direction, one of the 8, is the nearest.
  [[nodiscard]] virtual std::optional<Point> way_back(Cell /*cell*/) const { return std::nullopt; }
};

/// As `Field::route`, for a cell that has a route. In a `backward` field, that leads to the place.
[[nodiscard]] Route route_along(const Lattice& lattice, const FieldLabels& labels, Cell cell,
                                bool backward);

/// As `Field::steer`, for any cell.
[[nodiscard]] Point steer_along(const Lattice& lattice, const FieldLabels& labels, Cell cell,
                                Point offset);

/// For an agent that `spans_floors`.
[[noreturn]] void refuse_steering_in_space();

}  // namespace wayfield::detail
