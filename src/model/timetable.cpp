#include "model/timetable.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace wayfield::detail {
namespace {

std::uint64_t new_revision() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

/// The tick from which a span makes no more changes.
Tick settles_at(TickSpan span) { return span.last == kForever ? span.first : span.last + 1; }

}  // namespace

void HeldSpans::add(TickSpan span, Reservations::Ticket ticket) {
  held_.push_back({span, ticket});
  join(span);
}

void HeldSpans::join(TickSpan span) {
  const auto first = std::ranges::lower_bound(joined_, span.first - 1, {}, &TickSpan::last);
  const auto end = std::ranges::upper_bound(joined_, later_by(span.last, 1), {}, &TickSpan::first);
  if (first == end) {
    joined_.insert(first, span);
    return;
  }
  *first = {std::min(span.first, first->first), std::max(span.last, (end - 1)->last)};
  joined_.erase(first + 1, end);
}

void HeldSpans::remove(Reservations::Ticket ticket) {
  if (std::erase_if(held_, [&](const Held& held) { return held.ticket == ticket; }) == 0) return;
  std::ranges::sort(held_, {}, [](const Held& held) { return held.span.first; });
  joined_.clear();
  for (const Held& held : held_) join(held.span);
}

TickSpan HeldSpans::next(Tick tick) const {
  const auto span = std::ranges::lower_bound(joined_, tick, {}, &TickSpan::last);
  return span == joined_.end() ? TickSpan{} : *span;
}

TickSpan HeldSpans::next(Tick tick, Tick period) const {
  if (empty()) return {};
  Tick lap = tick - tick % period;
  TickSpan span = next(tick - lap);
  if (span.first == kForever) {
    span = joined_.front();
    lap += period;
  }
  return {span.first + lap, span.last + lap};
}

Tick CellTimes::next_departure(Cell to, TickSpan within) const {
  for (auto step = std::ranges::lower_bound(departures, within.first, {}, &Departure::tick);
       step != departures.end() && step->tick <= within.last; ++step) {
    if (step->to == to) return step->tick;
  }
  return kForever;
}

Timetable::Timetable(std::span<const Busy> rows, std::optional<Tick> period)
    : period_(period), revision_(new_revision()) {
  // In this order each span joins the end of its cell's list.
  std::vector<Busy> sorted(rows.begin(), rows.end());
  std::ranges::sort(sorted, {},
                    [&](const Busy& row) { return row.time % period.value_or(kForever); });
  Booking all;
  for (const Busy& row : sorted) hold(row, 0, all);
  ++horizons_[all.horizon];
}

void Timetable::hold(const Busy& row, Ticket ticket, Booking& booking) {
  HeldSpans& spans = cells_[booking.keys.emplace_back(key_of(row.cell))].rows;
  const TickSpan span{row.time, row.until.value_or(row.time)};
  if (!period_) {
    spans.add(span, ticket);
    booking.horizon = std::max(booking.horizon, settles_at(span));
    return;
  }
  const Tick end = *period_ - 1;
  const Tick first = span.first % *period_;
  const Tick last = span.last % *period_;
  if (span.last - span.first >= end) {
    spans.add({0, end}, ticket);
  } else if (first <= last) {
    spans.add({first, last}, ticket);
  } else {
    spans.add({first, end}, ticket);
    spans.add({0, last}, ticket);
  }
}

Timetable::Ticket Timetable::keep(Booking booking) {
  // A path may pass a cell many times, which is to be cleared only once.
  std::ranges::sort(booking.keys);
  booking.keys.erase(std::unique(booking.keys.begin(), booking.keys.end()), booking.keys.end());
  ++horizons_[booking.horizon];
  bookings_.emplace(last_ticket_, std::move(booking));
  revision_ = new_revision();
  return last_ticket_;
}

Timetable::Ticket Timetable::add(const Busy& row) {
  Booking booking;
  hold(row, ++last_ticket_, booking);
  return keep(std::move(booking));
}

Timetable::Ticket Timetable::add(std::span<const Cell> path, Tick start_time, AtGoal at_goal,
                                 std::span<const Busy> covers) {
  const Ticket ticket = ++last_ticket_;
  const Tick end = at_goal == AtGoal::stay ? kForever : start_time + std::ssize(path) - 1;
  Booking booking;
  const auto take = [&](Cell cell, TickSpan span) -> CellTimes& {
    CellTimes& times = cells_[booking.keys.emplace_back(key_of(cell))];
    times.paths.add(span, ticket);
    booking.horizon = std::max(booking.horizon, settles_at(span));
    return times;
  };
  Tick since = start_time;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i] == path[i - 1]) continue;
    const Tick tick = start_time + Tick(i) - 1;
    auto& departures = take(path[i - 1], {since, tick}).departures;
    departures.insert(std::ranges::upper_bound(departures, tick, {}, &CellTimes::Departure::tick),
                      {tick, path[i], ticket});
    ++departures_;
    since = tick + 1;
  }
  if (!path.empty()) take(path.back(), {since, end});
  for (const Busy& row : covers) {
    const Tick last = std::min(row.until.value_or(row.time), end);
    if (row.time <= last) take(row.cell, {row.time, last});
  }
  return keep(std::move(booking));
}

bool Timetable::remove(Ticket ticket) {
  const auto booking = bookings_.find(ticket);
  if (booking == bookings_.end()) return false;
  for (const std::uint64_t key : booking->second.keys) {
    CellTimes& times = cells_[key];
    times.rows.remove(ticket);
    times.paths.remove(ticket);
    departures_ -=
        std::erase_if(times.departures, [&](const auto& step) { return step.ticket == ticket; });
    if (times.rows.empty() && times.paths.empty()) cells_.erase(key);
  }
  if (--horizons_[booking->second.horizon] == 0) horizons_.erase(booking->second.horizon);
  bookings_.erase(booking);
  revision_ = new_revision();
  return true;
}

TickSpan Timetable::free_from(std::span<const CellTimes* const> cells, Tick tick) const {
  // Rows that repeat, and that leave no tick free for a whole period, never do.
  for (Tick rows_since = tick; tick != kForever && !(period_ && tick - rows_since >= *period_);) {
    TickSpan row;
    TickSpan path;
    for (const CellTimes* times : cells) {
      const TickSpan own_row = period_ ? times->rows.next(tick, *period_) : times->rows.next(tick);
      const TickSpan own_path = times->paths.next(tick);
      if (own_row.first < row.first) row = own_row;
      if (own_path.first < path.first) path = own_path;
    }
    if (path.first <= tick) {
      rows_since = tick = later_by(path.last, 1);
    } else if (row.first <= tick) {
      tick = later_by(row.last, 1);
    } else {
      return {tick, later_by(std::min(row.first, path.first), -1)};
    }
  }
  return {};
}

}  // namespace wayfield::detail
