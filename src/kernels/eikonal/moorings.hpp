#pragma once

#include <array>
#include <vector>

#include "grid/places.hpp"
#include "kernels/eikonal/course.hpp"

namespace wayfield::detail::eikonal {

/// Whether the disc has a straight way from a spot inside a cell to its centre, and room there.
[[nodiscard]] bool reaches_centre(const Ground& ground, Spot spot);

/// A march begins and ends at centres. Where a wide disc's end has no straight way to that of its
/// own cell, this ties it to the nearest centre to which it has.
class Moorings {
 public:
  /// Returns the task with those centres in place of such ends, and without the ends that have
  /// none. It points into this.
  [[nodiscard]] Task assign(Model& model, const Ground& ground, const Task& task);

  /// Leads a course on from those centres to the ends themselves. False if it has no need.
  [[nodiscard]] bool extend(Course& course) const;
  /// That on which such a course is priced.
  [[nodiscard]] const Ground& ground() const { return ground_; }

 private:
  struct Mooring {
    Cell centre;
    Cell by;  ///< From there to the end's cell.
    Point offset;
  };
  struct Side {
    std::vector<Spot> spots;
    std::vector<Mooring> moorings;
  };

  [[nodiscard]] std::optional<Mooring> nearest_to(Spot end) const;

  Ground ground_;
  std::array<Side, 2> sides_;  ///< The starts, and the goals.
  std::vector<Cell> starts_;
  Places goals_{Shape{}};
};

}  // namespace wayfield::detail::eikonal
