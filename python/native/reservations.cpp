// The table of busy cells. Python keeps a list of what it holds, for copies and pickles.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "pathfinders.hpp"
#include "scene.hpp"
#include "values.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield::python {
namespace {

using Tickets = std::vector<Reservations::Ticket>;

AtGoal to_at_goal(nb::handle name) {
  AtGoal at_goal{};
  Value("at_goal", name).read(at_goal);
  return at_goal;
}

Tickets add_spans(SharedReservations& self, const BusyRows& rows) {
  const std::vector<Busy> spans = to_busy(rows);
  // A span that is at fault must throw before any is added.
  const Reservations trial(spans, self.read().period());
  Reservations& table = self.edit();
  Tickets tickets;
  tickets.reserve(spans.size());
  for (const Busy& span : spans) tickets.push_back(table.add(span));
  return tickets;
}

Tickets add_path(SharedReservations& self, const CellTable& cells, Tick start_time,
                 nb::handle at_goal) {
  const AtGoal end = to_at_goal(at_goal);
  return {self.edit().add(to_cells(cells), start_time, end)};
}

Tickets add_route(SharedReservations& self, const Route& route, nb::handle at_goal) {
  const AtGoal end = to_at_goal(at_goal);
  return {self.edit().add(route, end)};
}

void remove_each(SharedReservations& self, const Tickets& tickets) {
  Reservations& table = self.edit();
  for (const Reservations::Ticket ticket : tickets) table.remove(ticket);
}

/// `source` is a file's path, or its content as bytes.
nb::object read_busy(const Scene& scene, nb::handle source, nb::handle coords,
                     std::optional<Tick> period) {
  const BusyTable table = scene.with_locator(coords, [&](MapView map, const Locator& locator) {
    if (nb::bytes text; nb::try_cast(source, text)) {
      return parse_busy({text.c_str(), text.size()}, "`busy`", map, {&locator, period});
    }
    return load_busy(nb::cast<std::filesystem::path>(source), map, {&locator, period});
  });
  for (const std::string& warning : table.warnings) warn(warning);
  return busy_array(table.rows);
}

}  // namespace

std::vector<Busy> to_busy(const BusyRows& rows) {
  std::vector<Busy> spans(rows.shape(0));
  for (std::size_t i = 0; i < spans.size(); ++i) {
    spans[i] = {{std::int32_t(rows(i, 0)), std::int32_t(rows(i, 1))}, rows(i, 2), rows(i, 3)};
  }
  return spans;
}

nb::object busy_array(std::span<const Busy> spans) {
  std::vector<Tick> numbers;
  for (const auto& [cell, time, until] : spans) {
    numbers.insert(numbers.end(), {cell.x, cell.y, time, until.value_or(time)});
  }
  return to_array(std::move(numbers), {spans.size(), 4});
}

void bind_reservations(nb::module_& module) {
  using namespace nb::literals;
  using Self = SharedReservations;
  nb::class_<Self>(module, "Reservations")
      .def_prop_ro("revision", &Self::revision)
      .def("add_spans", add_spans)
      .def("add_path", add_path)
      .def("add_route", add_route)
      .def("remove", remove_each)
      .def("is_free", [](const Self& self, int x, int y, Tick tick) {
        return self.read().is_free({x, y}, tick);
      });
  module.def(
      "make_reservations",
      [](const BusyRows& rows, std::optional<Tick> period) {
        return std::make_shared<Self>(Reservations(to_busy(rows), period));
      },
      "rows"_a, "period"_a.none());
  module.def("read_busy", read_busy, "scene"_a, "source"_a, "coords"_a.none(), "period"_a.none());
  module.attr("FOREVER") = kForever;
  module.attr("MAX_TICK") = kMaxTick;
}

}  // namespace wayfield::python
