#pragma once

#include <cstdint>
#include <vector>

#include "kernels/walls/axes.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// Where a jump point search has been. Open ground lies between a footprint and what follows it,
/// unless a far step leaves from it.
struct Trail {
  static constexpr std::uint32_t kNoParent = ~std::uint32_t{0};

  /// A node that was expanded, a bend in a corridor, or the start of a far step.
  struct Footprint {
    CellId place;
    std::uint32_t parent;
  };
  struct Departure {
    std::uint32_t footprint;
    Edge edge;
  };

  /// Where a far step of the way ends.
  struct Landing {
    std::size_t stretches_after;
    Cell place;
  };

  /// Fills the way from a start to a cell that follows a footprint. The cells between two
  /// footprints all have one charge.
  void trace(Model& model, const Axes& axes, bool backward, Cell cell, std::uint32_t parent,
             Way& way);
  /// The same on plain square cells.
  void trace(Model& model, Cell cell, std::uint32_t parent, Way& way) {
    trace(model, Axes(model.shape()), false, cell, parent, way);
  }

  std::vector<Footprint> footprints;
  std::vector<Departure> departures;
  // These are kept only for their memory.
  std::vector<Stretch> stretches;
  std::vector<Landing> landings;
};

}  // namespace wayfield::detail
