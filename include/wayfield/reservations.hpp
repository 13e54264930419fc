#pragma once

/// @file
/// Time, and cells that are taken at certain times.

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wayfield/cell.hpp"

namespace wayfield {

struct Route;
namespace detail {
struct Access;
class Timetable;
}  // namespace detail

/// Time is counted in ticks from 0. Each step takes one, and so does each wait.
using Tick = std::int64_t;
/// The `until` of a cell that stays busy for ever.
inline constexpr Tick kForever = std::numeric_limits<Tick>::max();
/// The latest tick that may be named, and the longest period.
inline constexpr Tick kMaxTick = Tick{1} << 52;
/// The most ticks that a route may last, since its path has a cell for each.
inline constexpr Tick kMaxRouteTicks = 20'000'000;
/// The reason why a query with `busy` ended as `unsupported`, when `Pathfinder::refusal` gives
/// none.
inline constexpr const char* kTooManyTicks =
    "among these `busy` cells the cheapest route lasts more than 20000000 ticks, which is the most "
    "that a path may have; use longer ticks, or a later `start_time`";

/// A cell that is blocked from one tick to another, inclusive.
struct Busy {
  Cell cell{};
  Tick time = 0;  ///< The first tick at which the cell is blocked.
  /// The last tick. If it is not set, the cell is blocked at `time` alone. With a period, it may be
  /// less than `time` if both are less than the period; the span then wraps round.
  std::optional<Tick> until{};

  friend constexpr bool operator==(const Busy&, const Busy&) = default;
};

/// What an agent does once it has arrived.
enum class AtGoal : std::uint8_t { stay, leave };

/// A table of which cells are taken at which ticks, by moving obstacles and by the routes of other
/// agents. Pass it as `Query::busy`.
///
/// Any number of queries may read a table at once, but not while it is being changed. A copy is
/// independent of the original. A table is not tied to a grid, so cells off the map have no effect.
/// A table that was moved from may only be assigned to or destroyed.
class Reservations {
 public:
  /// Identifies an entry, for `remove`. No number is used twice.
  using Ticket = std::uint64_t;

  /// Makes a table. With a `period`, each `Busy` repeats every `period` ticks, while reserved paths
  /// happen once. Throws `Error` for a tick or a period that is out of range, as `add` does.
  explicit Reservations(std::span<const Busy> busy = {}, std::optional<Tick> period = {});
  Reservations(const Reservations& other);
  Reservations& operator=(const Reservations& other);
  Reservations(Reservations&& other) noexcept;
  Reservations& operator=(Reservations&& other) noexcept;
  ~Reservations();

  /// Blocks a cell for a span of ticks.
  Ticket add(const Busy& busy);
  /// Reserves a path that has one cell for each tick. Later routes also avoid swapping cells with
  /// the path, and crossing its steps.
  Ticket add(std::span<const Cell> path, Tick start_time, AtGoal at_goal = AtGoal::stay);
  /// Reserves a route's path, and the cells that its body `covers`. The route begins at its
  /// `start_time`, or else at tick 0. A route that was not found reserves nothing.
  Ticket add(const Route& route, AtGoal at_goal = AtGoal::stay);
  /// Removes an entry. Returns false if the table does not hold it.
  bool remove(Ticket ticket);

  /// Whether nothing takes the cell at this tick.
  [[nodiscard]] bool is_free(Cell cell, Tick tick) const;
  /// The number of ticks after which busy cells repeat, if they do.
  [[nodiscard]] std::optional<Tick> period() const;

 private:
  friend struct detail::Access;

  std::unique_ptr<detail::Timetable> data_;
};

}  // namespace wayfield
