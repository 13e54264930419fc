#pragma once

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
/// For the end of a span that has none.
inline constexpr Tick kForever = std::numeric_limits<Tick>::max();
/// The latest tick that may be named, and the longest period.
inline constexpr Tick kMaxTick = Tick{1} << 52;
/// The most ticks that a route may last, since its path has a cell for each.
inline constexpr Tick kMaxRouteTicks = 20'000'000;
/// Why a query with `busy` has ended as `unsupported`, if it has no `refusal`.
inline constexpr const char* kTooManyTicks =
    "among these `busy` cells the cheapest route lasts more than 20000000 ticks, which is the most "
    "that a path may have; use longer ticks, or a later `start_time`";

/// A cell that is blocked from one tick to another, inclusive.
struct Busy {
  Cell cell{};
  Tick time = 0;
  /// Without it, the cell is blocked at `time` alone. With a period it may be less than `time`, if
  /// both are less than the period; the span then wraps round.
  std::optional<Tick> until{};

  friend constexpr bool operator==(const Busy&, const Busy&) = default;
};

/// What an agent does once it has arrived.
enum class AtGoal : std::uint8_t { stay, leave };

/// Which cells are taken at which ticks, by obstacles and by the routes of other agents. Any number
/// of queries may read one at once, but not while it is changed. A copy is independent. It knows no
/// grid, so cells off the map are never met. One that was moved from may only be assigned to or
/// destroyed.
class Reservations {
 public:
  /// Names something that was added. No number is used twice.
  using Ticket = std::uint64_t;

  /// With a period, each `Busy` repeats by the tick's remainder; reserved paths happen once. Throws
  /// `Error` for a tick or a period that is out of range, as `add` does.
  explicit Reservations(std::span<const Busy> busy = {}, std::optional<Tick> period = {});
  Reservations(const Reservations& other);
  Reservations& operator=(const Reservations& other);
  Reservations(Reservations&& other) noexcept;
  Reservations& operator=(Reservations&& other) noexcept;
  ~Reservations();

  Ticket add(const Busy& busy);
  /// Reserves a path of one cell for each tick. No route then swaps with it or crosses its step.
  Ticket add(std::span<const Cell> path, Tick start_time, AtGoal at_goal = AtGoal::stay);
  /// The same for a route's path, from its `start_time` or else from tick 0, and for all that its
  /// body `covers`. A route that was not found reserves nothing.
  Ticket add(const Route& route, AtGoal at_goal = AtGoal::stay);
  /// Returns false if the table does not hold it.
  bool remove(Ticket ticket);

  [[nodiscard]] bool is_free(Cell cell, Tick tick) const;
  [[nodiscard]] std::optional<Tick> period() const;

 private:
  friend struct detail::Access;

  std::unique_ptr<detail::Timetable> data_;
};

}  // namespace wayfield
