#pragma once

#include "fleet/fleet_graph.hpp"

namespace wayfield::detail::fleet {

/// A direction for each row and each column, so that a crowd flows in streams and seldom meets head
/// on. These are the highways of Cohen, Uras and Koenig, "Feasibility Study: Using
/// Highways for Bounded-Suboptimal Multi-Agent Path Finding" (2015). They only set prices.
///
///     > > > > > >
///     v # ^ # v #
///     < < < < < <
class Streets {
 public:
  explicit Streets(const FleetGraph& graph);

  /// 1 for a step with the stream, and more for one against it.
  [[nodiscard]] int price(Cell from, Cell to) const;

 private:
  std::vector<int> rows_;  ///< 1 for east and -1 for west.
  std::vector<int> columns_;
};

}  // namespace wayfield::detail::fleet
