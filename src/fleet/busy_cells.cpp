#include "fleet/busy_cells.hpp"

namespace wayfield::detail::fleet {

BusyCells::BusyCells(const Lattice& lattice, const FleetGraph& graph, const Reservations& table,
                     Tick start_time)
    : lattice_(lattice), graph_(graph), table_(timetable_of(table)), start_time_(start_time) {
  for_each_cell(lattice.shape.whole(), [&](Cell cell) {
    if (const CellTimes* times = table_.find(cell)) entries_.push_back({cell, times});
  });
}

Tick BusyCells::free_from(Vertex vertex) const {
  const CellTimes* times = table_.find(graph_.cell(vertex));
  if (times == nullptr) return 0;
  if (table_.period() && !times->rows.empty()) return kForever;
  const Tick end = std::max({times->rows.end(), times->paths.end(), start_time_});
  return later_by(end, -start_time_);
}

bool BusyCells::is_free(Vertex vertex, Tick first, Tick last) const {
  const CellTimes* times = table_.find(graph_.cell(vertex));
  if (times == nullptr) return true;
  const TickSpan free = table_.free_from({&times, 1}, start_time_ + first);
  return free.first <= start_time_ + first && start_time_ + last <= free.last;
}

bool BusyCells::bars(Vertex from, Vertex to, int tick) const {
  const Tick now = start_time_ + tick;
  const CellTimes* there = table_.find(graph_.cell(to));
  if (there != nullptr && table_.free_from({&there, 1}, now + 1).first != now + 1) return true;
  if (from == to) return false;
  bool barred = false;
  const auto meet = [&](Cell one, Cell other) {
    const CellTimes* times = table_.find(one);
    barred = barred || (times != nullptr && times->next_departure(other, {now, now}) == now);
  };
  meet(graph_.cell(to), graph_.cell(from));
  detail::for_each_crossing(lattice_, graph_.cell(from), graph_.cell(to), meet);
  return barred;
}

int BusyCells::phase(int tick) const {
  const Tick steady = std::max<Tick>(table_.horizon() - start_time_, 0);
  return tick <= steady ? tick : int(steady + (tick - steady) % table_.period().value_or(1));
}

std::uint64_t BusyCells::write(Occupancy& occupancy, int first, int end) const {
  const Tick last = start_time_ + end - 1;
  std::uint64_t effort = 1;
  for (const auto& [cell, times] : entries_) {
    const Vertex vertex = graph_.vertex(cell);
    for (Tick tick = start_time_ + first; vertex != kNoVertex && tick <= last; effort += 4) {
      const TickSpan free = table_.free_from({&times, 1}, tick);
      for (; tick < free.first && tick <= last; ++tick, ++effort) {
        occupancy.take(vertex, int(tick - start_time_));
      }
      tick = later_by(free.last, 1);
    }
    auto step = std::ranges::lower_bound(times->departures, start_time_ + first, {},
                                         &CellTimes::Departure::tick);
    for (; step != times->departures.end() && step->tick <= last; ++step, ++effort) {
      if (!lattice_.shape.contains(step->to)) continue;
      const auto bar = [&](Cell one, Cell other) {
        const Vertex from = graph_.vertex(one);
        const Vertex to = graph_.vertex(other);
        if (from == kNoVertex || to == kNoVertex) return;
        occupancy.bar(from, to, int(step->tick - start_time_));
      };
      bar(step->to, cell);
      detail::for_each_crossing(lattice_, cell, step->to, bar);
    }
  }
  return effort;
}

}  // namespace wayfield::detail::fleet
