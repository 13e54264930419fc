#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "model/timetable.hpp"

namespace wayfield::detail {

/// Ticks in a row at which a step may be taken.
struct StepWindow {
  TickSpan leaving;  ///< The agent is still at the step's start at these, and gone at the next.
  Tick safe_until = kForever;  ///< The end of the safe interval that the step leads into.
};

/// A table of reservations as one agent meets it: where its body is safe when, and when it may take
/// a step. It is for one thread, and holds until the table changes.
class Traffic {
 public:
  Traffic() = default;
  /// Both outlive it. `at_goal` is as in a `Query`.
  Traffic(const Model& model, const Reservations& table, std::optional<AtGoal> at_goal = {});

  [[nodiscard]] const Timetable& table() const { return *table_; }

  /// The first safe interval of a place, cut so that it begins no sooner than `tick`.
  [[nodiscard]] TickSpan free_from(Cell place, Tick tick) const {
    const auto times = times_under(place);
    return times.empty() ? TickSpan{tick, kForever} : table_->free_from(times, tick);
  }
  [[nodiscard]] bool is_free(Cell place, Tick tick) const {
    return free_from(place, tick).first == tick;
  }
  /// The first window for a step that lies within some ticks, at which the agent is safe at `from`.
  [[nodiscard]] StepWindow window(Cell from, Cell to, TickSpan within) const;
  /// The first tick from `tick` on at which a route may end at a place, or else `kForever`.
  [[nodiscard]] Tick ends_from(Cell place, Tick tick) const;

  /// As `Pathfinder::first_busy`.
  [[nodiscard]] std::optional<std::size_t> first_busy(std::span<const Cell> path,
                                                      Tick start_time) const;
  /// How long an agent on a path would wait for its cells, leaving out those that stay busy.
  [[nodiscard]] Tick delay(std::span<const Cell> path, Tick start_time) const;
  /// As `Route::covers`.
  [[nodiscard]] std::vector<Busy> covers(std::span<const Cell> path, Tick start_time) const;

 private:
  /// These two results hold until either is next called.
  [[nodiscard]] std::span<const Cell> cells_under(Cell place) const;
  [[nodiscard]] std::span<const CellTimes* const> times_under(Cell place) const;
  void add_cells_around(Cell centre) const;
  /// The first of some ticks at which a reserved path swaps with the step or crosses it. At each,
  /// the step's two cells are free for it.
  [[nodiscard]] Tick next_clash(Cell from, Cell to, TickSpan within) const;

  const Model* model_ = nullptr;
  const Timetable* table_ = nullptr;
  std::optional<AtGoal> at_goal_;
  bool has_body_ = false;
  mutable std::vector<Cell> cells_;
  mutable std::vector<const CellTimes*> times_;
};

}  // namespace wayfield::detail
