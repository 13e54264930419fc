#pragma once

#include "fleet/distances.hpp"

namespace wayfield::detail::fleet {

/// The small parts of a map that hang on a single step, as a bay does, or a room with one door.
/// That step is a bridge, found as in Tarjan, "A Note on Finding the Bridges of a Graph" (1974). It
/// must lead to a ring, since only there can the agents at the mouth be sure to get out of the way.
class DeadEnds {
 public:
  explicit DeadEnds(const FleetGraph& graph);

  [[nodiscard]] bool contains(Vertex vertex) const {
    return vertex < doors_.size() && doors_[vertex].inner != kNoVertex;
  }
  /// Whether the way from a vertex leads out of the smallest dead end that it is in.
  [[nodiscard]] bool leads_out(Vertex from, const Distances& way) const {
    return contains(from) && way[doors_[from].outer] < way[doors_[from].inner];
  }
  [[nodiscard]] bool is_bridge(Vertex one, Vertex other) const {
    return is_door(one, other) || is_door(other, one);
  }

 private:
  struct Door {
    Vertex inner = kNoVertex;
    Vertex outer = kNoVertex;
  };

  [[nodiscard]] bool is_door(Vertex inner, Vertex outer) const {
    return inner < doors_.size() && doors_[inner].inner == inner && doors_[inner].outer == outer;
  }

  std::vector<Door> doors_;  ///< For each vertex.
};

}  // namespace wayfield::detail::fleet
