#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "wayfield/reservations.hpp"

namespace wayfield::detail {

/// From one tick to another, inclusive. The `last` may be `kForever`; if the `first` is, the span
/// never begins.
struct TickSpan {
  Tick first = kForever;
  Tick last = kForever;
};

/// So many ticks on, where `kForever` stays what it is.
[[nodiscard]] constexpr Tick later_by(Tick tick, Tick ticks) {
  return tick == kForever ? tick : tick + ticks;
}

/// Spans that may overlap, each held by a ticket, and their union.
class HeldSpans {
 public:
  void add(TickSpan span, Reservations::Ticket ticket);
  void remove(Reservations::Ticket ticket);

  [[nodiscard]] bool empty() const { return joined_.empty(); }
  /// The first span of the union that ends at the tick or later.
  [[nodiscard]] TickSpan next(Tick tick) const;
  /// The same if the spans repeat. They lie within the first period.
  [[nodiscard]] TickSpan next(Tick tick, Tick period) const;
  /// The first tick after them all.
  [[nodiscard]] Tick end() const { return empty() ? 0 : later_by(joined_.back().last, 1); }

 private:
  struct Held {
    TickSpan span;
    Reservations::Ticket ticket;
  };

  void join(TickSpan span);

  std::vector<Held> held_;
  std::vector<TickSpan> joined_;  ///< In order, and with a free tick between any two.
};

/// All that a table says of one cell.
struct CellTimes {
  /// A reserved path is in the cell at one tick, and in another cell at the next.
  struct Departure {
    Tick tick;
    Cell to;
    Reservations::Ticket ticket;
  };

  /// The first tick of a span at which a reserved path steps to a cell, or else `kForever`.
  [[nodiscard]] Tick next_departure(Cell to, TickSpan within) const;

  HeldSpans rows;  ///< Those of each `Busy`, which repeat if the table has a period.
  HeldSpans paths;
  std::vector<Departure> departures;  ///< In the order of their ticks.
};

/// What is behind `Reservations`. Only the cells that are ever taken have an entry, and a change
/// touches only the entries of its own cells.
class Timetable {
 public:
  using Ticket = Reservations::Ticket;

  /// All that it is given has been checked.
  Timetable(std::span<const Busy> rows, std::optional<Tick> period);

  Ticket add(const Busy& row);
  /// `covers` are as in a `Route`.
  Ticket add(std::span<const Cell> path, Tick start_time, AtGoal at_goal,
             std::span<const Busy> covers);
  bool remove(Ticket ticket);

  /// Null if the cell is never taken.
  [[nodiscard]] const CellTimes* find(Cell cell) const {
    const auto entry = cells_.find(key_of(cell));
    return entry == cells_.end() ? nullptr : &entry->second;
  }
  /// The first safe interval of some cells together, cut so that it begins no sooner than `tick`.
  [[nodiscard]] TickSpan free_from(std::span<const CellTimes* const> cells, Tick tick) const;

  [[nodiscard]] std::optional<Tick> period() const { return period_; }
  /// From this tick on, nothing changes but by the period.
  [[nodiscard]] Tick horizon() const { return horizons_.rbegin()->first; }
  /// Whether any reserved path takes a step.
  [[nodiscard]] bool has_departures() const { return departures_ != 0; }
  /// How many cells have an entry.
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  /// It changes whenever the contents do, and no table with other contents has the same.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  /// What a ticket holds.
  struct Booking {
    std::vector<std::uint64_t> keys;
    Tick horizon = 0;
  };

  [[nodiscard]] static std::uint64_t key_of(Cell cell) {
    return std::uint64_t{std::uint32_t(cell.y)} << 32 | std::uint32_t(cell.x);
  }
  void hold(const Busy& row, Ticket ticket, Booking& booking);
  Ticket keep(Booking booking);

  std::optional<Tick> period_;
  std::unordered_map<std::uint64_t, CellTimes> cells_;
  std::unordered_map<Ticket, Booking> bookings_;
  std::map<Tick, std::size_t> horizons_;  ///< How many bookings have each. It is never empty.
  Ticket last_ticket_ = 0;                ///< 0 holds the rows that it was made with.
  std::size_t departures_ = 0;
  std::uint64_t revision_ = 0;
};

[[nodiscard]] const Timetable& timetable_of(const Reservations& table);

/// Why a tick of that name is out of range, if it is.
[[nodiscard]] std::optional<std::string> refuse_tick(const char* name, Tick tick, Tick least = 0);
/// Throws `Error` with that reason.
void check_tick(const char* name, Tick tick, Tick least = 0);

}  // namespace wayfield::detail
