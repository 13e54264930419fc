#pragma once

#include "fleet/fleet_graph.hpp"

namespace wayfield::detail::fleet {

/// The fewest steps from each vertex to the nearest of some goals.
class Distances {
 public:
  /// What `operator[]` gives where there is no way. A few of them can be added without overflow.
  static constexpr int kFar = 1 << 28;

  Distances() = default;
  Distances(const FleetGraph& graph, std::span<const Vertex> goals);

  [[nodiscard]] int operator[](Vertex from) const { return steps_[from]; }

 private:
  std::vector<int> steps_;
};

}  // namespace wayfield::detail::fleet
