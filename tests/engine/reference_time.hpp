#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/reference.hpp"

namespace wayfield::test {

/// What a table of reservations holds, stated plainly.
struct Traffic {
  struct Path {
    std::vector<Cell> cells;
    Tick start_time = 0;
    AtGoal at_goal = AtGoal::stay;

    [[nodiscard]] std::optional<Cell> at(Tick tick) const;
  };

  std::vector<Busy> busy{};
  std::optional<Tick> period{};
  std::vector<Path> paths{};

  [[nodiscard]] bool row_takes(const Busy& row, Tick tick) const;
  [[nodiscard]] Reservations table() const {
    Reservations table(busy, period);
    for (const Path& path : paths) table.add(path.cells, path.start_time, path.at_goal);
    return table;
  }
};

/// A plain Dijkstra over every cell and tick, which asks the lists each time. It shares no code
/// with the engine.
class TimedReference {
 public:
  /// All three outlive it. The query's own table is not read.
  TimedReference(const Reference& reference, const Traffic& traffic, const Query& query);

  /// The route has the status and cost that the search finds, and its path is legal, free at each
  /// tick, and costs what it says.
  void verify(const Route& route) const;
  /// As `Pathfinder::first_busy`.
  [[nodiscard]] std::optional<std::size_t> first_busy(std::span<const Cell> path) const;

 private:
  using Course = Reference::Course;

  /// The ticks from the query's start are counted, until all that is left repeats.
  [[nodiscard]] std::size_t next_tick(std::size_t tick) const {
    return tick + 1 < ticks_ ? tick + 1 : settled_;
  }
  [[nodiscard]] std::vector<std::size_t> places_over(Cell cell) const;
  [[nodiscard]] bool is_free(Cell place, std::size_t tick) const;
  [[nodiscard]] bool may_step(Cell from, Cell to, std::size_t tick) const;
  [[nodiscard]] bool may_end(Cell place, std::size_t tick) const;
  [[nodiscard]] std::vector<Cell> starts() const;
  /// For each cell, the least cost of a route that ends there.
  [[nodiscard]] std::vector<double> search(std::span<const Cell> from) const;
  [[nodiscard]] double retrace(const Route& route) const;

  const Reference& reference_;
  const Traffic& traffic_;
  const Query& query_;
  std::size_t settled_ = 0;
  std::size_t ticks_ = 0;
  /// By tick and place: 1 if a row takes it, and 2 if a path does.
  std::vector<std::vector<int>> taken_;
};

}  // namespace wayfield::test
