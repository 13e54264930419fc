#pragma once

#include <memory>
#include <optional>
#include <span>

#include "kernels/eikonal/ground.hpp"
#include "model/spot.hpp"

namespace wayfield::detail {

/// Where the ends of a query lie for the searches. At any angle, each point of a route should
/// serve as an end again, though routes touch walls and rounding may push the point into one.
class EndSpots {
 public:
  /// There are no offsets, or one for each end. All outlive it, and the grid is not edited
  /// meanwhile.
  EndSpots(Model& model, const Obstacles& obstacles, std::span<const Point> offsets);

  /// The nearest spot where the agent fits; none if more than rounding keeps it from the point.
  /// A point on a border may go to another cell that shares it.
  [[nodiscard]] std::optional<Spot> find(Cell cell, std::size_t end) const {
    if (!offsets_.empty()) return find_at(cell, offsets_[end]);
    return obstacles_.can_stand(cell) ? std::optional(Spot{cell}) : std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<Spot> find_at(Cell cell, Point offset) const;
  [[nodiscard]] std::optional<Spot> find_in(Cell cell, Point offset) const;
  /// Whether the disc at a point overlaps nothing by more than a part of a cell.
  [[nodiscard]] bool nearly_fits(Spot point) const;
  [[nodiscard]] std::optional<Spot> nearest_that_fits(Cell cell, Point offset) const;
  /// A disc on walls may be on a border, or past it in the next cell. None if that is off the map.
  [[nodiscard]] std::optional<Spot> spot_near(Cell cell, Point offset) const;
  /// For a spot close to a point at which it nearly does.
  [[nodiscard]] bool fits(Spot spot) const;

  const GridData& grid_;
  const Obstacles& obstacles_;
  std::span<const Point> offsets_;
  bool on_walls_ = false;  ///< There is a disc, and it need not fit at any centre.
  std::unique_ptr<const eikonal::Ground> ground_;  ///< Only with a disc.
};

}  // namespace wayfield::detail
