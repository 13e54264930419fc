// A fleet's plan: its agents from a table, the planning, its files, and its pass order.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "keywords.hpp"
#include "pathfinders.hpp"
#include "scene.hpp"
#include "values.hpp"
#include "wayfield/fleet_files.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::python {
namespace {

using AgentNames = std::vector<std::string>;

/// `source` is a file's path, or its content as bytes.
AgentTable read_agents(const Scene& scene, nb::handle source, nb::handle coords,
                       std::optional<std::size_t> agents, const std::filesystem::path& map_file) {
  AgentTable table = scene.with_locator(coords, [&](MapView map, const Locator& locator) {
    const AgentOptions options{&locator, agents, /*exact_names=*/true, map_file.string()};
    if (nb::bytes text; nb::try_cast(source, text)) {
      return parse_agents({text.c_str(), text.size()}, "`starts`", map, options);
    }
    return load_agents(nb::cast<std::filesystem::path>(source), map, options);
  });
  for (const std::string& warning : table.warnings) warn(warning);
  return table;
}

nb::list read_paths(const Scene& scene, const std::filesystem::path& file, std::size_t agents,
                    const AgentNames& names) {
  nb::list paths;
  for (const std::vector<Cell>& path :
       scene.with_systems([&](MapView map) { return load_paths(file, map, agents, names); }))
    paths.append(cell_array(path));
  return paths;
}

/// The plan, why there is none, whether Ctrl-C ended the planning, and the warnings.
nb::tuple plan_fleet(Pathfinders& self, const Scene& scene, const nb::dict& keywords,
                     const AgentTable* table, const Locator* locator, nb::handle improved,
                     unsigned threads, nb::handle progress) {
  FleetQuery query = to_fleet_query(keywords);
  const Pathfinders::Loan loan(self);
  Call call(*self.grid(), threads, progress, {}, tables_in(keywords));
  if (!improved.is_none()) {
    query.improved = [&](const FleetProgress& best) {
      call.call_python([&] {
        return PyObject_CallFunction(improved.ptr(), "LLd", static_cast<long long>(best.cost),
                                     static_cast<long long>(best.lower_bound), best.seconds);
      });
    };
  }
  FleetPlan plan;
  bool interrupted = false;
  try {
    call.run([&](const Work& work) { return bool(plan = loan->pathfinder.fleet(query, work)); });
  } catch (const nb::python_error& error) {
    if (!plan || !error.matches(PyExc_KeyboardInterrupt)) throw;
    interrupted = true;
  }
  if (plan.status == Status::out_of_memory) throw std::bad_alloc();
  // A locator may need the GIL.
  const std::string reason = why_no_plan(plan, query, scene.view(), table, locator);
  return nb::make_tuple(std::move(plan), to_text(reason), interrupted,
                        fleet_warnings(scene.view(), query));
}

/// All the paths end to end, and the number of cells in each.
nb::tuple path_arrays(const FleetPlan& plan) {
  std::vector<Cell> cells;
  std::vector<std::size_t> lengths;
  lengths.reserve(plan.paths.size());
  for (const std::vector<Cell>& path : plan.paths) {
    cells.insert(cells.end(), path.begin(), path.end());
    lengths.push_back(path.size());
  }
  return nb::make_tuple(cell_array(cells), number_array(lengths));
}

FleetPlan make_plan(nb::handle status, nb::handle paths) {
  FleetPlan plan;
  Value("status", status).read(plan.status);
  Value("paths", paths).read(plan.paths);
  if (std::ranges::any_of(plan.paths, &std::vector<Cell>::empty)) throw Error("a path is empty");
  return plan;
}

Picture plan_picture(const FleetPlan& plan, const Scene& scene, const nb::dict& ends,
                     const AgentNames& names, int size) {
  const FleetQuery query = to_fleet_query(ends);
  const Overlay overlay{
      .starts = query.starts, .goals = query.goals, .fleet = &plan, .names = names};
  return without_gil(scene, [&](MapView map) { return picture_of(map, overlay, {size}); });
}

void bind_plan(nb::module_& module) {
  using Self = FleetPlan;
  nb::class_<Self>(module, "FleetPlan")
      .def_prop_ro("status", [](const Self& self) { return name(self.status); })
      .def_rw("cost", &Self::cost)
      .def_rw("lower_bound", &Self::lower_bound)
      .def_rw("exact", &Self::exact)
      .def_rw("makespan", &Self::makespan)
      .def_rw("seconds", &Self::seconds)
      .def_rw("first_seconds", &Self::first_seconds)
      .def_rw("work", &Self::work)
      .def_rw("stuck", &Self::stuck)
      .def("paths", path_arrays)
      .def("draw", plan_picture)
      .def("routes", [](const Self& self, const Scene& scene,
                        Tick start) { return routes_of(self, scene.grid->read(), start); })
      .def("layer",
           [](const Self& self, const Scene& scene, const AgentNames& names, Tick start) {
             return scene.with_systems(
                 [&](MapView map) { return layer_of(self, map, {names, start}); });
           })
      .def("save",
           [](const Self& self, const Scene& scene, const AgentNames& names, Tick start,
              const std::filesystem::path& file) {
             scene.with_systems([&](MapView map) { save_plan(self, map, file, {names, start}); });
           })
      .def("pass_order", [](const Self& self, const Scene& scene) {
        return without_gil(scene, [&](MapView map) { return pass_order(map.grid, self.paths); });
      });
  module.def("make_plan", make_plan);
}

/// A tuple of what `fields` gives for each item.
template <class Item>
nb::tuple tuples_of(const std::vector<Item>& items, const auto& fields) {
  nb::list list;
  for (const Item& item : items) list.append(fields(item));
  return nb::tuple(list);
}

nb::object move_number(std::optional<MoveNumber> number) {
  return number ? nb::object(nb::make_tuple(number->agent, number->move)) : nb::none();
}

void bind_pass_order(nb::module_& module) {
  using Self = PassOrder;
  nb::class_<Self>(module, "PassOrder")
      .def("may_move",
           [](const Self& self, const Numbers& finished) {
             return number_array(self.may_move({finished.data(), finished.size()}));
           })
      .def("move_counts",
           [](const Self& self) {
             return tuples_of(self.moves, [](const auto& moves) { return moves.size(); });
           })
      .def("moves",
           [](const Self& self, std::size_t agent) {
             return tuples_of(self.moves.at(agent), [](const PlannedMove& move) {
               return nb::make_tuple(move.to.x, move.to.y, move.time, move_number(move.follows),
                                     move_number(move.crosses), move.ring);
             });
           })
      .def("cells",
           [](const Self& self) {
             return tuples_of(self.cells, [](const SharedCell& shared) {
               return nb::make_tuple(shared.cell.x, shared.cell.y,
                                     tuples_of(shared.passes, [](Pass pass) {
                                       return nb::make_tuple(pass.agent, pass.time, pass.until);
                                     }));
             });
           })
      .def("crossings",
           [](const Self& self) {
             return tuples_of(self.crossings, [](const CrossedStep& step) {
               return nb::make_tuple(step.agent, step.time, step.after_agent, step.after_time);
             });
           })
      .def("rings",
           [](const Self& self) {
             return tuples_of(self.rings, [](const AgentRing& ring) {
               return nb::make_tuple(ring.time, ring.agents);
             });
           })
      .def("save", [](const Self& self, const Scene& scene, const AgentNames& names, Tick start,
                      const std::filesystem::path& file) {
        scene.with_systems([&](MapView map) { save_pass_order(self, map, file, {names, start}); });
      });
}

}  // namespace

void bind_fleet_plans(nb::module_& module) {
  using namespace nb::literals;
  bind_plan(module);
  bind_pass_order(module);
  nb::class_<AgentTable>(module, "AgentTable").def("parts", [](const AgentTable& self) {
    const FleetQuery& query = self.query;
    return nb::make_tuple(cell_array(query.starts), cell_array(query.goals), query.goal_agents,
                          tuples_of(self.names, to_text));
  });
  module.def("read_agents", read_agents, "scene"_a, "source"_a, "coords"_a.none(),
             "agents"_a.none(), "map_file"_a);
  module.def("read_paths", read_paths);
  module.def("plan_fleet", plan_fleet, "engine"_a, "scene"_a, "query"_a, "table"_a.none(),
             "locator"_a.none(), "improved"_a.none(), "threads"_a, "progress"_a.none());
  module.def("fleet_warnings", [](const Scene& scene) { return fleet_warnings(scene.view()); });
  module.def("fleet_rules", [](const Scene& scene, const std::vector<std::string>& named) {
    return to_keywords(fleet_rules(scene.view(), named));
  });
}

}  // namespace wayfield::python
