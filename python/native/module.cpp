#include "module.hpp"

#ifndef _WIN32
#include <pthread.h>
#endif

#include <algorithm>
#include <string>

#include "keywords.hpp"
#include "wayfield/error.hpp"
#include "wayfield/fork.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::python {
namespace {

/// In their plainest form. Refuses those that neither squares, hexagons nor a volume would take.
nb::dict checked_rules(const nb::dict& keywords) {
  static const Grid squares(1, 1);
  static const Grid hexagons(
      Layers{.width = 1, .height = 1, .heights = std::vector{0.0}, .hex = Hex::odd_r});
  static const Grid hills(Layers{.width = 1, .height = 1, .heights = std::vector{0.0}});
  static const Grid volume(1, 1, 2);
  const Rules rules = to_rules(keywords);
  Rules whole = rules;  // The map or the index that they amend may bring the leaps.
  if (whole.moves == 0 && whole.leaps.empty()) whole.leaps.push_back({1, 0});
  if (whole.headroom) whole.max_climb = std::min(whole.max_climb, 1.0);  // Or a walker's climb.
  // Whether a vehicle suits the size of the cells shows only on the grid that it will drive on.
  if (whole.turn_radius) {
    if (*whole.turn_radius > 0) whole.turn_radius = 1;
    whole.radius = std::min(whole.radius, 1.0);
    whole.footprint.clear();
  }
  const bool for_volume = rules.moves == 18 || rules.moves == 26 || rules.headroom;
  const Grid& flat = rules.moves == 6 ? hexagons : rules.walk_table.empty() ? squares : hills;
  const auto reason = Pathfinder::refusal(for_volume ? volume : flat, whole);
  if (reason && Pathfinder::refusal(volume, whole)) throw Error(*reason);
  return to_keywords(rules);
}

/// The heading of each rule in the command's help.
nb::dict rule_groups() {
  nb::dict groups;
  const Rules rules;
  for_each_rule(rules, [&](const RuleInfo& info, const auto&) { groups[info.name] = info.group; });
  return groups;
}

void raise_value_error(const std::exception_ptr& thrown, void* /*unused*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    // A message may quote a file's bytes. `as` is a reserved word in Python.
    nb::object text = nb::bytes(error.what()).attr("decode")("utf-8", "backslashreplace");
    text = text.attr("replace")("`as`", "`as_`");
    text = nb::module_::import_("re").attr("sub")("`coords` (cell|map|lonlat)\\b", R"(coords="\1")",
                                                  text);
    PyErr_SetObject(PyExc_ValueError, text.ptr());
  }
}

/// Lets a child process use the grids that other threads were searching when it was forked.
void prepare_for_forks() {
#ifndef _WIN32
  pthread_atfork(before_fork, after_fork, after_fork);
  nb::module_::import_("os").attr("register_at_fork")(
      nb::arg("after_in_child") = nb::cpp_function(Turn::forget_other_threads));
#endif
}

}  // namespace
}  // namespace wayfield::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace wayfield::python;
  // A daemon thread, or a cache in another package, may rightly hold an object to the very end.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_value_error);
  prepare_for_forks();

  module.attr("VERSION") = WAYFIELD_VERSION;
  module.attr("RULE_GROUPS") = rule_groups();
  module.def("rules", checked_rules);
  module.def("describe_rules", describe_rules);
  bind_grid(module);
  bind_answers(module);
  bind_files(module);
  bind_pathfinder(module);
  bind_places(module);
  bind_place_layers(module);
  bind_rasters(module);
  bind_scene(module);
  bind_features(module);
  bind_corridors(module);
  bind_search(module);
  bind_live(module);
  bind_reservations(module);
  bind_fleet_plans(module);
  bind_fleet(module);
  bind_occupancy(module);
  bind_puzzles(module);
  bind_speeds(module);
  bind_vectors(module);
}
