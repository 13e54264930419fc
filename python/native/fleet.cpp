// The fleet that never stops. Its calls take many agents at once, since a tick may concern
// thousands.

#include "wayfield/fleet.hpp"

#include <nanobind/stl/optional.h>

#include "arrays.hpp"
#include "exclusive.hpp"
#include "pathfinders.hpp"

namespace wayfield::python {
namespace {

class GuardedFleet {
 public:
  GuardedFleet(const GridHandle& grid, Fleet fleet)
      : guard_(grid, "fleet"), fleet_(std::move(fleet)) {}

  /// There is a goal for each agent.
  void set_goal(const Numbers& agents, const CellTable& cells) {
    const std::vector<Cell> goals = to_cells(cells);
    for_each(agents,
             [&](std::size_t agent, std::size_t i) { fleet_.set_goal(agent, goals.at(i)); });
  }

  void hold(const Numbers& agents, bool held) {
    for_each(agents, [&](std::size_t agent, std::size_t) { fleet_.hold(agent, held); });
  }

  void tick(std::optional<double> time_limit, std::optional<std::uint64_t> work_limit) {
    guard_.run(false, [&] { return fleet_.tick({time_limit, work_limit}); });
  }

  nb::object unreachable() {
    return number_array(guard_.run(false, [&] { return fleet_.unreachable(); }));
  }

  nb::object shut_in() {
    return number_array(guard_.run(false, [&] { return fleet_.shut_in(); }));
  }

  [[nodiscard]] Fleet& idle() {
    guard_.check_idle();
    return fleet_;
  }

 private:
  void for_each(const Numbers& agents, const auto& change) {
    // A number that no agent has must throw before anything changes.
    for (std::size_t i = 0; i < agents.size(); ++i) std::ignore = idle().goals(agents(i));
    for (std::size_t i = 0; i < agents.size(); ++i) change(agents(i), i);
  }

  Exclusive guard_;
  Fleet fleet_;
};

std::shared_ptr<GuardedFleet> make_fleet(Pathfinders& finders, const CellTable& cells,
                                         std::uint64_t seed) {
  const std::vector<Cell> starts = to_cells(cells);
  Fleet fleet =
      Call(*finders.grid()).run([&](const Work&) { return Fleet(finders.first(), starts, seed); });
  return std::make_shared<GuardedFleet>(finders.grid(), std::move(fleet));
}

}  // namespace

void bind_fleet(nb::module_& module) {
  using namespace nb::literals;
  using Self = GuardedFleet;
  nb::class_<Self>(module, "Fleet")
      .def("set_goal", &Self::set_goal)
      .def("hold", &Self::hold)
      .def("tick", &Self::tick, "time_limit"_a.none(), "work_limit"_a.none())
      .def("unreachable", &Self::unreachable)
      .def("shut_in", &Self::shut_in)
      .def("stalled",
           [](Self& self, Tick ticks) { return number_array(self.idle().stalled(ticks)); })
      .def("set_goals",
           [](Self& self, std::size_t agent, const CellTable& goals) {
             self.idle().set_goals(agent, to_cells(goals));
           })
      .def("add_agent", [](Self& self, int x, int y) { return self.idle().add_agent({x, y}); })
      .def("remove_agent", [](Self& self, std::size_t agent) { self.idle().remove_agent(agent); })
      .def("undo_move",
           [](Self& self, std::size_t agent) { return number_array(self.idle().undo_move(agent)); })
      .def("goals",
           [](Self& self, std::size_t agent) { return cell_array(self.idle().goals(agent)); })
      .def("cells", [](Self& self, bool yx) { return cell_array(self.idle().cells(), yx); })
      .def("arrived", [](Self& self) { return number_array(self.idle().arrived()); })
      .def("time", [](Self& self) { return self.idle().time(); });
  module.def("make_fleet", make_fleet);
}

}  // namespace wayfield::python
