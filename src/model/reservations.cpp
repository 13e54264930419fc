#include "wayfield/reservations.hpp"

#include "base/access.hpp"
#include "base/fail.hpp"
#include "model/timetable.hpp"
#include "wayfield/route.hpp"

namespace wayfield {
namespace detail {
namespace {

void check_row(const Busy& row, std::optional<Tick> period) {
  const Tick until = row.until.value_or(row.time);
  std::optional<std::string> reason = refuse_tick("time", row.time);
  if (!reason && until != kForever) reason = refuse_tick("until", until);
  if (!reason && until < row.time && row.time >= period.value_or(0)) {
    reason = "`until` is " + std::to_string(until) +
             ", but must be no less than `time`, which is " + std::to_string(row.time) +
             (period ? ", unless both are less than the `period`" : "");
  }
  if (reason) fail("for the busy cell " + text(row.cell) + ", " + *reason);
}

}  // namespace

std::optional<std::string> refuse_tick(const char* name, Tick tick, Tick least) {
  if (tick >= least && tick <= kMaxTick) return std::nullopt;
  return std::string("`") + name + "` is " + std::to_string(tick) + ", but must be from " +
         std::to_string(least) + " to " + std::to_string(kMaxTick);
}

void check_tick(const char* name, Tick tick, Tick least) {
  if (const auto reason = refuse_tick(name, tick, least)) fail(*reason);
}

const Timetable& timetable_of(const Reservations& table) { return *Access::inside(table); }

}  // namespace detail

Reservations::Reservations(std::span<const Busy> busy, std::optional<Tick> period) {
  if (period) detail::check_tick("period", *period, 1);
  for (const Busy& row : busy) detail::check_row(row, period);
  data_ = std::make_unique<detail::Timetable>(busy, period);
}

Reservations::Reservations(const Reservations& other)
    : data_(std::make_unique<detail::Timetable>(*other.data_)) {}
Reservations& Reservations::operator=(const Reservations& other) {
  if (this != &other) *this = Reservations(other);
  return *this;
}
Reservations::Reservations(Reservations&& other) noexcept = default;
Reservations& Reservations::operator=(Reservations&& other) noexcept = default;
Reservations::~Reservations() = default;

Reservations::Ticket Reservations::add(const Busy& busy) {
  detail::check_row(busy, period());
  return data_->add(busy);
}

Reservations::Ticket Reservations::add(std::span<const Cell> path, Tick start_time,
                                       AtGoal at_goal) {
  detail::check_tick("start_time", start_time);
  return data_->add(path, start_time, at_goal, {});
}

Reservations::Ticket Reservations::add(const Route& route, AtGoal at_goal) {
  if (!route.points.empty() || !route.poses.empty()) {
    detail::fail(
        "a route at any angle or of a vehicle has no step for each tick, so it cannot be reserved");
  }
  detail::check_tick("start_time", route.start_time.value_or(0));
  for (const Busy& row : route.covers) detail::check_row(row, {});
  return data_->add(route.path, route.start_time.value_or(0), at_goal, route.covers);
}

bool Reservations::remove(Ticket ticket) { return data_->remove(ticket); }

bool Reservations::is_free(Cell cell, Tick tick) const {
  detail::check_tick("tick", tick);
  const detail::CellTimes* const times = data_->find(cell);
  return times == nullptr || data_->free_from({&times, 1}, tick).first == tick;
}

std::optional<Tick> Reservations::period() const { return data_->period(); }

}  // namespace wayfield
