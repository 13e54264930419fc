#pragma once

#include <cstdint>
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
  /// Off walls, only a route can do without the centre of an end's cell.
  enum class Use : std::uint8_t { route, field };

  /// There are no offsets, or one for each end. All outlive it, and the grid is not edited
  /// meanwhile.
  EndSpots(Model& model, const Obstacles& obstacles, std::span<const Point> offsets, Use use);

  /// The nearest spot where the agent fits; none if more than rounding keeps it from the point.
  /// A point on a border may go to another cell that shares it.
  [[nodiscard]] std::optional<Spot> find(Cell cell, std::size_t end) const {
    if (linked(kAnyAnglePart) && !offsets_.empty()) return find_at(cell, offsets_[end]);
    return obstacles_.can_stand(cell) ? std::optional(Spot{cell}) : std::nullopt;
  }

 private:
  /// A *loose* end needs room for the disc at its own point alone, which may be on a border. Any
  /// other also needs a straight way to the centre of its cell.
  enum class Hold : std::uint8_t { by_centre, loose };

  [[nodiscard]] std::optional<Spot> find_at(Cell cell, Point offset) const;
  [[nodiscard]] std::optional<Spot> find_by_centre(Cell cell, Point offset) const;
  [[nodiscard]] std::optional<Spot> find_loose(Cell cell, Point offset) const;
  [[nodiscard]] std::optional<Spot> nearest_that_fits(Cell cell, Point offset, Hold hold) const;
  /// For an offset in whole parts. A loose one may lead into the next cell, and is close to a point
  /// at which the disc nearly fits.
  [[nodiscard]] std::optional<Spot> if_it_fits(Cell cell, Point offset, Hold hold) const;

  const GridData& grid_;
  const Obstacles& obstacles_;
  std::span<const Point> offsets_;
  bool by_centre_ = true;
  bool loose_ = false;
  std::unique_ptr<const eikonal::Ground> ground_;  ///< Only with a disc.
};

}  // namespace wayfield::detail
