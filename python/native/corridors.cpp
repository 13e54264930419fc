#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "keywords.hpp"
#include "pathfinders.hpp"
#include "scene.hpp"
#include "wayfield/corridor_layers.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::python {
namespace {

Corridor find_corridor(Pathfinders& self, const Scene& scene, const nb::dict& keywords,
                       const std::string& slack_text, const CutFlags& cut, unsigned threads,
                       nb::handle progress) {
  const Query query = to_query(keywords);
  const Slack slack = parse_slack(slack_text, scene.view());
  if (const auto reason = self.first().corridor_refusal(query, slack)) throw Error(*reason);
  const Pathfinders::Loan loan(self);
  std::string warning;
  Corridor found =
      Call(*self.grid(), threads, progress, query.step_rule).run([&](const Work& work) {
        Corridor corridor = loan->pathfinder.corridor(query, slack, work);
        warning = self.window_check().check(query, corridor, work, cut_ends(cut));
        return corridor;
      });
  check_status(found.status);
  warn(warning);
  return found;
}

Network find_network(Pathfinders& self, const Scene& scene, const nb::dict& keywords,
                     const std::optional<std::string>& slack, const PlaceKeys& keys,
                     const std::vector<bool>& cut, unsigned threads, nb::handle progress) {
  NetworkQuery query = to_network_query(keywords);
  if (slack) query.slack = parse_slack(*slack, scene.view());
  if (const auto reason = self.first().network_refusal(query)) throw Error(*reason);
  const Pathfinders::Loan loan(self);
  std::string warning;
  Network found = Call(*self.grid(), threads, progress, query.step_rule).run([&](const Work& work) {
    Network network = loan->pathfinder.network(query, work);
    warning = self.window_check().check(query, network, work, cut);
    return network;
  });
  check_status(found.status);
  warn(warning);
  for (const std::string& reason : why_not_joined(found, query, with_keys(keys))) warn(reason);
  return found;
}

/// For each route: its two places, itself, and the cost back.
nb::list pair_list(const Network& network) {
  nb::list pairs;
  for (const auto& [from, to, route, back_cost] : network.routes) {
    pairs.append(nb::make_tuple(from, to, Route(route), back_cost));
  }
  return pairs;
}

Picture corridor_picture(const Corridor& corridor, const Scene& scene, const nb::list& named,
                         int size) {
  const std::vector<Place> shown = to_places(named);
  const Overlay overlay{.route = &corridor.route,
                        .corridor = {corridor.covered.bounds(), corridor.covered.costs()},
                        .places = shown};
  return without_gil(scene, [&](MapView map) { return picture_of(map, overlay, {size}); });
}

/// There is one of `cells` for each place.
Picture network_picture(const Network& network, const Scene& scene, const CellTable& cells,
                        const nb::list& named, int size) {
  const std::vector<Place> shown = to_places(named);
  const std::vector<Cell> places = to_cells(cells);
  std::vector<Route> routes;
  routes.reserve(network.routes.size());
  for (const NetworkRoute& pair : network.routes) routes.push_back(pair.route);
  const Overlay overlay{.starts = places,
                        .routes = routes,
                        .corridor = {network.covered.bounds(), network.covered.costs()},
                        .places = shown,
                        .network_cost = network.cost};
  return without_gil(scene, [&](MapView map) { return picture_of(map, overlay, {size}); });
}

}  // namespace

void bind_corridors(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Corridor>(module, "Corridor")
      .def_ro("limit", &Corridor::limit)
      .def_ro("exact", &Corridor::exact)
      .def("route", [](const Corridor& self) { return self.route; })
      .def("costs", [](const Corridor& self) { return self.costs; })
      .def("covered", [](const Corridor& self) { return self.covered; })
      .def("draw", corridor_picture)
      .def("layer", [](const Corridor& self, const Scene& scene) {
        return without_gil(scene, [&](MapView map) { return layer_of(self, map); });
      });
  nb::class_<Network>(module, "Network")
      .def_ro("exact", &Network::exact)
      .def_ro("trees", &Network::trees)
      .def("pairs", pair_list)
      .def("corridors", [](const Network& self) { return self.corridors; })
      .def("covered", [](const Network& self) { return self.covered; })
      .def("draw", network_picture)
      .def("layer",
           [](const Network& self, const Scene& scene, const PlaceKeys& keys) {
             return without_gil(scene,
                                [&](MapView map) { return layer_of(self, with_keys(keys), map); });
           })
      .def("outline", [](const Network& self, const Scene& scene) {
        return without_gil(scene, [&](MapView map) { return corridors_of(self, map); });
      });
  module.def("corridor", find_corridor, "engine"_a, "scene"_a, "query"_a, "slack"_a, "cut"_a,
             "threads"_a, "progress"_a.none());
  module.def("network", find_network, "engine"_a, "scene"_a, "query"_a, "slack"_a.none(), "keys"_a,
             "cut"_a, "threads"_a, "progress"_a.none());
}

}  // namespace wayfield::python
