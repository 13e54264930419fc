#pragma once

#include "fleet/occupancy.hpp"
#include "fleet/problem.hpp"
#include "model/timetable.hpp"

namespace wayfield::detail::fleet {

/// A table of reservations as a fleet meets it: by vertices, and by ticks from the fleet's start.
class BusyCells {
 public:
  /// The lattice, the graph and the table must outlive it.
  BusyCells(const Lattice& lattice, const FleetGraph& graph, const Reservations& table,
            Tick start_time);

  /// The first tick from which a vertex is free for good, or `kForever`.
  [[nodiscard]] Tick free_from(Vertex vertex) const;
  /// At every tick from the `first` to the `last`.
  [[nodiscard]] bool is_free(Vertex vertex, Tick first, Tick last) const;
  /// Whether a step or a wait that begins at this tick meets something.
  [[nodiscard]] bool bars(Vertex from, Vertex to, int tick) const;
  /// The first tick from which the same things happen as from this one.
  [[nodiscard]] int phase(int tick) const;
  /// Writes what is taken and barred from the `first` tick up to the `end`, and returns the effort.
  std::uint64_t write(Occupancy& occupancy, int first, int end) const;

 private:
  struct Entry {
    Cell cell;
    const CellTimes* times;
  };

  const Lattice& lattice_;
  const FleetGraph& graph_;
  const Timetable& table_;
  Tick start_time_;
  std::vector<Entry> entries_;  ///< Walls too, since a reserved path may cross a diagonal there.
};

}  // namespace wayfield::detail::fleet
